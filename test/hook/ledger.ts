// A project with one file that is large enough to be outlined.

function rule(number: number) {
  const steps = Array.from(
    { length: 14 },
    (_, step) => `  amount = Math.round(amount * ${step + 2} + ${number}) % 1009;`,
  );
  return [`export function applyRule${number}(amount: number): number {`, ...steps, '  return amount;', '}', ''];
}

/** Only in the real text, and never in its outline. */
export const BODY_MARK = 'the ledger closes at midnight';

export const LEDGER = [
  'export class Ledger {',
  '  close(day: string): string {',
  `    return day + ': ${BODY_MARK}';`,
  '  }',
  '}',
  '',
  ...Array.from({ length: 32 }, (_, number) => rule(number)).flat(),
].join('\n');

export const FILES = {
  'package.json': '{ "name": "shop", "scripts": { "test": "vitest" }, "devDependencies": { "vitest": "4" } }',
  'src/ledger.ts': LEDGER,
  'src/tax.ts': 'export function salesTax(amount: number): number {\n  return amount * 0.2;\n}\n',
  'src/cart.ts':
    "import { salesTax } from './tax';\n\nexport function checkout(sum: number) {\n  return sum + salesTax(sum);\n}\n",
};
