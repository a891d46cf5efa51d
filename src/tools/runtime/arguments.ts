// Reads a call's arguments against the tool's declaration.
import { isRecord } from '../../model/collections.ts';
import { SextantError } from '../../model/errors.ts';
import { MAX_ARGUMENT_LENGTH } from '../../model/limits.ts';
import { type Notice, notice } from '../../model/notice.ts';
import { didYouMean, quote } from '../../model/text.ts';
import { choice, integer, type Parameter, type Parameters, plain, text, withDefault } from '../kit/parameters.ts';
import type { Tool } from '../kit/tool.ts';

export const BUDGET = { least: 100, standard: 2_000, composite: 3_000, most: 200_000 };

/** Added to every call by some host, whatever the schema says. */
const HOST_ARGUMENTS = new Set(['waitforprevious']);

export function sharedParameters(isComposite = false): Parameters {
  return {
    project: text(
      'A directory, or the name of an indexed project. By default, the project around the working directory.',
      { aliases: ['root', 'repo'] },
    ),
    max_tokens: withDefault(
      isComposite ? BUDGET.composite : BUDGET.standard,
      integer('The budget for the text form.', BUDGET.least, BUDGET.most),
    ),
    format: withDefault(
      'text',
      choice('Over MCP, `json` makes the block the JSON result.', ['text', 'json'], { unlisted: true }),
    ),
  };
}

export function parametersOf(tool: Tool): Parameters {
  const shared = Object.entries(sharedParameters(tool.isComposite)).filter(([name]) => !(name in tool.parameters));
  return { ...tool.parameters, ...Object.fromEntries(shared) };
}

/** Finds a parameter by any spelling. A declared name wins over another parameter's alias. */
export function findParameter(parameters: Parameters, spelling: string): [string, Parameter<unknown>] | undefined {
  const wanted = plain(spelling);
  const entries = Object.entries(parameters);
  return (
    entries.find(([name]) => plain(name) === wanted) ??
    entries.find(([, { aliases }]) => aliases.some((alias) => plain(alias) === wanted))
  );
}

export interface Reporter {
  warn(warning: Notice): void;
  diagnose(diagnosis: Notice): void;
}

/** Puts what was given into `given` as it goes, so that an error can still be answered in the form asked for. */
export function readArguments(
  tool: Tool,
  input: unknown,
  given: Record<string, unknown>,
  reporter: Reporter,
): Record<string, unknown> {
  if (!isRecord(input)) throw new SextantError('invalid_argument', 'The arguments must be one JSON object.');
  if (sizeOf(input) > MAX_ARGUMENT_LENGTH) {
    throw new SextantError(
      'limit_exceeded',
      `The arguments are over ${MAX_ARGUMENT_LENGTH} characters. Send only the part that matters.`,
      { limit: MAX_ARGUMENT_LENGTH },
    );
  }
  const parameters = parametersOf(tool);
  const accepted = Object.keys(parameters);
  const unknown: string[] = [];
  for (const [spelling, value] of Object.entries(input).sort(
    ([a], [b]) => Number(b === 'format') - Number(a === 'format'),
  )) {
    const found = findParameter(parameters, spelling);
    if (!found && !HOST_ARGUMENTS.has(plain(spelling))) unknown.push(spelling);
    // Models fill optional arguments with null or an empty string when they mean to leave them out.
    if (!found || value === null || value === undefined || (value === '' && !found[1].isRequired)) continue;
    const [name, parameter] = found;
    const read = parameter.read(value, name, reporter.warn);
    if (name in given && String(given[name]) !== String(read)) {
      throw new SextantError(
        'invalid_argument',
        `\`${name}\` is given twice with different values, once as ${quote(spelling)}. Give one.`,
        { argument: name },
      );
    }
    given[name] = read;
  }
  for (const spelling of unknown.slice(0, 5)) {
    const message = `${tool.name} has no argument ${quote(spelling)}.${didYouMean(spelling, accepted)} It accepts ${accepted.join(', ')}.`;
    const data = { argument: spelling.slice(0, 100), accepted };
    reporter.diagnose(notice('unknown_argument', message, data));
    // A misspelt `dry_run` must not write or run anything.
    if (tool.effect !== 'reads') throw new SextantError('invalid_argument', message, data);
  }
  for (const [name, { isRequired, about }] of Object.entries(parameters)) {
    if (isRequired && !(name in given)) throw missingArgument(tool.name, `\`${name}\``, about);
  }
  return withDefaults(tool, given);
}

export function withDefaults(tool: Tool, given: Readonly<Record<string, unknown>>): Record<string, unknown> {
  const declared = Object.entries(parametersOf(tool));
  return Object.fromEntries(declared.map(([name, { fallback }]) => [name, given[name] ?? fallback]));
}

export function missingArgument(tool: string, names: string, about = ''): SextantError {
  return new SextantError('invalid_argument', `${tool} needs ${names}. ${about}`.trim(), {
    missing: names.replaceAll('`', ''),
  });
}

function sizeOf(input: Record<string, unknown>): number {
  let size = 0;
  for (const [name, value] of Object.entries(input)) {
    for (const each of [name, value].flat()) size += 1 + (typeof each === 'string' ? each.length : 0);
  }
  return size;
}
