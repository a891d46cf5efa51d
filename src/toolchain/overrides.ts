// The `commands` of sextant.json, which win over anything detected.
import { isRecord } from '../model/collections.ts';
import { SextantError } from '../model/errors.ts';
import { joinPath } from '../model/paths.ts';
import { quote } from '../model/text.ts';
import { type Recipe, type Selector, TASKS } from './ecosystem.ts';
import { splitAssignments, splitCommands } from './words.ts';

export interface Override extends Omit<Recipe, 'task'> {
  /** A task, `check`, or the name of a script for `run`. */
  name: string;
  cwd: string;
}

interface Entry {
  command: string | string[];
  fix?: string | string[];
  cwd?: string;
  env?: Record<string, string>;
  filter?: string[];
  file?: string[];
}

interface Rule {
  expected: string;
  fits(value: unknown): boolean;
}

const isWord = (value: unknown): value is string => typeof value === 'string' && !value.includes('\0');
const isWords = (value: unknown): value is string[] => Array.isArray(value) && value.every(isWord);
const COMMAND_LINE: Rule = {
  expected: 'a string or a list of strings',
  fits: (value) => isWord(value) || isWords(value),
};

function template(placeholder: string): Rule {
  const fits = (value: unknown): boolean => isWords(value) && value.some((word) => word.includes(placeholder));
  return { expected: `a list of strings, one of which holds ${placeholder}`, fits };
}

const KEYS: Record<keyof Entry, Rule> = {
  command: COMMAND_LINE,
  fix: COMMAND_LINE,
  cwd: { expected: 'a string', fits: isWord },
  env: { expected: 'an object of strings', fits: (value) => isRecord(value) && isWords(Object.entries(value).flat()) },
  filter: template('{filter}'),
  file: template('{file}'),
};

export function parseOverrides(commands: unknown): Override[] {
  if (commands === undefined || commands === null) return [];
  if (!isRecord(commands)) throw invalidCommand('', 'must be an object, such as {"test": "pytest -x"}');
  return Object.entries(commands).flatMap(([name, value]) => {
    if (Array.isArray(value) && value.some(isRecord)) {
      return value.flatMap((each, index) => parseEntry(name, `.${name}[${index}]`, each));
    }
    return parseEntry(name, `.${name}`, value);
  });
}

function checked(where: string, value: unknown): Entry {
  if (!isRecord(value)) {
    if (!COMMAND_LINE.fits(value))
      throw invalidCommand(where, 'must be a string, a list of strings or an object with "command"');
    return { command: value as Entry['command'] };
  }
  const unknown = Object.keys(value).find((key) => !Object.hasOwn(KEYS, key));
  if (unknown !== undefined)
    throw invalidCommand(where, `has the unknown key ${quote(unknown)}; the keys are ${Object.keys(KEYS).join(', ')}`);
  for (const [key, { expected, fits }] of Object.entries(KEYS)) {
    if ((key === 'command' || key in value) && !fits(value[key]))
      throw invalidCommand(`${where}.${key}`, `must be ${expected}`);
  }
  return value as unknown as Entry;
}

function parseEntry(name: string, where: string, value: unknown): Override[] {
  const { command, fix, env, filter, file, cwd: typed = '' } = checked(where, value);
  const cwd = joinPath(typed.replaceAll('\\', '/'));
  if (/^([\\/]|[a-z]:)/i.test(typed) || cwd.split('/')[0] === '..') {
    throw invalidCommand(`${where}.cwd`, 'must be a folder inside the project, relative to its root');
  }
  const fixes = TASKS.some((task) => task === `${name}:fix`);
  if (fix !== undefined && !fixes) throw invalidCommand(`${where}.fix`, 'is only for lint and format');
  const override = (task: string, line: string | string[], key: string): Override => {
    const invocation = parseLine(line, key);
    return {
      ...invocation,
      name: task,
      cwd,
      env: { ...invocation.env, ...env },
      select: selector(filter, file),
      selectsSources: true,
    };
  };
  return [override(name, command, where), ...(fix === undefined ? [] : [override(`${name}:fix`, fix, `${where}.fix`)])];
}

function parseLine(line: string | string[], where: string): Pick<Override, 'command' | 'before' | 'env'> {
  if (String(line).trim() === '') throw invalidCommand(where, 'is empty');
  if (Array.isArray(line)) return { command: line };
  const commands = splitCommands(line)?.map(splitAssignments);
  const last = commands?.at(-1);
  if (!commands || !last || commands.some(({ command }) => command.length === 0)) {
    throw invalidCommand(
      where,
      'needs a shell, and commands run without one. Put it in a script, or give it as ["sh", "-c", "…"]',
    );
  }
  if (commands.some(({ command }) => command[0] === 'cd'))
    throw invalidCommand(where, 'uses cd; give the folder as "cwd"');
  const env = Object.assign({}, ...commands.map((each) => each.env));
  return { command: last.command, before: commands.slice(0, -1).map(({ command }) => command), env };
}

function selector(filterWords: string[] | undefined, fileWords: string[] | undefined): Selector {
  const fill = (list: string[] | undefined, placeholder: string, value: string): string[] =>
    (list ?? []).map((word) => word.split(placeholder).join(value));
  return ({ files, filter }) => {
    if ((filter !== undefined && !filterWords) || (files.length > 0 && !fileWords)) return undefined;
    return [
      ...(filter === undefined ? [] : fill(filterWords, '{filter}', filter)),
      ...files.flatMap((file) => fill(fileWords, '{file}', file)),
    ];
  };
}

export function invalidCommand(where: string, cause: string): SextantError {
  return new SextantError('invalid_argument', `sextant.json: commands${where} ${cause}.`, {
    file_path: 'sextant.json',
  });
}
