// The `_meta` envelope, and the line of it that ends every text form.
import * as z from 'zod/mini';
import { countTokens } from './tokens.ts';

const NoticeShape = z.object({
  code: z.string(),
  severity: z.enum(['info', 'warning', 'error']),
  message: z.string(),
  data: z.record(z.string(), z.unknown()),
});

export const EnvelopeShape = z.object({
  tokens_used: z.number(),
  tokens_saved: z.number(),
  tokens_saved_pct: z.number(),
  baseline_method: z.enum(['full_file_read', 'none']),
  complexity_tier: z.enum(['lite', 'standard', 'heavy']),
  empty_reason: z.nullable(z.string()),
  next_steps: z.array(z.object({ tool: z.string(), args: z.record(z.string(), z.unknown()), why: z.string() })),
  warnings: z.optional(z.array(z.string())),
  warnings_v2: z.optional(z.array(NoticeShape)),
  diagnosis_v2: z.optional(z.array(NoticeShape)),
  capabilities: z.array(z.string()),
  request_id: z.string(),
  latency_ms: z.number(),
  binary_drift_warning: z.optional(z.string()),
});
export type Envelope = z.infer<typeof EnvelopeShape>;

/** Only what an agent steers by, since no host shows it the protocol's own `_meta`. */
function metaLine(meta: Envelope): string {
  const steering = {
    tokens_used: meta.tokens_used,
    tokens_saved: meta.baseline_method === 'none' ? undefined : meta.tokens_saved,
    complexity_tier: meta.complexity_tier,
    empty_reason: meta.empty_reason ?? undefined,
    next_steps: meta.next_steps.length > 0 ? meta.next_steps : undefined,
    warnings: meta.warnings,
    diagnosis_v2: meta.diagnosis_v2?.map(({ code, message }) => ({ code, message })),
    binary_drift_warning: meta.binary_drift_warning,
  };
  return `_meta ${JSON.stringify(steering)}`;
}

/** Fills in the token figures and returns the whole text form. `baseline` is undefined when there is none. */
export function sealText(body: string, meta: Envelope, baseline: number | undefined): string {
  // No token spans a line break that is followed by `_meta`, so the two parts can be counted apart.
  const bodyTokens = countTokens(`${body}\n`);
  meta.baseline_method = baseline === undefined ? 'none' : 'full_file_read';
  const settle = (used: number): number => {
    meta.tokens_used = used;
    meta.tokens_saved = baseline === undefined ? 0 : baseline - used;
    meta.tokens_saved_pct = baseline ? Math.round((1000 * meta.tokens_saved) / baseline) / 10 : 0;
    return bodyTokens + countTokens(metaLine(meta));
  };
  // The line holds its own count, so go round until it holds still.
  let used = settle(bodyTokens);
  for (let round = 0; round < 4 && used !== meta.tokens_used; round++) used = settle(used);
  return `${body}\n${metaLine(meta)}`;
}
