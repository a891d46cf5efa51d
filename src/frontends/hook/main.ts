// The hook's own bundle: one decision, with the host's JSON on standard input. Whatever goes wrong, the call proceeds.
import { pathToFileURL } from 'node:url';
import { decide, type HookOptions } from '../../hosts/hook/decide.ts';
import { assetPath } from '../../model/assets.ts';
import { Home } from '../../store/home.ts';
import { isRecord } from '../../workspace/jsonc-file.ts';
import { readInput, writeOutput } from './pipes.ts';

async function check(words: string[]): Promise<void> {
  const text = readInput();
  const payload: unknown = JSON.parse(text);
  const homeAt = words.indexOf('--home');
  const home = new Home(homeAt < 0 ? undefined : words[homeAt + 1]);
  const describeProject: HookOptions['describeProject'] = async (cwd) => {
    const start: typeof import('./start.ts') = await import(pathToFileURL(assetPath('hook-start.js')).href);
    return start.describeProject(home, cwd);
  };
  const advisesOnly = words.includes('--advise');
  const reply = isRecord(payload) ? await decide(payload, { home, advisesOnly, describeProject }) : undefined;
  if (reply) writeOutput(`${JSON.stringify(reply)}\n`);
}

function end(error?: unknown): never {
  if (error !== undefined && process.env.SEXTANT_DEBUG) console.error(error);
  process.exit(0);
}

process.on('uncaughtException', end);
check(process.argv.slice(2)).then(() => end(), end);
