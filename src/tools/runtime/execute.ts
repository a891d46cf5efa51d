// Runs one tool call from arguments to envelope. Every front end goes through here, and it never throws.
import { randomUUID } from 'node:crypto';
import * as z from 'zod/mini';
import { type ErrorCode, messageOf, SextantError, systemCode } from '../../model/errors.ts';
import { isDamage, isStorageFailure } from '../../store/sqlite.ts';
import { type Answer, type Connection, NoAnswer, type Tool } from '../kit/tool.ts';
import { BUDGET } from './arguments.ts';
import { type Composed, Composer } from './compose.ts';
import type { Engine } from './engine.ts';
import type { Envelope } from './envelope.ts';
import { permittedArguments } from './permission.ts';
import { report } from './report.ts';
import { type CallOptions, RunningCall } from './running-call.ts';

const DAMAGED = 'The index was damaged, and will be rebuilt by the next call.';

export interface Outcome {
  /** The payload's fields, or `error`, and `_meta`. */
  json: Record<string, unknown> & { _meta: Envelope };
  /** Ends with the `_meta` line. */
  text: string;
  error: { code: ErrorCode; message: string; details: Record<string, unknown> } | undefined;
  /** An error, or a program that the tool ran failed. */
  failed: boolean;
  /** The form that the `format` argument asked for. */
  format: 'text' | 'json';
}

/** A front end that could not even read the arguments passes its SextantError as `input`, to get it in the usual shape. */
export function execute(
  engine: Engine,
  connection: Connection,
  tool: Tool,
  input: unknown,
  options: CallOptions = {},
): Promise<Outcome> {
  return engine.during(() => answerCall(new RunningCall(engine, connection, tool, options), tool, input));
}

async function answerCall(call: RunningCall, tool: Tool, input: unknown): Promise<Outcome> {
  const startedAt = performance.now();
  const compose = (answer: Answer<Record<string, unknown>>): Composed => {
    const budget = Number(call.given.max_tokens ?? (tool.isComposite ? BUDGET.composite : BUDGET.standard));
    return new Composer(tool, call, budget).compose(answer);
  };
  let composed: Composed;
  let error: Outcome['error'];
  try {
    if (input instanceof SextantError) throw input;
    const args = permittedArguments(tool, input ?? {}, call);
    composed = await rebuildingOnDamage(tool, call, async () => compose(await tool.run(args, call)));
  } catch (thrown) {
    const nextSteps = thrown instanceof NoAnswer ? thrown.nextSteps : [];
    if (thrown instanceof NoAnswer && tool.effect === 'reads') {
      const payload = emptyValue(z.toJSONSchema(tool.result)) as Record<string, unknown>;
      composed = compose(() => ({ payload, text: [thrown.message], emptyReason: thrown.reason, nextSteps }));
    } else {
      const { code, message, details } = asSextantError(thrown, call);
      error = { code, message, details };
      composed = compose(() => ({ payload: { error }, text: [`Error (${code}): ${message}`], nextSteps }));
    }
  } finally {
    call.release();
  }
  const { page, text, meta } = composed;
  meta.request_id = call.options.requestId ?? randomUUID();
  meta.latency_ms = Math.round((performance.now() - startedAt) * 10) / 10;
  const format = call.given.format === 'json' ? 'json' : 'text';
  const outcome: Outcome = {
    json: { ...page.payload, _meta: meta },
    text,
    error,
    failed: error !== undefined || page.failed === true,
    format,
  };
  report(call, tool, outcome);
  return outcome;
}

async function rebuildingOnDamage<T>(tool: Tool, call: RunningCall, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (!isDamage(error)) throw error;
    call.discardIndex();
    if (tool.effect === 'reads') return work();
    throw new SextantError('storage', DAMAGED);
  }
}

export function asSextantError(
  thrown: unknown,
  { signal, engine }: Pick<RunningCall, 'signal' | 'engine'>,
): SextantError {
  if (thrown instanceof SextantError) return thrown;
  if (thrown instanceof NoAnswer)
    return new SextantError(thrown.reason === 'stale_index' ? 'timeout' : 'not_found', thrown.message, {
      reason: thrown.reason,
    });
  if (signal.aborted) return new SextantError('cancelled', 'The call was cancelled.');
  if (isStorageFailure(thrown) || systemCode(thrown) === 'ENOSPC') return engine.home.failure(thrown);
  if (isDamage(thrown)) return new SextantError('storage', DAMAGED);
  if (process.env.SEXTANT_DEBUG) console.error(thrown);
  return new SextantError(
    'internal',
    `Sextant failed: ${messageOf(thrown)}. This is a bug; SEXTANT_DEBUG=1 prints where it arose.`,
  );
}

/** Every field of a result, with nothing in it. */
function emptyValue(schema: z.core.JSONSchema._JSONSchema): unknown {
  if (typeof schema === 'boolean') return null;
  if (schema.type === 'array') return [];
  if (schema.type !== 'object')
    return { string: '', number: 0, boolean: false }[schema.enum ? '' : String(schema.type)] ?? null;
  return Object.fromEntries(
    (schema.required ?? []).map((name) => [name, emptyValue(schema.properties?.[name] ?? true)]),
  );
}
