// What an agent host is: where it looks for servers, rules and hooks.
import type { Launch } from './launch.ts';
import type { Site } from './site.ts';

/** The server's name in every host. */
export const SERVER_NAME = 'sextant';

/** `json` is for a host that rejects comments and trailing commas. */
export type Syntax = 'json' | 'jsonc' | 'toml';

export interface Place {
  /** Absolute, or relative to the project. */
  file: string;
  /** Whether the host applies it to this project alone or to all of the user's. */
  reach: 'project' | 'user';
  /** The keys that lead to the servers or the hooks. By default `mcpServers` or `hooks`. */
  at?: string[];
  /** By default `jsonc`. */
  syntax?: Syntax;
  /** What a new file starts with. */
  seed?: Record<string, unknown>;
  /** What `serve` gets as `--project`, for a host that may start it outside the workspace. */
  project?: string;
}

/** Paths are absolute, or relative to the project. */
export interface RuleFiles {
  /** The host reads only the first of these that exists. */
  firstOf?: string[];
  /** It reads all of these. */
  allOf?: string[];
  /** Made when none of those exists. */
  create: string;
  frontMatter?: string;
}

/** Matchers by event. An empty one matches everything. */
export type HookEvents = Record<string, string>;

export type HookSupport = {
  places: Place[];
  steps?: string[];
  /** The host's name in the hook's figures, where that is another. */
  countedAs?: string;
} & (
  | {
      events: HookEvents;
      /** `grouped` puts handlers in a list under their matcher, as Claude Code does. */
      layout: 'grouped' | 'flat';
      /** A handler's fields besides `command`. */
      handler: Record<string, unknown>;
      /** The host runs commands in the user's own shell, which need not be a POSIX one. */
      usesLoginShell?: boolean;
    }
  | { plugin(command: string[]): string }
);

export interface Host {
  /** What `--target` takes. */
  name: string;
  title: string;
  /** Programs on the PATH, and files or folders, any of which shows that the host is in use. */
  signs: { programs: string[]; paths: string[] };
  /** A list for each registration that the host needs. The first place in it that git does not share is used. */
  servers: Place[][];
  /** Other places that the host takes a server from, which only `doctor` reads. */
  alsoReads?: Place[];
  /** By default `{command, args, env}`. */
  entry?(launch: Launch): Record<string, unknown>;
  /** For the user's level, it may be a sentence saying why there is no such file. */
  rules: { project: RuleFiles; user: RuleFiles | string };
  /** Or a sentence saying why it gets no hook. */
  hooks: HookSupport | string;
  /** What the user must still do once the server is registered. */
  steps: string[];
  /** Settings of the host's own that keep it from using what is registered in `files`. */
  obstacles?(state: { files: string[]; hook: string }): Obstacle[];
}

export interface Obstacle {
  code: string;
  message: string;
  fix: string;
}

export type HostDefinition = (site: Site) => Host;

export function projectFile(file: string, options: Partial<Place> = {}): Place {
  return { file, reach: 'project', ...options };
}

export function userFile(file: string, options: Partial<Place> = {}): Place {
  return { file, reach: 'user', ...options };
}

export const ONLY_BLOCKING_HOOKS = 'its hooks reach the model only by blocking the call';

export function untrustedFolder(title: string): Obstacle {
  const message = `${title} has not been told to trust this folder, so it does not start the server.`;
  return { code: 'folder_untrusted', message, fix: `Start ${title} here, and trust the folder when it asks.` };
}
