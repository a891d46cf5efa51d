import { readdirSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { realPath, statsOf } from './disk.ts';

/** The mode bit of a folder that all users share, such as /tmp. */
const STICKY = 0o1000;

/** Indexing these would sweep up everything that the user has. */
export function isForbiddenRoot(directory: string): boolean {
  return dirname(directory) === directory || directory === realPath(homedir());
}

/** The nearest folder at or above `start` with a `.git`, else the nearest that `marksRoot` accepts. */
export function findRoot(
  start: string,
  marksRoot: (directory: string, names: string[]) => boolean,
): string | undefined {
  const candidates: string[] = [];
  for (let directory = realPath(start); !isForbiddenRoot(directory); directory = dirname(directory))
    candidates.push(directory);
  return candidates.find(hasRepository) ?? candidates.find((directory) => marksRoot(directory, namesIn(directory)));
}

/** While Codex's sandbox runs a command, it puts an empty `.git` in the temporary folder. */
function hasRepository(directory: string): boolean {
  const git = join(directory, '.git');
  const stats = statsOf(git);
  if (!stats?.isDirectory()) return stats !== undefined;
  const isTemporary = ((statsOf(directory)?.mode ?? 0) & STICKY) !== 0 || directory === realPath(tmpdir());
  return !isTemporary || namesIn(git).length > 0;
}

function namesIn(directory: string): string[] {
  try {
    return readdirSync(directory);
  } catch {
    return [];
  }
}
