import { type ParseArgsConfig, parseArgs } from 'node:util';
import { messageOf } from '../../model/errors.ts';

/** Takes the words after the command's name, and gives the exit status. */
export type CommandHandler = (words: string[]) => Promise<number>;

/** Ends the process with status 2. */
export class UsageError extends Error {}

type Flags = NonNullable<ParseArgsConfig['options']>;

/** For commands that are not tools. Dashes and underscores both work. */
export function readFlags<const Options extends Flags>(
  words: string[],
  options: Options,
): ReturnType<typeof parseArgs<{ options: Options }>>['values'] {
  const args = words.map((word) => word.replace(/^--[\w-]+/, (name) => name.replaceAll('_', '-')));
  try {
    return parseArgs({ args, options }).values;
  } catch (error) {
    const accepted = Object.keys(options).map((name) => `--${name}`);
    throw new UsageError(
      `${messageOf(error).split('. ')[0]}. This command takes ${accepted.join(', ') || 'no options'}.`,
    );
  }
}

export function readToolSet(typed = 'all'): 'all' | 'core' {
  if (typed === 'all' || typed === 'core') return typed;
  throw new UsageError('--tools takes "core" or "all".');
}

export function wholeNumber(flag: string, typed: string | undefined, min: number, max: number): number | undefined {
  if (typed === undefined) return undefined;
  if (/^\d+$/.test(typed) && Number(typed) >= min && Number(typed) <= max) return Number(typed);
  throw new UsageError(`--${flag} takes a whole number from ${min} to ${max}.`);
}

/** Waits until the text is written, so that a pipe gets all of it. */
export function print(text: string): Promise<void> {
  return new Promise((resolve) => process.stdout.write(`${text}\n`, () => resolve()));
}
