import { type ParseError, parse, printParseErrorCode } from 'jsonc-parser';
import { isRecord } from '../model/collections.ts';
import { SextantError } from '../model/errors.ts';
import { Lines } from '../model/lines.ts';
import { readTextFile, statsOf } from './disk.ts';

export const CONFIG_FILE = 'sextant.json';
export const USER_CONFIG_FILE = 'config.json';

export function badSetting(file: string, problem: string): SextantError {
  return new SextantError('invalid_argument', `${file}: ${problem}. Correct the file or remove it.`, { file });
}

/** A settings file, with comments and trailing commas allowed. One that is absent is empty. */
export function readSettings(file: string): Record<string, unknown> {
  const text = readTextFile(file);
  if (text === undefined && statsOf(file)) throw badSetting(file, 'it is not a readable text file');
  const errors: ParseError[] = [];
  const value: unknown = parse(text ?? '', errors, { allowTrailingComma: true, allowEmptyContent: true }) ?? {};
  const [first] = errors;
  if (first) {
    const { line, column } = new Lines(text ?? '').positionAt(first.offset);
    throw badSetting(file, `${printParseErrorCode(first.error)} at line ${line}, column ${column}`);
  }
  if (!isRecord(value)) throw badSetting(file, 'it must hold one JSON object');
  return value;
}
