// Starts a server so that nothing in the repository decides what is run.
import { mkdirSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { ProcessChannel } from '../lsp/channel.ts';
import type { Started } from '../lsp/pool.ts';
import { LspSession } from '../lsp/session.ts';
import { isRecord } from '../model/collections.ts';
import type { Launch, LaunchContext } from '../model/language-server.ts';
import { findProgram, withPathOutside } from '../workspace/processes/find-program.ts';
import { startProcess } from '../workspace/processes/start-process.ts';
import { missing } from './problems.ts';
import { type ChosenServer, commandOf } from './roster.ts';

const HELPER_TIMEOUT_MS = 30_000;

export async function launchServer(server: ChosenServer, given: Omit<LaunchContext, 'run'>): Promise<Started> {
  const { sources, scratch } = given;
  const [program, ...args] = commandOf(server, sources.root) ?? [];
  if (program === undefined) throw missing(server.name, server.install);
  mkdirSync(scratch, { recursive: true, mode: 0o700 });
  const { overrides } = server;
  const environment = (added: NodeJS.ProcessEnv = {}): NodeJS.ProcessEnv =>
    withPathOutside({ ...process.env, ...added, ...overrides.env }, sources.root);
  const run: LaunchContext['run'] = (name, words, env) =>
    outputOf(name, words, sources.root, scratch, environment(env));
  const planned = (await server.launch?.({ ...given, run })) ?? {};
  const launch: Launch = {
    ...planned,
    settings: merged(planned.settings, overrides.settings),
    initializationOptions: merged(planned.initializationOptions, overrides.initializationOptions),
  };
  const child = await startProcess(program, [...args, ...(launch.args ?? [])], {
    cwd: launch.cwd ?? scratch,
    env: environment(launch.env),
    stdin: 'pipe',
  });
  const channel = new ProcessChannel(child);
  return { channel, session: server.connect?.(channel) ?? LspSession.open(channel, server, launch, sources) };
}

/** The command that would start the server, if it can be found and, where there is a way to try, runs. */
export async function workingCommand(
  server: ChosenServer,
  root: string,
  scratch: string,
): Promise<string[] | undefined> {
  const command = commandOf(server, root);
  if (!command?.[0] || !server.probe) return command;
  mkdirSync(scratch, { recursive: true, mode: 0o700 });
  const env = withPathOutside({ ...process.env, ...server.overrides.env }, root);
  const output = await outputOf(command[0], [...command.slice(1), ...server.probe], root, scratch, env).catch(
    () => undefined,
  );
  return output === undefined ? undefined : command;
}

async function outputOf(
  name: string,
  args: readonly string[],
  root: string,
  cwd: string,
  env: NodeJS.ProcessEnv,
): Promise<string | undefined> {
  const program = findProgram(name, { env, outside: root });
  if (program === undefined) return undefined;
  const child = await startProcess(program, args, { cwd, env });
  const timer = setTimeout(() => void child.stop(), HELPER_TIMEOUT_MS);
  child.stderr.resume();
  const [output, { code }] = await Promise.all([text(child.stdout).catch(() => undefined), child.exited]);
  clearTimeout(timer);
  return code === 0 ? output : undefined;
}

type Settings = Record<string, unknown> | undefined;

function merged(base: Settings, over: Settings): Settings {
  if (!base || !over) return over ?? base;
  const entries = Object.entries(over).map(([key, value]) => {
    const under = base[key];
    return [key, isRecord(under) && isRecord(value) ? merged(under, value) : value];
  });
  return { ...base, ...Object.fromEntries(entries) };
}
