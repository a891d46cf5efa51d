// The only module that imports OpenTelemetry.
import { type Attributes, defaultTextMapGetter, ROOT_CONTEXT, SpanKind, SpanStatusCode } from '@opentelemetry/api';
import { setGlobalErrorHandler, W3CTraceContextPropagator } from '@opentelemetry/core';
import { OTLPTraceExporter as JsonExporter } from '@opentelemetry/exporter-trace-otlp-http';
import { OTLPTraceExporter as ProtobufExporter } from '@opentelemetry/exporter-trace-otlp-proto';
import { defaultResource, detectResources, envDetector, resourceFromAttributes } from '@opentelemetry/resources';
import { BasicTracerProvider, BatchSpanProcessor } from '@opentelemetry/sdk-trace-base';
import { buildInfo } from '../../../model/assets.ts';
import type { Envelope } from '../envelope.ts';
import type { CallReport } from '../events.ts';
import type { TraceSettings } from './settings.ts';

/** Arguments, source and error messages stay out of it, since a collector is seldom as private as the code. */
export interface CallSpan extends CallReport {
  meta: Envelope;
  /** The project's name. */
  project: string | undefined;
  errorCode: string | undefined;
  endedAt: number;
  parent: { traceparent?: string; tracestate?: string };
}

export class SpanSender {
  private readonly provider: BasicTracerProvider;
  private readonly propagator = new W3CTraceContextPropagator();

  constructor({ url, protocol }: TraceSettings, onError: (error: unknown) => void) {
    const exporter = protocol === 'http/json' ? new JsonExporter({ url }) : new ProtobufExporter({ url });
    const resource = defaultResource()
      .merge(resourceFromAttributes({ 'service.name': 'sextant', 'service.version': buildInfo().version }))
      .merge(detectResources({ detectors: [envDetector] }));
    this.provider = new BasicTracerProvider({ resource, spanProcessors: [new BatchSpanProcessor(exporter)] });
    setGlobalErrorHandler(onError);
  }

  send(call: CallSpan): void {
    const { tool, endedAt, latencyMs, errorCode } = call;
    const parent = this.propagator.extract(ROOT_CONTEXT, call.parent, defaultTextMapGetter);
    const options = { kind: SpanKind.SERVER, startTime: new Date(endedAt - latencyMs), attributes: attributesOf(call) };
    const span = this.provider.getTracer('sextant').startSpan(`execute_tool ${tool}`, options, parent);
    if (errorCode !== undefined) span.setStatus({ code: SpanStatusCode.ERROR, message: errorCode });
    span.end(new Date(endedAt));
  }

  /** Sends what is still queued. */
  close(): Promise<void> {
    return this.provider.shutdown();
  }
}

function attributesOf({ tool, frontEnd, outcome, project, errorCode, meta }: CallSpan): Attributes {
  return {
    'gen_ai.operation.name': 'execute_tool',
    'gen_ai.tool.name': tool,
    'error.type': errorCode,
    'sextant.front_end': frontEnd,
    'sextant.outcome': outcome,
    'sextant.project': project,
    'sextant.request_id': meta.request_id,
    'sextant.tokens_used': meta.tokens_used,
    'sextant.tokens_saved': meta.tokens_saved,
    'sextant.tokens_saved_pct': meta.tokens_saved_pct,
    'sextant.baseline_method': meta.baseline_method,
    'sextant.complexity_tier': meta.complexity_tier,
    'sextant.empty_reason': meta.empty_reason ?? undefined,
    'sextant.latency_ms': meta.latency_ms,
    'sextant.warnings': meta.warnings_v2?.map(({ code }) => code),
  };
}
