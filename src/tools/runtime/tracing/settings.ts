// Whether and where to send traces, from the standard `OTEL_*` variables. The SDK reads the rest of them itself.
import { quote } from '../../../model/text.ts';

export interface TraceSettings {
  url: string;
  protocol: 'http/protobuf' | 'http/json';
}

/** What the standard says an exporter uses when it is switched on with no endpoint. */
const DEFAULT_ENDPOINT = 'http://localhost:4318';

/** Undefined when tracing is not asked for, and a `problem` when it is asked for in a way that cannot work. */
export function traceSettings(env: NodeJS.ProcessEnv): TraceSettings | { problem: string } | undefined {
  const read = (name: string): string | undefined => env[`OTEL_${name}`]?.trim() || undefined;
  const exporters = read('TRACES_EXPORTER')
    ?.toLowerCase()
    .split(/\s*,\s*/);
  const [own, shared] = [read('EXPORTER_OTLP_TRACES_ENDPOINT'), read('EXPORTER_OTLP_ENDPOINT')];
  if (read('SDK_DISABLED')?.toLowerCase() === 'true' || exporters?.includes('none')) return undefined;
  if ((exporters ?? own ?? shared) === undefined) return undefined;
  if (exporters && !exporters.includes('otlp')) return { problem: 'OTEL_TRACES_EXPORTER must include otlp' };
  const protocol = read('EXPORTER_OTLP_TRACES_PROTOCOL') ?? read('EXPORTER_OTLP_PROTOCOL') ?? 'http/protobuf';
  if (protocol !== 'http/protobuf' && protocol !== 'http/json')
    return { problem: `the OTLP protocol must be http/protobuf or http/json, not ${quote(protocol)}` };
  const url = own ?? `${(shared ?? DEFAULT_ENDPOINT).replace(/\/$/, '')}/v1/traces`;
  // The SDK would send to its default address instead. The value is not shown, since it may hold a password.
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url))
    return { problem: 'the OTLP endpoint must be a URL that starts with http:// or https://' };
  return { url, protocol };
}
