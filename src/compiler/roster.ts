// Which server handles which file: the built-in ones, as the user's settings change them, and the user's own.
import { SERVERS } from '../languages/servers.ts';
import type { LanguageServer } from '../model/language-server.ts';
import { extensionOf } from '../model/paths.ts';
import { badSetting } from '../workspace/jsonc-file.ts';
import { findProgram } from '../workspace/processes/find-program.ts';
import type { ServerSettings, UserConfig } from '../workspace/user-config.ts';

export interface ChosenServer extends LanguageServer {
  readonly overrides: ServerSettings;
  readonly isOff: boolean;
}

export class Roster {
  private readonly byExtension = new Map<string, ChosenServer>();

  constructor(readonly config: UserConfig) {
    const own = [...config.servers].filter(([name]) => !SERVERS.some((server) => server.name === name));
    const servers = [
      ...SERVERS.map((server) => adjusted(server, config.servers.get(server.name) ?? {})),
      ...own.flatMap(([name, settings]) => (settings ? adjusted(ownServer(name, settings, config), settings) : [])),
    ];
    for (const server of servers)
      for (const extension of Object.keys(server.languageIds)) this.byExtension.set(extension, server);
  }

  serverFor(path: string): ChosenServer | undefined {
    return this.byExtension.get(extensionOf(path));
  }
}

/** The program's absolute path and its arguments. A program inside the repository is never found. */
export function commandOf(server: ChosenServer, root: string): string[] | undefined {
  const [name = '', ...args] = server.overrides.command ?? server.command;
  const bundled = server.overrides.command ? undefined : server.bundled?.();
  if (bundled) return [...bundled, ...args];
  const env = { ...process.env, ...server.overrides.env };
  for (const each of [name, ...(server.overrides.command ? [] : (server.otherNames ?? []))]) {
    const program = findProgram(each, { env, outside: root });
    if (program !== undefined) return [program, ...args];
  }
  return undefined;
}

function adjusted(server: LanguageServer, settings: ServerSettings | false): ChosenServer {
  const overrides = settings || {};
  const languageId = overrides.languageId ?? Object.values(server.languageIds)[0];
  const added = (overrides.extensions ?? []).map((extension) => [extension, languageId ?? extension.slice(1)]);
  const program = overrides.command?.[0];
  return {
    ...server,
    languageIds: { ...server.languageIds, ...Object.fromEntries(added) },
    install: program
      ? `check that ${program} runs, and is on PATH or given by an absolute path outside the project`
      : server.install,
    overrides,
    isOff: settings === false,
  };
}

function ownServer(name: string, { command, extensions }: ServerSettings, { file }: UserConfig): LanguageServer {
  if (!command || !extensions?.length) {
    const known = SERVERS.map((server) => server.name).join(', ');
    throw badSetting(file, `"language_servers.${name}" needs "command" and "extensions", as it is not one of ${known}`);
  }
  // Many servers look for their project in the working directory, and for imports on disk.
  return {
    name,
    command,
    languageIds: {},
    install: '',
    needsFilesOnDisk: true,
    launch: ({ sources }) => ({ cwd: sources.root }),
  };
}
