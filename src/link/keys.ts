// Each question that linking asks has a 32-bit key. A collision only links a file once too often.
import { groupBy } from '../model/collections.ts';
import { ancestorsOf, baseName, directoryOf, extensionOf } from '../model/paths.ts';

export type Key = number;

/** FNV-1a. */
export function hashText(text: string, seed = 0x811c9dc5): number {
  let hash = seed;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return hash | 0;
}

function topic(name: string): (subject: string) => Key {
  const seed = hashText(`${name}\0`);
  return (subject) => hashText(subject, seed);
}

const pathTopic = topic('path');

/** One key covers every extension, since a resolver tries several for each import. */
export function pathKey(path: string): Key {
  const dot = path.indexOf('.', path.lastIndexOf('/') + 2);
  return pathTopic(dot < 0 ? path : path.slice(0, dot));
}

export const directoryKey = topic('directory');
export const listingKey = topic('listing');

/** Which files are the first `count` in a folder. */
export function listingStartKey(directory: string, count: number): Key {
  return hashText(String(count), listingKey(directory));
}

export const baseNameKey = topic('base name');
const textTopic = topic('text');

/** One key covers all files of a name, since a rule that reads one manifest often reads hundreds. */
export function textKey(path: string): Key {
  return textTopic(baseName(path));
}

/** A name in any file. Stands in for the many misses of a lookup through wildcards. */
export const anywhereKey = topic('anywhere');
/** Whether a file can be linked to, with its export scope and attributes. Also seeds the keys below. */
export const fileKey = topic('file');

/** Which of a file's declarations have this name. */
export function nameKey(file: Key, name: string): Key {
  return hashText(name, file ^ 1);
}

/** The types and bases of a file's declarations with this name. */
export function typeKey(file: Key, name: string): Key {
  return hashText(name, Math.imul(file, 31) ^ 2);
}

/** The members of a file's declarations with this name. */
export function childrenKey(file: Key, name: string): Key {
  return hashText(name, Math.imul(file, 131) ^ 3);
}

const surveyTopic = topic('survey');

/** The attributes and namesakes of all files with this one's folder and extension. */
export function surveyKey(path: string): Key {
  return surveyTopic(`${directoryOf(path)}/${extensionOf(path)}`);
}

const sharedTopic = topic('shared');

export function sharedKey(family: string, scope: string, name: string): Key {
  return hashText(name, hashText(scope, sharedTopic(family)) ^ 4);
}

/** The questions whose answers change when files come or go. */
export function keysOfListChange(before: ReadonlySet<string>, after: ReadonlySet<string>): Key[] {
  const keys: Key[] = [];
  const names = new Set<string>();
  /** In each folder, the first path that came or went. */
  const firsts = new Map<string, string>();
  for (const path of inOnlyOne(before, after).sort().reverse()) {
    names.add(baseName(path));
    firsts.set(directoryOf(path), path);
    keys.push(pathKey(path), textKey(path), listingKey(directoryOf(path)), baseNameKey(baseName(path)));
  }
  if (keys.length === 0) return keys;
  for (const path of before) if (names.has(baseName(path))) keys.push(surveyKey(path));
  const touched = [...before].filter((path) => firsts.has(directoryOf(path)));
  for (const [directory, paths] of groupBy(touched.sort(), directoryOf)) {
    const first = firsts.get(directory) ?? '';
    paths.forEach((path, position) => {
      if (path >= first) keys.push(listingStartKey(directory, position + 1));
    });
  }
  return keys.concat(inOnlyOne(directoriesOf(before), directoriesOf(after)).map(directoryKey));
}

export function directoriesOf(paths: Iterable<string>): Set<string> {
  const directories = new Set<string>();
  for (const path of paths) {
    if (!directories.has(directoryOf(path))) for (const directory of ancestorsOf(path)) directories.add(directory);
  }
  return directories;
}

function inOnlyOne(a: ReadonlySet<string>, b: ReadonlySet<string>): string[] {
  return [...a].filter((item) => !b.has(item)).concat([...b].filter((item) => !a.has(item)));
}
