import fc from 'fast-check';
import { expect, test } from 'vitest';
import { splitCommands } from '../../src/toolchain/words.ts';
import { fuzzing } from '../support/fuzzing.ts';

const SIGNS = ['a', 'é', ' ', '\n', '"', "'", '\\', '&', '&&', '|', ';', '<', '>', '`', '=', '-'];
const textOf = (signs: string[]) => fc.string({ unit: fc.constantFrom(...signs), maxLength: 8 });

test('quoted words come back as they were, whatever they hold', () => {
  const commands = fc.array(fc.array(textOf(SIGNS), { minLength: 1 }), { minLength: 1, maxLength: 3 });
  const quoted = (word: string) => `"${word.replace(/["\\]/g, '\\$&')}"`;
  const property = fc.property(commands, (all) => {
    expect(splitCommands(all.map((words) => words.map(quoted).join(' ')).join(' && '))).toEqual(all);
  });
  fc.assert(property, fuzzing(3, 500));
});

test('a line that needs a shell is never split', () => {
  const plain = textOf(['a', ' ', '=', '-', '\\', "'a b'", '"a;"']);
  const syntax = fc.constantFrom('|', '||', ';', '>', '<', ' & ', '`a`', '$a', '$(a)', '"$a"');
  const property = fc.property(plain, syntax, plain, (before, middle, after) => {
    expect(splitCommands(`run ${before}${middle}${after}`)).toBeUndefined();
  });
  fc.assert(property, fuzzing(3, 500));
});
