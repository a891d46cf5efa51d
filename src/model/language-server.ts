// A compiler or language server, described as data.
import type { Channel, CompilerSession, Sources } from './compiling.ts';
import type { Lines, Position } from './lines.ts';

export interface LaunchContext {
  readonly sources: Sources;
  /** The project's files that this server handles. */
  readonly paths: readonly string[];
  /** An existing folder for this server and project, outside the repository. */
  readonly scratch: string;
  /** The user has allowed this project's build scripts to run, and its dependencies to be downloaded. */
  readonly isTrusted: boolean;
  /** The output of a program from outside the repository, run in `scratch`. Undefined if it is missing or fails. */
  run(program: string, args: readonly string[], env?: NodeJS.ProcessEnv): Promise<string | undefined>;
}

export interface Launch {
  /** Added to the command. */
  args?: readonly string[];
  env?: NodeJS.ProcessEnv;
  /** By default `scratch`, where no file of the repository can choose a toolchain. */
  cwd?: string;
  /** The workspace folder. By default, the project's root. */
  folder?: string;
  /** What `workspace/configuration` is answered from. */
  settings?: Record<string, unknown>;
  initializationOptions?: Record<string, unknown>;
  /** Sentences on what its diagnostics leave out. */
  limits?: readonly string[];
}

export interface LanguageServer {
  readonly name: string;
  /** The protocol's language id for each extension that it handles. */
  readonly languageIds: Readonly<Record<string, string>>;
  readonly command: readonly string[];
  /** Other names under which the program is installed, tried in order. */
  readonly otherNames?: readonly string[];
  /** The start of a command for a copy that came with Sextant. It replaces the program's name. */
  bundled?(): string[] | undefined;
  /** Arguments with which it ends at once, and well if it is really installed and not just a launcher for it. */
  readonly probe?: readonly string[];
  /** Completes "To fix that, …". */
  readonly install: string;
  /** Throws if the server cannot be started safely. */
  launch?(context: LaunchContext): Launch | Promise<Launch>;
  /** What `launch` rests on, as plain data. The server restarts when it changes. */
  layout?(sources: Sources, paths: readonly string[]): unknown;
  /** Paths that the index does not follow, such as installed dependencies. The server restarts when one changes. */
  readonly watches?: readonly string[];
  /** What a notification says of its being ready, if anything. By default it is ready when it reports no work. */
  readiness?(method: string, parameters: Record<string, unknown>): boolean | undefined;
  /** It knows only the files that are open, and reads the rest from disk each time that it opens one. */
  readonly hasNoIndex?: boolean;
  /** Files that others include. It parses a file as soon as that is opened, so these must be open before. */
  readonly opensFirst?: RegExp;
  /** It does not understand a file that is open but not on disk. */
  readonly needsFilesOnDisk?: boolean;
  /** A command that publishes a file's diagnostics before it is answered, for a server that puts off reading changes. */
  checkCommand?(uri: string): { command: string; arguments: unknown[] };
  /** For a server whose definitions do not show it: how much it knew, going by the hover text at the same place. */
  certainty?(hover: string): 'full' | 'partial' | 'guess';
  /** Whether its answer at a place rests on an assumption, and so can bind the site but not rule it out. */
  assumesAt?(lines: Lines, place: Position): boolean;
  /** For a stub, the files that may hold the code that it describes. */
  implementationsOf?(path: string): string[];
  /** For a compiler with a protocol of its own. */
  connect?(channel: Channel): Promise<CompilerSession>;
}
