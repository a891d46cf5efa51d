import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { countTokens } from '../../src/tools/runtime/tokens.ts';
import { scratchFolder } from '../support/files.ts';
import { conversation, indexed, metaOf } from './conversation.ts';
import { FILES } from './ledger.ts';

test('a search for a known name gets its definition, signature and callers, and a call that works', async () => {
  const shop = await indexed();
  const answer = conversation(shop).before('Grep', { pattern: 'function salesTax' });
  expect(answer?.split('\n_meta')[0].split('\n')).toEqual([
    'Sextant: salesTax (Function) is at src/tax.ts:1-3',
    'export function salesTax(amount: number): number',
    'Callers include: checkout src/cart.ts:4',
  ]);
  expect(countTokens(answer ?? '')).toBeLessThan(150);
  const [{ tool, args }] = metaOf(answer).next_steps;
  expect((await shop.call(tool, { ...args, precise: false })).files).toContain('src/cart.ts');
});

test('it is said once in a conversation, again after a compaction, and to each subagent', async () => {
  const shop = await indexed();
  const chat = conversation(shop);
  expect(chat.start()).toMatch(/^Toolchain: npm, vitest\.\n.*context_for_task.*\n.*read_code.*$/);
  expect(chat.shell('rg salesTax')).toBeDefined();
  expect(chat.shell('grep -rw "salesTax" src')).toBeUndefined();
  expect(chat.start('resume')).toBeUndefined();
  expect(chat.shell('rg salesTax')).toBeUndefined();
  expect(conversation(shop, { ...chat.base, agent_id: 'a1' }).shell('rg salesTax')).toBeDefined();
  expect(chat.start('compact')).toContain('context_for_task');
  expect(chat.shell('rg salesTax')).toBeDefined();
  expect(conversation(shop, { cwd: scratchFolder() }).start()).toBeUndefined();
});

test('a name that is not ours, or a search of something else, gets nothing', async () => {
  const shop = await indexed({ ...FILES, 'docs/tax.md': '# Rates\nsalesTax', 'node_modules/tax/index.js': 'salesTax' });
  const chat = conversation(shop);
  for (const rest of [
    'unknownName',
    'salestax',
    'Rates',
    'lodash.salesTax',
    'salesTax docs',
    'salesTax node_modules',
    'salesTax ..',
  ])
    expect(chat.shell(`rg ${rest}`), rest).toBeUndefined();
  expect(chat.shell('rg -i SALESTAX src/cart.ts')).toContain('src/tax.ts:1-3');
});

test('a qualifier or the searched folder picks among namesakes, and the others are named', async () => {
  const shop = await indexed(`
    //- shop/cart.py
    class Cart:
        def total(self): ...
    def pay(cart: Cart):
        return cart.total()
    //- bank/loan.py
    class Loan:
        def total(self): ...
    def repay(loan: Loan):
        return loan.total()
  `);
  const qualified = conversation(shop).shell("rg 'Cart\\.total'");
  expect(qualified).toContain('Callers include: pay shop/cart.py:4\n');
  expect(qualified).not.toContain('loan');
  const scoped = conversation(shop).shell('rg "def total" shop');
  expect(scoped).toMatch(/^Sextant: Cart\.total .*\nSame name: Loan\.total bank\/loan\.py:2\n/s);
  const [{ tool, args }] = metaOf(scoped).next_steps;
  expect((await shop.call(tool, { ...args, precise: false })).symbol.id).toBe('shop/cart.py::Cart.total#Method');
});

test('no changed file is cited, and an empty list of callers is never claimed', async () => {
  const shop = await indexed();
  utimesSync(join(shop.root, 'src/tax.ts'), 1, 1);
  shop.write({ 'src/cart.ts': FILES['src/cart.ts'].replace('+ salesTax(sum)', '+ otherTax(sum)') });
  const answer = conversation(shop).shell('rg salesTax');
  expect(answer).toContain('src/tax.ts:1-3');
  expect(answer).not.toMatch(/cart|caller/i);
  shop.write({ 'src/tax.ts': FILES['src/tax.ts'].replace('salesTax', 'otherTax') });
  expect(conversation(shop).shell('rg salesTax')).toBeUndefined();
});

test('a search of another project names that project in its next step', async () => {
  const shop = await indexed();
  const answer = conversation(shop, { cwd: scratchFolder() }).before('Grep', { pattern: 'salesTax', path: shop.root });
  expect(metaOf(answer).next_steps[0].args.project).toBe(shop.root);
});
