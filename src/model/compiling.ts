// What can be asked of a running compiler or language server, in terms that fit them all.
import type { Lines, Position } from './lines.ts';
import type { ProjectView } from './linking.ts';
import type { OpenSite } from './settling.ts';

export interface Place extends Position {
  path: string;
}

/** A name in any file on this machine. Line 0 stands for the whole file. */
export interface Location extends Position {
  /** Absolute, or a URI for something that is not a file. */
  file: string;
}

/** Among a site's declarations: there may be others, which the compiler does not know. */
export const ELSEWHERE: Location = { file: 'unknown:', line: 0, column: 0 };

export interface SourceFile {
  readonly path: string;
  readonly language: string | undefined;
  /** Differs whenever the file has been written. */
  readonly version: string;
  /** Reading the disk as UTF-8 would not give its text: it has another encoding, or an edit is being tried on it. */
  readonly mustBeSent: boolean;
  /** An edit is being tried on it, so its version says nothing of the disk. */
  readonly isDraft?: boolean;
  /** Servers differ on whether it counts as a column. */
  readonly hasByteOrderMark: boolean;
}

/** The project as a compiler is to see it: one index generation, perhaps with an edit that is not written yet. */
export interface Sources {
  readonly root: string;
  /** Differs whenever any file does. */
  readonly version: string;
  readonly files: ReadonlyMap<string, SourceFile>;
  /** Files of the edit that are not on disk yet. */
  readonly added: readonly string[];
  /** Files on disk that the edit removes. */
  readonly removed: readonly string[];
  readonly project: ProjectView;
  lines(path: string): Lines;
  onDisk(path: string): string;
  /** Undefined outside the root. */
  pathOf(file: string): string | undefined;
}

/** Once `signal` aborts, `sources` can no longer be read. */
export interface Question {
  sources: Sources;
  signal: AbortSignal;
}

export interface Diagnostic extends Place {
  severity: 'error' | 'warning';
  code: string;
  message: string;
}

export interface Diagnosis {
  diagnostics: Diagnostic[];
  /** Sentences on what this compiler's check leaves out. */
  limits: string[];
}

/** Offsets into the file's text as the index holds it. */
export interface Replacement {
  path: string;
  start: number;
  end: number;
  text: string;
}

export interface Renaming {
  /** They refer to the files as they are before any move. */
  replacements: Replacement[];
  /** Files or folders that must change their name too. */
  moves: { from: string; to: string }[];
  /** Ignored or unindexed files, such as build output, that use the name too. They have no replacements. */
  leftOut?: string[];
}

export interface OutlineEntry {
  name: string;
  depth: number;
  startLine: number;
  endLine: number;
}

/** The compiler understood the question and will not do it, as for an invalid new name. */
export class Declined extends Error {}

/** `mentions` are the files in which the name occurs. */
export interface CompilerSession {
  /**
   * The declarations behind sites of one file. Undefined where it does not know. Without `isExact`, one that is
   * outside the project may be given as its whole file.
   */
  definitions(
    question: Question,
    path: string,
    sites: readonly OpenSite[],
    isExact?: boolean,
  ): Promise<(Location[] | undefined)[]>;
  references(question: Question, place: Place, mentions: readonly string[]): Promise<Location[]>;
  /** A name's type and documentation. */
  describe(question: Question, place: Place): Promise<string | undefined>;
  /** `isThorough` adds checks that the project leaves off, for comparing the results before and after an edit. */
  diagnose(question: Question, paths: readonly string[], isThorough: boolean): Promise<Diagnosis>;
  rename(question: Question, place: Place, newName: string, mentions: readonly string[]): Promise<Renaming>;
  /** These two are asked only about languages that Sextant does not link. */
  implementations?(question: Question, place: Place): Promise<Location[]>;
  outline?(question: Question, path: string): Promise<OutlineEntry[]>;
  /** Whether a new session would reach this state of the files more surely than this one. */
  isOutrunBy?(sources: Sources): boolean;
}

/** JSON-RPC with a child process. Requests reject if it ends. */
export interface Channel {
  request<Result>(method: string, parameters?: object, signal?: AbortSignal): Promise<Result>;
  notify(method: string, parameters: object): void;
  onRequest(answer: (method: string, parameters: unknown) => unknown): void;
  onNotification(listener: (method: string, parameters: unknown) => void): void;
  /** Aborts when the process has ended, with an error that says how. */
  readonly ended: AbortSignal;
}
