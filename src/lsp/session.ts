// Our questions, put to a language server.
import { setTimeout as sleep } from 'node:timers/promises';
import { ResponseError } from 'vscode-jsonrpc/node';
import type * as lsp from 'vscode-languageserver-protocol';
import {
  type Channel,
  type CompilerSession,
  Declined,
  type Diagnosis,
  type Diagnostic,
  ELSEWHERE,
  type Location,
  type OutlineEntry,
  type Place,
  type Question,
  type Renaming,
  type Sources,
} from '../model/compiling.ts';
import type { LanguageServer, Launch } from '../model/language-server.ts';
import type { OpenSite } from '../model/settling.ts';
import { mapAtMost } from '../model/waiting.ts';
import {
  type Locations,
  toDiagnostics,
  toHoverText,
  toLocations,
  toOutline,
  toProtocol,
  toRenaming,
} from './conversions.ts';
import { Documents, uriOf } from './documents.ts';
import { Handshake } from './handshake.ts';
import { PublishedDiagnostics } from './published.ts';

/** The protocol's codes for a request that was overtaken by a change, and should be sent again. */
const TRY_AGAIN = new Set([-32800, -32801, -32802]);
const METHOD_NOT_FOUND = -32601;
const REQUESTS_AT_ONCE = 8;
const FILES_AT_ONCE = 20;

export class LspSession implements CompilerSession {
  private readonly handshake: Handshake;
  private readonly documents: Documents;
  private readonly published: PublishedDiagnostics;

  private constructor(
    private readonly channel: Channel,
    private readonly server: LanguageServer,
    private readonly launch: Launch,
    sources: Sources,
  ) {
    this.handshake = new Handshake(channel, server, launch, sources.root);
    this.documents = new Documents(channel, server, sources);
    this.published = new PublishedDiagnostics(channel);
  }

  /** `sources` are the files as they were before the server started. */
  static async open(channel: Channel, server: LanguageServer, launch: Launch, sources: Sources): Promise<LspSession> {
    const session = new LspSession(channel, server, launch, sources);
    await session.handshake.perform();
    return session;
  }

  isOutrunBy(sources: Sources): boolean {
    return this.documents.isOutrunBy(sources);
  }

  definitions(question: Question, path: string, sites: readonly OpenSite[]): Promise<(Location[] | undefined)[]> {
    const define = async (site: OpenSite): Promise<Location[] | undefined> => {
      const found = toLocations(await this.askAt(question, 'definition', site));
      if (found.length === 0) return undefined;
      const certainty = this.server.certainty?.(toHoverText(await this.askAt(question, 'hover', site)) ?? '');
      if (certainty === 'guess') return undefined;
      return certainty === 'partial' ? [...found, ELSEWHERE] : found;
    };
    // Some servers answer with an error where others answer with nothing.
    const nothingKnown = (error: unknown): undefined => {
      if (error instanceof ResponseError) return undefined;
      throw error;
    };
    return this.within(question, [path], () =>
      mapAtMost(REQUESTS_AT_ONCE, sites, (site) => define(site).catch(nothingKnown)),
    );
  }

  references(question: Question, place: Place, mentions: readonly string[]): Promise<Location[]> {
    return this.across(question, place, mentions, async () =>
      toLocations(await this.askAt(question, 'references', place, { context: { includeDeclaration: false } })),
    );
  }

  implementations(question: Question, place: Place): Promise<Location[]> {
    return this.within(question, [place.path], async () =>
      toLocations(await this.askAt<Locations>(question, 'implementation', place)),
    );
  }

  describe(question: Question, place: Place): Promise<string | undefined> {
    return this.within(question, [place.path], async () => toHoverText(await this.askAt(question, 'hover', place)));
  }

  outline(question: Question, path: string): Promise<OutlineEntry[]> {
    return this.within(question, [path], async () =>
      toOutline((await this.ask<lsp.DocumentSymbol[] | null>(question, 'documentSymbol', path)) ?? []),
    );
  }

  async diagnose(question: Question, paths: readonly string[]): Promise<Diagnosis> {
    const unwritten = question.sources.added.find((path) => this.documents.serves(path));
    if (unwritten !== undefined && this.server.needsFilesOnDisk)
      throw new Declined(`it cannot check an edit that adds ${unwritten} until that is written`);
    const diagnostics: Diagnostic[] = [];
    for (let first = 0; first < paths.length; first += FILES_AT_ONCE) {
      const batch = paths.slice(first, first + FILES_AT_ONCE);
      const reports = await this.within(question, batch, () => this.reportsOn(question, batch));
      for (const path of batch) diagnostics.push(...toDiagnostics(path, reports.get(path) ?? []));
    }
    const removals = question.sources.removed.length > 0 ? ['Files that the edit removes were checked as empty.'] : [];
    return { diagnostics, limits: [...(this.launch.limits ?? []), ...removals] };
  }

  rename(question: Question, place: Place, newName: string, mentions: readonly string[]): Promise<Renaming> {
    return this.across(question, place, mentions, async () => {
      const edit = await this.askAt<lsp.WorkspaceEdit | null>(question, 'rename', place, { newName }).catch((error) => {
        throw error instanceof ResponseError && error.code !== METHOD_NOT_FOUND ? new Declined(error.message) : error;
      });
      if (!edit) throw new Declined('it finds nothing there that it can rename');
      return toRenaming(edit, question.sources);
    });
  }

  private async reportsOn(question: Question, paths: readonly string[]): Promise<Map<string, lsp.Diagnostic[]>> {
    if (!this.handshake.givesDiagnosticsOnRequest) {
      const versions = await this.documents.reopen(paths, () => this.handshake.catchUp());
      return this.published.next(question, versions, () => this.demandReports(question, paths));
    }
    const pull = (path: string): Promise<lsp.FullDocumentDiagnosticReport> => this.ask(question, 'diagnostic', path);
    return new Map(await mapAtMost(1, paths, async (path) => [path, (await pull(path)).items ?? []] as const));
  }

  /** Drafts come first. A server may drop its pending look at one when another file opens, and go by the old text. */
  private async demandReports({ sources, signal }: Question, paths: readonly string[]): Promise<void> {
    const { checkCommand } = this.server;
    if (!checkCommand) return;
    const check = (path: string): Promise<unknown> =>
      this.channel.request('workspace/executeCommand', checkCommand(uriOf(sources, path)), signal);
    await this.documents.visitFreshDrafts(check);
    for (const path of paths) await check(path);
  }

  private async within<T>(question: Question, paths: readonly string[], work: () => Promise<T>): Promise<T> {
    const { sources, signal } = question;
    await this.handshake.whenReady(signal);
    this.documents.sync(sources);
    await this.demandReports(question, []);
    return this.documents.during(sources, paths, work);
  }

  /** With the files open that may hold a use, so that the server counts positions in the same text as we do. */
  private across<T>(question: Question, place: Place, mentions: readonly string[], work: () => Promise<T>): Promise<T> {
    const { hasNoIndex } = this.server;
    const needed = mentions.filter((path) => hasNoIndex || question.sources.files.get(path)?.hasByteOrderMark);
    return this.within(question, [place.path, ...needed], async () => {
      // An answer about a file shows that it has been parsed.
      if (hasNoIndex) await mapAtMost(2, needed, (path) => this.ask(question, 'documentSymbol', path));
      return work();
    });
  }

  private askAt<Result>(question: Question, method: string, place: Place, more: object = {}): Promise<Result> {
    return this.ask(question, method, place.path, { position: toProtocol(place), ...more });
  }

  private async ask<Result>(question: Question, method: string, path: string, more: object = {}): Promise<Result> {
    const { sources, signal } = question;
    const parameters = { textDocument: { uri: uriOf(sources, path) }, ...more };
    for (let pause = 20; ; pause = Math.min(2 * pause, 500)) {
      await this.handshake.whenReady(signal);
      const { retractions } = this.handshake;
      try {
        const result = await this.channel.request<Result>(`textDocument/${method}`, parameters, signal);
        // An answer that was worked out while the server loaded may lack anything.
        if (this.handshake.retractions === retractions) return result;
      } catch (error) {
        if (!(error instanceof ResponseError && TRY_AGAIN.has(error.code))) throw error;
      }
      await sleep(pause);
    }
  }
}
