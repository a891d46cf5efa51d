// Reads manifests, whose values can have any shape.
import { type ParseError, parse as parseJsonc, printParseErrorCode } from 'jsonc-parser';
import { parse as parseToml, TomlError } from 'smol-toml';
import { parse as parseYaml } from 'yaml';
import { isRecord, RecentCache } from '../model/collections.ts';
import { messageOf, SextantError } from '../model/errors.ts';
import { Lines } from '../model/lines.ts';
import { baseName } from '../model/paths.ts';

export type Table = Record<string, unknown>;

const parsed = new RecentCache<string, Table>(500);

export function parseManifest(path: string, text: string): Table {
  return parsed.get(`${baseName(path)}\n${text}`, () => {
    try {
      const value = parseByName(baseName(path), text) ?? {};
      if (isRecord(value)) return value;
      throw new Error('it does not hold an object');
    } catch (error) {
      const cause = messageOf(error).replace(/:?\n.*/s, '');
      throw malformed(path, error instanceof TomlError ? `${cause} on line ${error.line}` : cause);
    }
  });
}

export function malformed(path: string, cause: string): SextantError {
  return new SextantError('invalid_argument', `${path} is malformed: ${cause}. Correct that file and try again.`, {
    file_path: path,
  });
}

function parseByName(name: string, text: string): unknown {
  if (/\.ya?ml$/.test(name)) return parseYaml(text, { logLevel: 'error' });
  if (!/\.jsonc?$/.test(name)) return parseToml(text, { integersAsBigInt: 'asNeeded' });
  const errors: ParseError[] = [];
  const lenient = name.startsWith('deno.');
  const value: unknown = parseJsonc(text, errors, { allowTrailingComma: lenient, disallowComments: !lenient });
  if (errors[0] === undefined) return value;
  throw new Error(`${printParseErrorCode(errors[0].error)} on line ${new Lines(text).lineAt(errors[0].offset)}`);
}

export function valueAt(data: unknown, ...keys: string[]): unknown {
  return keys.reduce((value, key) => (isRecord(value) && Object.hasOwn(value, key) ? value[key] : undefined), data);
}

export function tableAt(data: unknown, ...keys: string[]): Table {
  const value = valueAt(data, ...keys);
  return isRecord(value) ? value : {};
}

export function textAt(data: unknown, ...keys: string[]): string | undefined {
  const value = valueAt(data, ...keys);
  return typeof value === 'string' ? value : undefined;
}

/** The value as a list, even if it is single or absent. */
export function listAt(data: unknown, ...keys: string[]): unknown[] {
  return [valueAt(data, ...keys) ?? []].flat();
}

export function stringsAt(data: unknown, ...keys: string[]): string[] {
  return listAt(data, ...keys).filter((item) => typeof item === 'string');
}

/** A table of scripts, with each as text whatever form it was given in. */
export function scriptsAt(data: unknown, ...keys: string[]): Record<string, string> {
  const textOf = (value: unknown): string =>
    typeof value === 'object' && value !== null ? Object.values(value).map(textOf).join(' ') : String(value);
  return Object.fromEntries(Object.entries(tableAt(data, ...keys)).map(([name, value]) => [name, textOf(value)]));
}

/** The first group of every match. */
export function captures(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)].flatMap((match) => match.slice(1).find((group) => group !== undefined) ?? []);
}
