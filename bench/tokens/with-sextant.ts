// An agent with Sextant. It makes the call that the tool list recommends, with the default budget, and asks for more
// only while facts are missing. Like the baselines, it follows the right lead whenever one is in view.
import type { Session } from '../session.ts';
import { rangeAround } from './baseline.ts';
import { type Attempt, isDeclarationSeen, missingFacts, unseenLines } from './facts.ts';
import { type BugJob, type CallersJob, type Job, placeOf, type ReadJob, type Subject, type TraceJob } from './job.ts';

const MOST_PAGES = 4;

function symbolOf({ name, file, isShared }: Subject): string {
  return isShared ? `${file}::${name}` : name;
}

export class WithSextant {
  constructor(
    private readonly attempt: Attempt,
    private readonly session: Session,
    private readonly isCore: boolean,
  ) {}

  async do(job: Job): Promise<void> {
    if (job.kind === 'callers') await this.findCallers(job);
    else if (job.kind === 'bug') await this.locateBug(job);
    else if (job.kind === 'trace') await this.triage(job);
    else if (job.kind === 'rename') await this.call('rename_symbol', { symbol: symbolOf(job), newName: job.newName });
    else if (job.kind === 'move') await this.call('move_symbol', { symbol: symbolOf(job), to: job.to });
    else if (job.kind === 'test') await this.call('project', { action: 'test', file: job.file, filter: job.name });
    else await this.understand(job);
  }

  private async call(tool: string, args: Record<string, unknown>): Promise<string> {
    const { text } = await this.session.call(tool, args);
    this.attempt.transcript.record(tool, args, text);
    return text;
  }

  private async understand(job: ReadJob): Promise<void> {
    const symbol = symbolOf(job);
    if (job.kind === 'read') await this.call('read_code', { symbol });
    else if (this.isCore) await this.call('context_for_task', { seed_id: symbol });
    else await this.call('context', { id: symbol });
    if (unseenLines(this.attempt, job.file, job.lines).length > 0) await this.call('read_code', { symbol });
    for (const callee of (job.callees ?? []).map(placeOf))
      if (!isDeclarationSeen(this.attempt, callee))
        await this.call('read_code', { symbol: `${callee.file}::${callee.name}` });
  }

  private async findCallers(job: CallersJob): Promise<void> {
    const symbol = symbolOf(job);
    let text = await (this.isCore
      ? this.call('navigate', { action: 'call_hierarchy', symbol, direction: 'incoming' })
      : this.call('trace', { id: symbol, direction: 'inbound', depth: 1 }));
    for (let page = 1; page < MOST_PAGES && missingFacts(this.attempt, job).length > 0; page++) {
      const [step] = JSON.parse(text.slice(text.lastIndexOf('\n_meta ') + '\n_meta '.length)).next_steps ?? [];
      if (!step) return;
      text = await this.call(step.tool, step.args);
    }
  }

  private async locateBug(job: BugJob): Promise<void> {
    const { report, search, file, culprit } = job;
    const isNamed = (): boolean =>
      this.attempt.transcript.rows.some((row) => row.file === file && new RegExp(`\\b${culprit}\\b`).test(row.text));
    await this.call('context_for_task', { task: report });
    if (missingFacts(this.attempt, job).length === 0) return;
    if (!isNamed() && !this.attempt.transcript.tells(file))
      await this.call('search', { query: search.pattern, mode: 'regex', path: search.paths?.[0] });
    if (!isNamed() && this.attempt.transcript.tells(file)) await this.call('read_code', { file });
    if (isNamed()) await this.call('read_code', { symbol: `${file}::${culprit}` });
  }

  /** The core set has no tool for traces, so there the frames are read as the careful agent reads them. */
  private async triage({ trace, frames }: TraceJob): Promise<void> {
    if (!this.isCore) await this.call('investigate_failure', { error_text: trace });
    for (const { file, lines } of frames) {
      const [start_line, end_line] = rangeAround(lines[1]);
      if (unseenLines(this.attempt, file, lines).length > 0)
        await this.call('read_code', { file, start_line, end_line });
    }
  }
}
