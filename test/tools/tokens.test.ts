import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import * as reference from 'gpt-tokenizer/encoding/o200k_base';
import { expect, test } from 'vitest';
import { countTokens } from '../../src/tools/runtime/tokens.ts';

const expected = (text: string) => reference.countTokens(text, { disallowedSpecial: new Set() });

test('any text is counted as the reference tokenizer counts it', () => {
  const part = fc.oneof(
    fc.string({ unit: 'binary-ascii' }),
    fc.constantFrom(
      "'ll",
      "'S",
      ' ',
      '    ',
      '\r\n',
      '\n\n',
      '…',
      '<|endoftext|>',
      'HTTPServer',
      'snake_case',
      '12345',
      '//',
    ),
  );
  const foreign = fc.oneof(
    part,
    fc.string({ unit: 'grapheme' }),
    fc.constantFrom('naïve', '日本語', '\ufeff', '\u00a0', '\x85', "'ſ", '\u2028', 'É', '\u0301', '٣'),
  );
  fc.assert(
    fc.property(fc.oneof(fc.array(part), fc.array(foreign)), (parts) => {
      expect(countTokens(parts.join(''))).toBe(expected(parts.join('')));
    }),
    { seed: 1, numRuns: 2_000 },
  );
});

test.for(['package-lock.json', 'docs/tools.md', 'src/link/linker.ts'])('so is %s', (path) => {
  const text = readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');
  expect(countTokens(text)).toBe(expected(text));
});

test('a run of millions of one letter is counted', () => {
  expect(countTokens('a'.repeat(4_000_000))).toBe(2_000 * expected('a'.repeat(2_000)));
});
