// Questions to the compilers, whatever the language. A compiler that is missing, slow or broken is never an
// exception here: the result says so. Only the call's own cancellation throws.
import {
  type CompilerSession,
  Declined,
  type Diagnosis,
  ELSEWHERE,
  type Location,
  type OutlineEntry,
  type Place,
  type Question,
  type Renaming,
} from '../model/compiling.ts';
import { type Notice, notice } from '../model/notice.ts';
import type { OpenSite } from '../model/settling.ts';
import type { IndexedSymbol } from '../store/rows.ts';
import { countMatches } from '../workspace/text-search.ts';
import type { Access, Assignment, Reply } from './access.ts';
import { Declarations } from './declarations.ts';
import type { Draft } from './sources.ts';

export interface Definition {
  /** Where the compiler says that it is declared, which may be outside the project. */
  locations: Location[];
  /** Those of them that are project symbols. */
  symbols: IndexedSymbol[];
}

export interface DiagnoseOptions {
  /** Checks the files as they would be after this edit. Nothing is written. */
  draft?: Draft;
  /** Adds checks that the project leaves off. Set it on both sides of a comparison before and after an edit. */
  isThorough?: boolean;
}

export interface Diagnosed extends Diagnosis {
  /** Only these files are known to have no diagnostics beyond those listed. */
  checked: { compiler: string; paths: string[] }[];
  unchecked: { problem: Notice; paths: string[] }[];
}

/** Checking or renaming across files may take this many times the timeout. */
const WHOLE_PROGRAM_FACTOR = 2;

export class Inquiry {
  constructor(private readonly access: Access) {}

  /** Whether some server is meant to handle the file. It may still turn out to be missing. */
  handles(path: string): boolean {
    return !this.access.assign(path).problem;
  }

  /**
   * Whether its server can judge a draft that adds files and, with `alsoRemoves`, takes some away.
   * Some language servers resolve imports on disk, and the protocol has no way to hide a file from any.
   */
  seesUnwrittenFiles(path: string, alsoRemoves: boolean): boolean {
    const assignment = this.access.assign(path);
    if (assignment.problem) return true;
    const { connect, needsFilesOnDisk } = assignment.server;
    return connect !== undefined || !(needsFilesOnDisk || alsoRemoves);
  }

  definition(site: OpenSite): Promise<Reply<Definition>> {
    return this.ask(site.path, async (session, question, { server }) => {
      const [locations = []] = await session.definitions(question, site.path, [site], true);
      question.signal.throwIfAborted();
      const verdict = new Declarations(this.access.index, question.sources, server).judge(site, locations);
      return {
        locations: locations.filter((each) => each !== ELSEWHERE),
        symbols: Array.isArray(verdict) ? verdict : [],
      };
    });
  }

  references(place: Place, name: string): Promise<Reply<Location[]>> {
    return this.ask(place.path, async (session, question, assignment) =>
      session.references(question, place, await this.mentions(assignment, question, name)),
    );
  }

  implementations(place: Place): Promise<Reply<Location[]>> {
    return this.ask(place.path, async (session, question) => session.implementations?.(question, place) ?? []);
  }

  outline(path: string): Promise<Reply<OutlineEntry[]>> {
    return this.ask(path, async (session, question) => session.outline?.(question, path) ?? []);
  }

  describe(place: Place): Promise<Reply<string | undefined>> {
    return this.ask(place.path, (session, question) => session.describe(question, place));
  }

  /** The compiler's edit for any name, a local one included. Nothing is written, or checked to be whole. */
  renameAt(place: Place, oldName: string, newName: string): Promise<Reply<Renaming>> {
    const { index } = this.access;
    const work: Asked<Renaming> = async (session, question, assignment) => {
      const renaming = await session.rename(
        question,
        place,
        newName,
        await this.mentions(assignment, question, oldName),
      );
      question.signal.throwIfAborted();
      const declarations = new Declarations(index, question.sources, assignment.server);
      const installed = renaming.leftOut?.find((path) => declarations.isInstalled(path));
      if (installed !== undefined) throw new Declined(`it would change ${installed}, which is a dependency`);
      for (const { path } of renaming.replacements) {
        const file = index.file(path);
        if (!file || !declarations.isAsIndexed(file)) throw new Declined(`${path} changed while it was being read`);
      }
      return renaming;
    };
    return this.ask(place.path, work, WHOLE_PROGRAM_FACTOR);
  }

  async diagnose(paths: readonly string[], { draft, isThorough = false }: DiagnoseOptions = {}): Promise<Diagnosed> {
    const { access } = this;
    const result: Diagnosed = { diagnostics: [], limits: [], checked: [], unchecked: [] };
    const { files } = access.compilers.question(access.index, access.signal, draft).sources;
    const absent = paths.filter((path) => !files.has(path) && draft?.get(path) !== null);
    if (absent.length > 0)
      result.unchecked.push({ problem: notice('not_indexed', `${absent[0]} is not indexed.`), paths: absent });
    const present = new Set(paths.filter((path) => files.has(path)));
    for (const [assignment, group] of access.group(present, (path) => path)) {
      const reply = assignment.problem
        ? assignment
        : await access.ask(assignment, (session, question) => session.diagnose(question, group, isThorough), {
            draft,
            factor: WHOLE_PROGRAM_FACTOR,
          });
      if (reply.problem) {
        result.unchecked.push({ problem: reply.problem, paths: group });
        continue;
      }
      result.checked.push({ compiler: reply.compiler, paths: group });
      result.diagnostics = result.diagnostics.concat(reply.value.diagnostics);
      result.limits.push(...reply.value.limits);
    }
    return result;
  }

  private async ask<Value>(path: string, work: Asked<Value>, factor = 1): Promise<Reply<Value>> {
    const assignment = this.access.assign(path);
    if (assignment.problem) return assignment;
    return this.access.ask(assignment, (session, question) => work(session, question, assignment), { factor });
  }

  /** The server's files in which the name occurs. */
  private async mentions(
    { server, roster }: Assignment,
    { sources, signal }: Question,
    name: string,
  ): Promise<string[]> {
    const files = this.access.index.files().filter(({ path, skip }) => !skip && roster.serverFor(path) === server);
    const query = { pattern: name, isRegex: false, matchCase: true, wholeWord: true };
    return [...(await countMatches(sources.root, files, query, signal)).keys()].sort();
  }
}

type Asked<Value> = (session: CompilerSession, question: Question, assignment: Assignment) => Promise<Value>;
