// Runs the hook and ends the process. Whatever goes wrong, it exits 0 in silence and the call proceeds.
import { join, resolve } from 'node:path';
import { defaultHome } from '../../store/home.ts';
import { loadCompiled } from './code-cache.ts';

/** For a CommonJS bundle in `dist`. */
export function launchHook(words: string[]): void {
  process.on('uncaughtException', end);
  run(words).then(() => end(), end);
}

async function run(words: string[]): Promise<void> {
  const chosen = words.includes('--home') ? words[words.indexOf('--home') + 1] : undefined;
  const home = chosen ? resolve(chosen) : defaultHome();
  const bundle = join(import.meta.dirname, 'hook-check.cjs');
  const { check } = loadCompiled<typeof import('./check.ts')>(bundle, join(home, 'hook', 'code'));
  await check(home, words.includes('--advise'), (url) => import(url));
}

function end(error?: unknown): never {
  if (error !== undefined && process.env.SEXTANT_DEBUG) console.error(error);
  process.exit(0);
}
