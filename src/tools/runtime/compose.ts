// Turns a tool's answer into the largest page that fits its budget, with the envelope on it.
import { uniqueBy } from '../../model/collections.ts';
import { type Notice, notice } from '../../model/notice.ts';
import { count } from '../../model/text.ts';
import type { IndexedFile } from '../../store/catalog.ts';
import { Fit, largestWithin } from '../kit/fit.ts';
import { lineSpan } from '../kit/text-forms.ts';
import type { Answer, NextStep, Page, Tool } from '../kit/tool.ts';
import { BUDGET } from './arguments.ts';
import { capabilitiesOf } from './capabilities.ts';
import { type Envelope, sealText } from './envelope.ts';
import { canTake } from './permission.ts';
import type { RunningCall } from './running-call.ts';
import { countTokens } from './tokens.ts';

export interface Composed {
  page: Page<Record<string, unknown>>;
  text: string;
  meta: Envelope;
}

const MAX_NEXT_STEPS = 3;
const MAX_WARNINGS = 6;
/** Repeating a pasted log or report in a next step would cost more than the step is worth. */
const MAX_STEP_LENGTH = 600;
/** File versions remembered for each connection. */
const MAX_CREDITED = 10_000;

export class Composer {
  private readonly fileTokens = new Map<string, number>();
  private readonly drift: string | undefined;

  constructor(
    private readonly tool: Tool,
    private readonly call: RunningCall,
    private readonly budget: number,
  ) {
    this.drift = call.engine.drift.check();
  }

  compose(answer: Answer<Record<string, unknown>>): Composed {
    const attempt = (isTerse: boolean): Composed & { fit: Fit; size: number } =>
      largestWithin(this.budget, (level) => {
        const fit = new Fit(level);
        const composed = this.wrap(answer(fit), fit, isTerse);
        return { ...composed, fit, size: composed.meta.tokens_used };
      });
    let best = attempt(false);
    // Under a very small budget, the rows are worth more than a full account of what was cut.
    if (best.fit.level === 0 && best.fit.cuts.length > 0) best = attempt(true);
    const { credited } = this.call.connection;
    for (const file of best.page.shown ?? []) credited.add(this.versionOf(file));
    for (const oldest of credited) {
      if (credited.size <= MAX_CREDITED) break;
      credited.delete(oldest);
    }
    return best;
  }

  private wrap(page: Composed['page'], fit: Fit, isTerse: boolean): Composed {
    const { call, tool } = this;
    const shown = uniqueBy(page.shown ?? [], ({ id }) => id);
    const warnings = capped([...call.warnings, ...shown.flatMap(parseWarning), ...truncationWarning(fit, isTerse)]);
    const meta: Envelope = {
      tokens_used: 0,
      tokens_saved: 0,
      tokens_saved_pct: 0,
      baseline_method: 'none',
      complexity_tier: tool.tier,
      empty_reason: page.emptyReason ?? (fit.cuts.length > 0 && !fit.hasRows ? 'cap_dropped_all' : null),
      next_steps: this.nextSteps(page, fit).slice(0, isTerse ? 1 : MAX_NEXT_STEPS),
      ...(warnings.length > 0 && { warnings: warnings.map(({ message }) => message), warnings_v2: warnings }),
      ...(call.diagnoses.length > 0 && { diagnosis_v2: call.diagnoses }),
      capabilities: capabilitiesOf(call.engine, call.connection),
      request_id: '',
      latency_ms: 0,
      ...(this.drift !== undefined && { binary_drift_warning: this.drift }),
    };
    const baseline = shown.length === 0 ? undefined : shown.reduce((sum, file) => sum + this.creditFor(file), 0);
    return {
      page,
      meta,
      text: sealText(
        (isTerse && fit.level === 0 ? page.text.filter(Boolean).slice(0, 1) : page.text.filter(Boolean)).join('\n'),
        meta,
        baseline,
      ),
    };
  }

  private nextSteps({ nextSteps = [] }: Composed['page'], fit: Fit): NextStep[] {
    const { given, connection } = this.call;
    const named = given.project ?? (this.tool.name === 'index' ? given.path : undefined);
    return uniqueBy([this.largerBudget(fit), ...nextSteps], (step) => step && JSON.stringify([step.tool, step.args]))
      .filter((step): step is NextStep => Boolean(step && canTake(connection, step)))
      .map((step) =>
        named === undefined || step.tool === 'list' || (step.tool === 'index' && 'path' in step.args)
          ? step
          : { ...step, args: { project: named, ...step.args } },
      );
  }

  private largerBudget({ cuts, offersRest, hasRows }: Fit): NextStep | undefined {
    const { tool, budget } = this;
    const { given } = this.call;
    const isRepeatable = tool.effect === 'reads' || given.dry_run === true;
    if (cuts.length === 0 || (offersRest && hasRows) || !isRepeatable || budget >= BUDGET.most) return undefined;
    if (JSON.stringify(given).length > MAX_STEP_LENGTH) return undefined;
    const shortfall = Math.max(...cuts.map(({ shown, total }) => total / Math.max(1, shown)));
    const max_tokens = Math.min(
      BUDGET.most,
      Math.max(BUDGET.standard, 1000 * Math.ceil((budget * Math.min(4, 1.2 * shortfall)) / 1000)),
    );
    return { tool: tool.name, args: { ...given, max_tokens }, why: 'more of the rows' };
  }

  private creditFor(file: IndexedFile): number {
    const version = this.versionOf(file);
    const index = this.call.graphs.at(-1)?.index;
    if (!index || this.call.connection.credited.has(version)) return 0;
    if (!this.fileTokens.has(version)) this.fileTokens.set(version, countTokens(index.lines(file).text));
    return this.fileTokens.get(version) ?? 0;
  }

  private versionOf({ path, content }: IndexedFile): string {
    return `${this.call.located?.record.root} ${path} ${content}`;
  }
}

function parseWarning({ path, errors }: IndexedFile): Notice[] {
  if (errors.length === 0) return [];
  const spans = errors.slice(0, 3).map(({ startLine, endLine }) => lineSpan(startLine, endLine));
  const lines = errors.slice(0, 20).map(({ startLine, endLine }) => ({ start_line: startLine, end_line: endLine }));
  return [
    notice('parse_error', `${path} did not parse at line ${spans.join(', ')}${errors.length > 3 ? ' and more' : ''}.`, {
      file_path: path,
      lines,
    }),
  ];
}

function truncationWarning({ cuts }: Fit, isTerse: boolean): Notice[] {
  if (cuts.length === 0) return [];
  const parts = cuts.slice(0, isTerse ? 1 : 4).map(({ label, shown, total }) => `${shown} of ${total} ${label}`);
  return [notice('truncated', `Cut to max_tokens: ${parts.join(', ')}.`, { cuts })];
}

/** The last is kept, since that is where a truncation is told. */
function capped(warnings: Notice[]): Notice[] {
  if (warnings.length <= MAX_WARNINGS + 1) return warnings;
  const dropped = warnings.slice(MAX_WARNINGS - 1, -1);
  const codes = [...new Set(dropped.map(({ code }) => code))];
  const summary = notice('more_warnings', `${count(dropped.length, 'more warning')}: ${codes.join(', ')}.`, { codes });
  return [...warnings.slice(0, MAX_WARNINGS - 1), summary, ...warnings.slice(-1)];
}
