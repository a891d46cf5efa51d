// A settings file that is edited in place. Whatever an edit does not name keeps its bytes.
import { isRecord } from '../../model/collections.ts';

export type KeyPath = readonly (string | number)[];

export interface Settings {
  readonly text: string;
  get(path: KeyPath): unknown;
  /** Makes the tables on the way. An index one past the end of a list appends. */
  set(path: KeyPath, value: unknown): void;
  /** Also takes out the tables that were made for it and are now empty. */
  remove(path: KeyPath): void;
}

/** Why a file cannot be edited, as a phrase that follows its name. */
export class Unfit extends Error {}

export function valueAt(value: unknown, path: KeyPath): unknown {
  return path.reduce<unknown>((holder, key) => {
    if (Array.isArray(holder)) return typeof key === 'number' ? holder[key] : undefined;
    return isRecord(holder) && Object.hasOwn(holder, key) ? holder[key] : undefined;
  }, value);
}

/** `value` inside the objects and lists that `path` leads through. */
export function nested(path: KeyPath, value: unknown): unknown {
  return path.reduceRight((inner, key) => (typeof key === 'number' ? [inner] : { [key]: inner }), value);
}

export function withoutSpace(text: string): string {
  return text.replace(/\s+/g, '');
}
