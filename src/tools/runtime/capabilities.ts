// The tags in `_meta.capabilities`. test/frontends/capabilities.test.ts fails for a tag that it does not exercise.
import { USAGE_VERSION } from '../../store/usage-store.ts';
import type { Connection } from '../kit/tool.ts';
import type { Engine } from './engine.ts';

/** What this release can do, whichever front end is asked. */
const ALWAYS = [
  `schema_v${USAGE_VERSION}`,
  'tokens_used_envelope',
  'tokens_saved_pct',
  'standardized_error_envelope',
  'complexity_tier',
  'idempotency_declared',
  'session_persistence',
  'hook_check',
  'supervised',
  'binary_drift_warning',
  'sse',
  'metrics_prometheus',
];

/** A front end adds what it has switched on, through its connection. */
export function capabilitiesOf({ tracer }: Engine, { capabilities }: Connection): string[] {
  return [...ALWAYS, ...(tracer ? ['traces_otlp'] : []), ...capabilities];
}
