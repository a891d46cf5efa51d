// The commands that hosts are given. They use absolute paths, since a desktop program has no shell's PATH.
import { tmpdir } from 'node:os';
import { isAbsolute, resolve } from 'node:path';
import { assetPath } from '../model/assets.ts';
import { isRecord } from '../model/collections.ts';
import { realPath, toProjectPath } from '../workspace/disk.ts';
import { findProgram } from '../workspace/processes/find-program.ts';
import type { Site } from './site.ts';

export interface Launch {
  command: string;
  args: string[];
  env: Record<string, string>;
}

export type HookMode = 'substitute' | 'advise';

export const SUBCOMMANDS = ['serve', 'supervised'];

/** Ends the hook's command, where it does nothing but tell our hook from the user's. */
const HOOK_MARK = 'sextant hook-check';

/** Prefers a link on the PATH to this very Node, since package managers keep the link and delete the version. */
export function nodePath({ env, root }: Site): string {
  const linked = findProgram('node', { env, outside: root });
  if (linked === undefined || realPath(linked) !== realPath(process.execPath)) return process.execPath;
  const isFleeting = /fnm_multishells|^\/run\/user\//.test(linked) || toProjectPath(tmpdir(), linked) !== undefined;
  return isFleeting ? process.execPath : linked;
}

function chosenStore({ env }: Site): string | undefined {
  return env.SEXTANT_HOME ? resolve(env.SEXTANT_HOME) : undefined;
}

/** `words` are the subcommand and its flags. Some hosts filter the environment, so the store is spelt out. */
export function serverLaunch(site: Site, words: string[]): Launch {
  const store = chosenStore(site);
  return {
    command: nodePath(site),
    args: [assetPath('sextant.js'), ...words],
    env: store ? { SEXTANT_HOME: store } : {},
  };
}

/** The command in a server entry of any host. Undefined for one that starts no program. */
export function launchIn(entry: unknown): Launch | undefined {
  if (!isRecord(entry)) return undefined;
  // Zed once nested it.
  const flat = isRecord(entry.command) ? { ...entry.command, command: entry.command.path } : entry;
  const { command: start, args: rest = [], env = {}, environment = env }: Record<string, unknown> = flat;
  const words = [start, rest ?? []].flat();
  if (!words.every((word) => typeof word === 'string') || !words[0]) return undefined;
  const variables = Object.entries(isRecord(environment) ? environment : {});
  return {
    command: words[0],
    args: words.slice(1),
    env: Object.fromEntries(variables.map(([name, value]) => [name, String(value)])),
  };
}

/** Whether `init` could have written it, from this copy of Sextant or another. */
export function isWrittenByInit({ command, args: [script = ''] }: Launch): boolean {
  return isAbsolute(command) && isAbsolute(script) && /[\\/]dist[\\/]sextant\.js$/.test(script);
}

export function hookWords(site: Site, mode: HookMode): string[] {
  const store = chosenStore(site);
  return [
    nodePath(site),
    assetPath('hook.cjs'),
    ...(mode === 'advise' ? ['--advise'] : []),
    ...(store ? ['--home', store] : []),
  ];
}

/** A line for the host's shell that exits 0 in silence whatever goes wrong, since some hosts deny the call otherwise. */
export function hookCommand(words: readonly string[], shell: 'posix' | 'any-unix' | 'powershell'): string {
  if (shell === 'powershell') {
    const call = words.map((word) => `'${word.replace(/['\u2018-\u201b]/g, '$&$&')}'`).join(' ');
    return `try { & ${call} 2>$null } catch { <# ${HOOK_MARK} #> }; exit 0`;
  }
  const call = words.map(posixWord).join(' ');
  if (shell === 'posix') return `{ ${call}; } 2>/dev/null || : ${HOOK_MARK}`;
  // fish and csh share only simple commands and single quotes with sh.
  return `/bin/sh -c '{ "$0" "$@"; } 2>/dev/null || : ${HOOK_MARK}' ${call}`;
}

function posixWord(word: string): string {
  return /^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'"'"'`)}'`;
}

export function isOurHookCommand(command: unknown): command is string {
  return typeof command === 'string' && command.includes(HOOK_MARK) && command.includes('hook.cjs');
}
