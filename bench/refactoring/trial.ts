// Makes edits in a copy of a project, has them judged, and undoes them.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from '../../src/model/errors.ts';
import { clip } from '../../src/model/text.ts';
import type { EditResult } from '../../src/tools/kit/edits.ts';
import type { Ask } from '../accuracy/product.ts';
import type { Edit } from './case.ts';
import type { Fault, Judge, Site } from './judges.ts';

export interface Tally {
  applied: number;
  partial: number;
  refused: number;
  /** Reported as `applied`, and faulted by the judge. */
  broken: number;
  brokenPartial: number;
}

interface Made {
  edit: Edit;
  result: EditResult;
  digestBefore: string;
}

/** Of every path and every byte. */
function digestOf(folder: string): string {
  const hash = createHash('sha256');
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true });
  for (const [path, isFile] of entries.map((each) => [join(each.parentPath, each.name), each.isFile()] as const).sort())
    hash.update(`\0${path}\0`).update(isFile ? readFileSync(path) : '');
  return hash.digest('hex');
}

function beyond(known: readonly Fault[], faults: readonly Fault[]): Fault[] {
  const left = known.map(({ key }) => key);
  return faults.filter(({ key }) => !left.includes(key) || left.splice(left.indexOf(key), 1).length === 0);
}

function titleOf({ args }: Edit): string {
  return Object.values(args).join(' to ');
}

function homeOf({ args }: Edit): string {
  return args.symbol?.split('::')[0] ?? '';
}

/** A move's two files, and one of those that import from them. */
function filesToLoad({ edit, result }: Made): string[] {
  if (edit.args.to === undefined) return [];
  const ends = [homeOf(edit), edit.args.to];
  return [...ends, ...result.files_changed.filter((path) => !ends.includes(path)).slice(0, 1)];
}

export class Trial {
  readonly tally: Tally = { applied: 0, partial: 0, refused: 0, broken: 0, brokenPartial: 0 };
  readonly refusals: Edit[] = [];
  /** What the judge finds in the untouched project. */
  readonly known: Fault[];

  constructor(
    private readonly ask: Ask,
    private readonly judge: Judge,
    private readonly site: Site,
  ) {
    this.known = judge.faults(site);
  }

  /**
   * Makes the edits one on top of another and judges them once, since judging costs the most.
   * A refusal or a fault counts only when the edit, made alone in the untouched project, has it too.
   */
  async run(edits: readonly Edit[]): Promise<void> {
    const made: Made[] = [];
    const again: Edit[] = [];
    for (const edit of edits) {
      const digestBefore = digestOf(this.site.folder);
      const result = await this.ask<EditResult>(edit.tool, edit.args).catch(messageOf);
      if (typeof result !== 'string') {
        made.push({ edit, result, digestBefore });
        continue;
      }
      this.expectFiles(digestBefore, `refusing ${titleOf(edit)}`);
      if (made.length > 0) again.push(edit);
      else this.countRefusal(edit, result);
    }
    const faults = made.length > 0 ? beyond(this.known, this.judge.faults(this.site)) : [];
    const failedLoads = this.loadFaults(made.flatMap(filesToLoad));
    for (const { edit, result, digestBefore } of [...made].reverse()) {
      await this.ask('undo', { change_id: result.change_id });
      this.expectFiles(digestBefore, `undoing ${titleOf(edit)}`);
    }
    faults.push(...this.newAmong(failedLoads, made));
    if (faults.length > 0 && made.length > 1) await this.findCulprits(made, faults);
    else for (const each of made) this.countWritten(each, faults);
    for (const edit of again) await this.run([edit]);
  }

  private loadFaults(paths: readonly string[]): Fault[] {
    return paths.length > 0 ? (this.judge.loadFaults?.(this.site, [...new Set(paths)]) ?? []) : [];
  }

  /** Leaves out the files that cannot load first in the untouched project either. A new file stands for its code's old one. */
  private newAmong(failedLoads: readonly Fault[], made: readonly Made[]): Fault[] {
    const formerly = (path: string): string => {
      const maker = made.find(({ edit }) => edit.args.to === path);
      return maker && !existsSync(join(this.site.folder, path)) ? homeOf(maker.edit) : path;
    };
    const old = this.loadFaults(failedLoads.map(({ key }) => formerly(key)));
    return failedLoads.filter(({ key }) => !old.some((fault) => fault.key === formerly(key)));
  }

  private async findCulprits(made: readonly Made[], faults: readonly Fault[]): Promise<void> {
    const faulted = (): number => this.tally.broken + this.tally.brokenPartial;
    const before = faulted();
    const edits = made.map(({ edit }) => edit);
    const half = Math.ceil(edits.length / 2);
    await this.run(edits.slice(0, half));
    await this.run(edits.slice(half));
    if (faulted() > before) return;
    this.tally[made.some(({ result }) => result.status === 'partial') ? 'brokenPartial' : 'broken']++;
    console.error('broken only together:', edits.map(titleOf), faults.slice(0, 3));
  }

  private countRefusal(edit: Edit, response: string): void {
    this.tally.refused++;
    this.refusals.push(edit);
    const { message, details } = response.startsWith('{')
      ? JSON.parse(response).error
      : { message: response, details: {} };
    console.error(`refused (${details?.reason ?? 'error'}) ${titleOf(edit)}: ${clip(message, 600)}`);
  }

  private countWritten({ edit, result }: Made, faults: readonly Fault[]): void {
    const isPartial = result.status === 'partial';
    this.tally[isPartial ? 'partial' : 'applied']++;
    if (faults.length > 0) this.tally[isPartial ? 'brokenPartial' : 'broken']++;
    if (faults.length === 0 && !isPartial) return;
    const lines = [...faults.slice(0, 3).map(({ line }) => line), ...(result.manual_steps?.slice(0, 1) ?? [])];
    const verdict = faults.length > 0 ? `BROKEN ${result.status}` : result.status;
    console.error([`${verdict} ${titleOf(edit)}:`, ...lines.map((line) => clip(line, 300))].join('\n  '));
  }

  private expectFiles(digest: string, step: string): void {
    if (digestOf(this.site.folder) !== digest) throw new Error(`The files are not as they were after ${step}`);
  }
}
