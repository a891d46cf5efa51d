// What a tool is. Every front end and the reference page derive from these declarations.
import type * as z from 'zod/mini';
import type { Graph } from '../../graph/graph.ts';
import type { UpdateReport } from '../../indexer/indexer.ts';
import type { Notice } from '../../model/notice.ts';
import type { IndexedFile } from '../../store/catalog.ts';
import type { Engine } from '../runtime/engine.ts';
import type { Project } from '../runtime/project.ts';
import type { EmptyReason } from './empty-reasons.ts';
import type { Fit } from './fit.ts';
import type { Arguments, Parameters } from './parameters.ts';

export interface NextStep {
  tool: string;
  /** Ready to send. The envelope adds `project` if the call named one. */
  args: Record<string, unknown>;
  why: string;
}

/** An answer at one size. The payload and the text hold the same rows. */
export interface Page<Result> {
  payload: Result;
  /** Lines. Empty and false entries are dropped. */
  text: (string | false | undefined)[];
  emptyReason?: EmptyReason;
  nextSteps?: (NextStep | false | undefined)[];
  /** The files whose source is shown, which is what `tokens_saved` is measured against. */
  shown?: IndexedFile[];
  /** The call worked but what it ran did not, so the command line exits with 1. */
  failed?: boolean;
}

/** Called several times, to find the largest page that fits the budget. It must be quick and have no effects. */
export type Answer<Result> = (fit: Fit) => Page<Result>;

/** One client: an MCP session, an HTTP server's callers, or a single command. */
export interface Connection {
  /** Where the search for the default project starts. */
  readonly cwd: string;
  /** The tools that next steps may name. */
  readonly offered: ReadonlySet<string>;
  /** How long a reading call waits for the index before it answers with what it has. */
  readonly patienceMs: number;
  /** If set, the only projects that may be used. */
  readonly roots?: readonly string[];
  /** Calls that would write or run anything are forbidden. */
  readonly isReadOnly?: boolean;
  /** It stands for any number of callers, so no default may depend on who asked last. */
  readonly isShared?: boolean;
  readonly capabilities: readonly string[];
  /** File versions that have already counted towards `tokens_saved`. */
  readonly credited: Set<string>;
  /** The edits that this client made. Absent on the command line, where each call is a process. */
  readonly changeIds?: string[];
}

/** What a handler can use during one call. */
export interface Call {
  readonly engine: Engine;
  readonly connection: Connection;
  readonly signal: AbortSignal;
  /** The arguments as given, under their declared names, for building a next step like this call. */
  readonly given: Readonly<Record<string, unknown>>;
  /** The project that the call names, without touching its index. `directory` overrides the `project` argument. */
  project(directory?: string): Project;
  /** Waits until the index reflects the disk. Undefined if the wait ran out and an older index is to be used. */
  refresh(force?: boolean): Promise<UpdateReport | undefined>;
  /** Refreshes, and opens that generation until the call ends. */
  graph(options?: { precise?: boolean }): Promise<Graph>;
  progress(message: string, done?: number, total?: number): void;
  warn(warning: Notice): void;
  /** Says what is wrong with the request itself. */
  diagnose(diagnosis: Notice): void;
}

export interface Tool<Declared extends Parameters = Parameters, Result extends z.ZodMiniObject = z.ZodMiniObject> {
  name: string;
  /** For the model: what it gives, and when to choose it. */
  description: string;
  /** More for the reference page, in Markdown. */
  details?: string;
  tier: 'lite' | 'standard' | 'heavy';
  /** `writes` changes the project's files; `runs` starts its programs. Neither is ever retried or replayed. */
  effect: 'reads' | 'writes' | 'runs';
  /** For a tool that also has reading actions: whether this call is one, which a read-only server allows. */
  onlyReads?(args: Arguments<Declared>): boolean;
  /** Offered by `serve --tools core`. */
  isCore?: boolean;
  /** Asks a host that defers tools to show this one from the start. Only for the few that replace a habit. */
  loadsUpFront?: boolean;
  /** A composite has the larger default budget. */
  isComposite?: boolean;
  /** The first is the command line's main argument. `project`, `max_tokens` and `format` are added to all. */
  parameters: Declared;
  /** The arguments that bare words on the command line fill, if more than the first. */
  positionals?: readonly (keyof Declared & string)[];
  result: Result;
  run(args: Arguments<Declared>, call: Call): Promise<Answer<z.infer<Result>>>;
}

export function defineTool<Declared extends Parameters, Result extends z.ZodMiniObject>(
  tool: Tool<Declared, Result>,
): Tool {
  return tool as unknown as Tool;
}

/** Ends a call with a result whose fields are all empty. A tool that writes or runs fails with `not_found` instead. */
export class NoAnswer extends Error {
  constructor(
    readonly reason: EmptyReason,
    message: string,
    readonly nextSteps: NextStep[] = [],
  ) {
    super(message);
  }
}
