// Token counts without the tokenizer, which takes longer to load than the hook may run. `bench/hook` checks them.

export const CHARACTERS_PER_SOURCE_TOKEN = 4;
/** The hook's own text is denser: it is mostly numbers, paths and names. */
export const CHARACTERS_PER_OWN_TOKEN = 3;

export function sourceTokens(length: number): number {
  return Math.round(length / CHARACTERS_PER_SOURCE_TOKEN);
}

export function ownTokens(text: string): number {
  return Math.ceil(text.length / CHARACTERS_PER_OWN_TOKEN);
}
