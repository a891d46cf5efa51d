// Identifiers are searched by their words. The index and queries must split them the same way.

/** It starts with the letter, not with what is behind it, so that the engine can skip ahead. */
const CAPITAL_OF_WORD = /[A-Z](?:(?<=[a-z\d].)|(?<=[A-Z].)(?=[a-z]{2}))/g;

/** Puts a space at each change of case. The search tokenizer splits on everything else. */
export function splitCase(text: string): string {
  let split = '';
  let copied = 0;
  while (CAPITAL_OF_WORD.test(text)) {
    const capital = CAPITAL_OF_WORD.lastIndex - 1;
    split += `${text.slice(copied, capital)} `;
    copied = capital;
  }
  return split + text.slice(copied);
}

/** `parseHTTPHeader_v2` gives parse, http, header and v2. */
export function wordsOf(text: string): string[] {
  return (
    splitCase(text)
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? []
  );
}
