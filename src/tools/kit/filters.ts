// Filters that name one of a known set. One that names nothing known is diagnosed and left out.
import { LANGUAGES, languageOf } from '../../languages/registry.ts';
import { notice } from '../../model/notice.ts';
import { didYouMean, quote } from '../../model/text.ts';
import type { Call } from './tool.ts';

export function knownValue<Value extends string>(
  call: Call,
  argument: string,
  typed: string | undefined,
  values: readonly Value[],
): Value | undefined {
  const value = values.find((each) => each.toLowerCase() === typed?.toLowerCase());
  if (typed === undefined || value !== undefined) return value;
  const advice = didYouMean(typed, values) || ` Known: ${values.join(', ')}.`;
  call.diagnose(
    notice(`unknown_${argument}`, `Ignored the unknown ${argument} ${quote(typed)}.${advice}`, { accepted: values }),
  );
  return undefined;
}

/** By its name, or by an extension of its files. */
export function knownLanguage(call: Call, typed: string | undefined): string | undefined {
  const spelt = typed && (languageOf(`file.${typed}`)?.name ?? typed);
  const names = LANGUAGES.map(({ name }) => name);
  return knownValue(call, 'language', spelt, names);
}
