// The one place where project paths become paths on this machine, and back.
import { lstatSync, readFileSync, realpathSync, type Stats, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { decodeText } from '../model/encoding.ts';
import { SextantError } from '../model/errors.ts';
import { MAX_FILE_BYTES_CEILING } from '../model/limits.ts';
import { type Stamp, sameStamp } from '../model/stamp.ts';
import { quote } from '../model/text.ts';

export function onDisk(root: string, path: string): string {
  return path === '' ? root : `${root}${sep}${sep === '/' ? path : path.replaceAll('/', sep)}`;
}

/** Undefined for a file outside the root. Symbolic links are not followed. */
export function toProjectPath(root: string, file: string): string | undefined {
  const path = relative(root, file).replaceAll(sep, '/');
  return path === '..' || path.startsWith('../') || isAbsolute(path) ? undefined : path;
}

/** Follows the symbolic links in as much of the path as exists. */
export function realPath(file: string): string {
  try {
    return realpathSync.native(file);
  } catch {
    return dirname(file) === file ? file : join(realPath(dirname(file)), basename(file));
  }
}

/** The project path for what a user typed, which need not exist. Refuses any that leads out of the root. */
export function confine(root: string, typed: string): string {
  if (typed.includes('\0') || typed.length > 4096)
    throw new SextantError('invalid_argument', `${quote(typed)} is not a path.`);
  // A backslash is a separator unless a file really has it in its name.
  const literal = resolve(root, typed);
  const file = typed.includes('\\') && !linkStatsOf(literal) ? resolve(root, typed.replaceAll('\\', '/')) : literal;
  const path = toProjectPath(root, realPath(file));
  if (path !== undefined) return path;
  throw new SextantError(
    'outside_project',
    `${quote(typed)} leads outside the project ${root}. Give a path inside it, or set \`project\`.`,
    {
      path: typed,
    },
  );
}

/** Of the link itself, if it is one. Undefined when there is nothing to see there. */
export function linkStatsOf(file: string): Stats | undefined {
  try {
    return lstatSync(file, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

export function statsOf(file: string): Stats | undefined {
  try {
    return statSync(file, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** By absolute path. Undefined for one that was absent. */
export type Stamps = ReadonlyMap<string, Stamp | undefined>;

export function areUnchanged(stamps: Stamps): boolean {
  for (const [file, stamp] of stamps) if (!sameStamp(stamp, statsOf(file))) return false;
  return true;
}

/** Undefined unless it is a readable, regular text file of a sane size. Reading a FIFO would hang. */
export function readTextFile(file: string): string | undefined {
  const stats = statsOf(file);
  if (!stats?.isFile() || stats.size > MAX_FILE_BYTES_CEILING) return undefined;
  try {
    return decodeText(readFileSync(file))?.text;
  } catch {
    return undefined;
  }
}
