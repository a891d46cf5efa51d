// What a job asks, the facts that answer it, and the searches that an agent without Sextant would think of.

export type Span = [first: number, last: number];

export interface Search {
  pattern: string;
  /** Files or folders. By default, the whole corpus. */
  paths?: string[];
}

interface Common {
  corpus: string;
  /** For a job about a symbol, `name` or `Class.method`. */
  name: string;
}

export interface Subject extends Common {
  file: string;
  /** Other symbols have its name, so every way is told its file too. */
  isShared?: boolean;
  /** For a name too common to grep for as a word. */
  searches?: Search[];
}

export interface ReadJob extends Subject {
  kind: 'read' | 'understand';
  lines: Span;
  /** `file:line name` of each declaration that it calls. */
  callees?: string[];
}

export interface CallersJob extends Subject {
  kind: 'callers';
  /** `file:line caller:line`, the second line being the caller's heading. */
  calls: string[];
  /** Hits whose receiver shows at a glance that they are a namesake's, so that no baseline opens them. */
  dismissed?: string;
}

export interface BugJob extends Common {
  kind: 'bug';
  report: string;
  /** Made of the report's words alone. */
  search: Search;
  /** The function that the project's own fix changed, and the lines at fault. */
  file: string;
  culprit: string;
  lines: Span;
}

export interface TraceJob extends Common {
  kind: 'trace';
  trace: string;
  /** The three innermost frames in the corpus: each one's line and the two before it, within its function. */
  frames: { file: string; lines: Span }[];
}

export interface RenameJob extends Subject {
  kind: 'rename';
  newName: string;
  /** `file:line` */
  sites: string[];
  /** A pattern for what stands before the name where it is this symbol's, if that is not everywhere. */
  before?: string;
}

export interface MoveJob extends Subject {
  kind: 'move';
  lines: Span;
  to: string;
  /** The files that must import it from its new place. */
  users: string[];
  /** What a baseline writes above it in the new file, and its other edits. */
  header: string;
  edits: [file: string, old: string, replacement: string][];
}

export interface TestJob extends Common {
  kind: 'test';
  file: string;
  /** The test file, and what else the corpus needs to run it. */
  files: Record<string, string>;
  command: string[];
  /** What a careful agent adds to keep the output short. */
  quietFlags: string[];
  /** The failure's place and message. */
  told: string[];
}

export type Job = ReadJob | CallersJob | BugJob | TraceJob | RenameJob | MoveJob | TestJob;

export interface Place {
  file: string;
  line: number;
  /** The name that follows the place, and that name's own line if it has one. */
  name?: string;
  nameLine?: number;
}

/** Reads `file:line`, `file:line name` or `file:line name:line`. */
export function placeOf(text: string): Place {
  const [file = '', line, name, nameLine] = text.split(/[: ]/);
  return { file, line: Number(line), name, nameLine: nameLine === undefined ? undefined : Number(nameLine) };
}

export function bareName({ name }: Common): string {
  return name.slice(name.lastIndexOf('.') + 1);
}

export function filesOf(places: readonly { file: string }[]): string[] {
  return [...new Set(places.map(({ file }) => file))];
}

/** The files that an edit has to change. */
export function editedFiles(job: RenameJob | MoveJob): string[] {
  return job.kind === 'rename' ? filesOf(job.sites.map(placeOf)) : [...new Set([job.file, job.to, ...job.users])];
}
