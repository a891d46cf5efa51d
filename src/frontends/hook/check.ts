// One decision, from the host's JSON on standard input to the reply on standard output.
import { pathToFileURL } from 'node:url';
import { decide, type HookOptions } from '../../hosts/hook/decide.ts';
import { assetPath } from '../../model/assets.ts';
import { isRecord } from '../../model/collections.ts';
import { Home } from '../../store/home.ts';
import { readInput, writeOutput } from './pipes.ts';

/** Code that is run from a cache cannot import a module, so its caller does that for it. */
type LoadStart = (url: string) => Promise<typeof import('./start.ts')>;

export async function check(homePath: string, advisesOnly: boolean, loadStart: LoadStart): Promise<void> {
  const payload: unknown = JSON.parse(readInput());
  const home = new Home(homePath);
  const describeProject: HookOptions['describeProject'] = async (cwd) =>
    (await loadStart(pathToFileURL(assetPath('hook-start.js')).href)).describeProject(home, cwd);
  const reply = isRecord(payload) ? await decide(payload, { home, advisesOnly, describeProject }) : undefined;
  if (reply) writeOutput(`${asciiJson(reply)}\n`);
}

/** On Windows a host runs the hook through PowerShell, which may re-encode anything else. */
function asciiJson(value: object): string {
  return JSON.stringify(value).replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
