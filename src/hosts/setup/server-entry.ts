// Our entry among a host's servers. Fields that the user added to it are theirs, and stay.
import { isDeepStrictEqual } from 'node:util';
import { isRecord } from '../../model/collections.ts';
import { type KeyPath, type Settings, Unfit, valueAt } from '../files/settings.ts';
import { isWrittenByInit, type Launch, launchIn, SUBCOMMANDS } from '../launch.ts';

const URL_FIELDS = ['url', 'httpUrl', 'serverUrl'];

/** The subcommand and flags to register: those of an earlier entry, such as `--tools core`, with our `--project`. */
export function serverWords(earlier: unknown, project: string | undefined): string[] {
  const args = launchIn(earlier)?.args ?? [];
  const start = args.findIndex((word) => SUBCOMMANDS.includes(word));
  const words = start < 0 ? ['serve'] : args.slice(start);
  if (project === undefined) return words;
  const isProject = (word: string, index: number): boolean =>
    /^--project(=|$)/.test(word) || words[index - 1] === '--project';
  return [...words.filter((word, index) => !isProject(word, index)), '--project', project];
}

export function isOurEntry(entry: unknown): boolean {
  const launch = launchIn(entry);
  return launch !== undefined && isWrittenByInit(launch);
}

export function standardEntry(launch: Launch): Record<string, unknown> {
  return { ...launch };
}

export function putEntry(settings: Settings, path: KeyPath, entry: Record<string, unknown>): void {
  const earlier = settings.get(path);
  if (earlier === undefined) {
    const isWorthWriting = (value: unknown): boolean => !isRecord(value) || Object.keys(value).length > 0;
    settings.set(path, Object.fromEntries(Object.entries(entry).filter(([, value]) => isWorthWriting(value))));
  } else if (isRecord(earlier) && !URL_FIELDS.some((field) => field in earlier)) {
    for (const field of ownFields(entry)) assign(settings, [...path, ...field], valueAt(entry, field));
  } else {
    throw new Unfit(`has an entry "${path.join('.')}" that starts no program, so it is not ours to replace`);
  }
}

/** Puts back the fields that `putEntry` changed in an entry of the user's. */
export function restoreEntry(settings: Settings, path: KeyPath, earlier: unknown): void {
  const fields = [['type'], ['command'], ['args'], ['env', 'SEXTANT_HOME'], ['environment', 'SEXTANT_HOME']];
  for (const field of fields) assign(settings, [...path, ...field], valueAt(earlier, field));
}

function ownFields(entry: Record<string, unknown>): string[][] {
  return Object.entries(entry).map(([key, value]) => (isRecord(value) ? [key, 'SEXTANT_HOME'] : [key]));
}

/** Leaves the text alone where it already says so. */
export function assign(settings: Settings, path: KeyPath, value: unknown): void {
  if (isDeepStrictEqual(settings.get(path), value)) return;
  if (value === undefined) settings.remove(path);
  else settings.set(path, value);
}
