// Apart from envelope.ts, so that the supervisor and the HTTP listener need not load the schemas.
import type { Envelope } from './envelope.ts';

/** For an error that no tool was reached for. It counts no tokens. */
export function bareEnvelope(requestId: string, capabilities: string[]): Envelope {
  return {
    tokens_used: 0,
    tokens_saved: 0,
    tokens_saved_pct: 0,
    baseline_method: 'none',
    complexity_tier: 'lite',
    empty_reason: null,
    next_steps: [],
    capabilities,
    request_id: requestId,
    latency_ms: 0,
  };
}
