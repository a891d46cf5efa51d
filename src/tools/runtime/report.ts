// Tells the usage history, the tracer and the engine's listeners about a finished call.
import { messageOf } from '../../model/errors.ts';
import { notice } from '../../model/notice.ts';
import type { Tool } from '../kit/tool.ts';
import type { CallReport, EditEvent } from './events.ts';
import type { Outcome } from './execute.ts';
import { onlyReads } from './permission.ts';
import type { CallOptions, RunningCall } from './running-call.ts';
import type { CallSpan } from './tracing/sender.ts';

export function report(call: RunningCall, tool: Tool, outcome: Outcome): void {
  const { engine, options } = call;
  const meta = outcome.json._meta;
  const finished: CallReport = {
    tool: tool.name,
    frontEnd: options.frontEnd ?? 'cli',
    outcome: outcome.error?.code ?? (outcome.failed ? 'failed' : meta.empty_reason ? 'empty' : 'ok'),
    tokensUsed: meta.tokens_used,
    tokensSaved: meta.tokens_saved,
    latencyMs: meta.latency_ms,
  };
  // Looking at the figures must not change them.
  if (finished.frontEnd !== 'dashboard') recordUsage(call, finished, outcome);
  engine.calls.publish(finished);
  engine.tracer?.record({
    ...finished,
    meta,
    project: call.located?.record.name,
    errorCode: outcome.error?.code,
    endedAt: Date.now(),
    parent: parentSpan(options),
  });
  if (tool.effect === 'writes' && !outcome.error && !call.given.dry_run && !onlyReads(tool, call.given))
    engine.events.publish(editEvent(call, tool, outcome));
}

/** A command's parent is in its environment. A server's environment says nothing about any one call. */
function parentSpan({ frontEnd = 'cli', traceparent, tracestate }: CallOptions): CallSpan['parent'] {
  const { TRACEPARENT, TRACESTATE } = process.env;
  return frontEnd === 'cli' ? { traceparent: TRACEPARENT, tracestate: TRACESTATE } : { traceparent, tracestate };
}

function recordUsage(call: RunningCall, finished: CallReport, { error, json: { _meta: meta } }: Outcome): void {
  // A server's `stats` counts only its roots' calls, so one that failed before it had a project goes to the default.
  const project = call.located?.record.root ?? call.connection.roots?.[0] ?? '';
  try {
    call.engine.usage.record({ ...finished, project, failed: error !== undefined });
  } catch (thrown) {
    // The answer is worth more than its statistics. Only programs see this, since the text is already sealed.
    meta.warnings_v2 = [
      ...(meta.warnings_v2 ?? []),
      notice('usage_not_recorded', `Usage was not recorded: ${messageOf(thrown)}`),
    ];
    meta.warnings = meta.warnings_v2.map(({ message }) => message);
  }
}

function editEvent(call: RunningCall, tool: Tool, { json, text }: Outcome): EditEvent {
  return {
    type: 'edit',
    project: call.located?.record.root ?? '',
    tool: tool.name,
    request_id: json._meta.request_id,
    change_id: typeof json.change_id === 'string' ? json.change_id : null,
    summary: text.slice(0, text.indexOf('\n')),
    files: Array.isArray(json.files_changed) ? json.files_changed : [],
  };
}
