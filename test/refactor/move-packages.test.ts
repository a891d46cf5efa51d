// Moves of TypeScript and JavaScript that reach beyond plain imports within one package.
import { describe, expect, test } from 'vitest';
import { expectMove, refusalOfMove } from '../support/moves.ts';
import { project } from '../support/project.ts';

const WORKSPACE = {
  'package.json': '{ "private": true, "workspaces": ["packages/*"] }',
  'packages/core/package.json': '{ "name": "@shop/core", "main": "dist/index.js" }',
  'packages/core/src/index.ts': `export * from './money';\n`,
  'packages/core/src/money.ts': 'export const CENT = 100;\nexport const round = (n: number) => n * CENT;\n',
  'packages/web/package.json': '{ "name": "@shop/web", "private": true, "dependencies": { "@shop/core": "*" } }',
  'packages/web/src/price.ts': `import { CENT } from '@shop/core';\n\nexport const tax = (n: number) => n / CENT;\nexport const own = 1;\n`,
  'packages/web/src/page.ts': `import { own, tax } from './price';\nconsole.log(own, tax);\n`,
};
const PAGE = `import { own } from './price';\nimport { tax } from '@shop/core';\nconsole.log(own, tax);\n`;

describe('between the packages of a workspace', () => {
  test("a symbol is imported by the package's name", async () => {
    await expectMove(
      WORKSPACE,
      { symbol: 'tax', to: 'packages/core/src/money.ts' },
      {
        'packages/core/src/money.ts': `${WORKSPACE['packages/core/src/money.ts']}\nexport const tax = (n: number) => n / CENT;\n`,
        'packages/web/src/page.ts': PAGE,
      },
    );
  });

  test("a new file is added to the package's entry", async () => {
    await expectMove(
      WORKSPACE,
      { symbol: 'tax', to: 'packages/core/src/tax.ts' },
      {
        'packages/core/src/index.ts': `export * from './money';\nexport { tax } from './tax';\n`,
        'packages/core/src/tax.ts': `import { CENT } from './money';\n\nexport const tax = (n: number) => n / CENT;\n`,
        'packages/web/src/page.ts': PAGE,
      },
    );
  });

  test('a dependency that the manifest lacks is left to add', async () => {
    const made = project({
      ...WORKSPACE,
      'packages/web/package.json': '{ "name": "@shop/web", "private": true }',
      'packages/web/src/price.ts': 'export const tax = 2;\nexport const own = 1;\n',
    });
    const result = await made.call('move_symbol', { symbol: 'tax', to: 'packages/core/src/money.ts' });
    expect(result.manual_steps).toEqual(['Add @shop/core to the dependencies in packages/web/package.json.']);
  });

  test('a file is not reached by a path into a package that is built', async () => {
    const args = { from: 'packages/web/src/price.ts', to: 'packages/core/src/price.ts' };
    expect(await refusalOfMove(WORKSPACE, args)).toBe('not_importable');
  });
});

test('JSDoc imports follow a symbol', async () => {
  const use = (path: string) =>
    `/** @import { Box } from './${path}.js' */\n/** @param {import('./${path}.js').Box} a @param {Box} b */\nexport const f = (a, b) => a.size + b.size;\n`;
  await expectMove(
    { 'a.js': 'export class Box {\n  size = 1;\n}\nexport const other = 1;\n', 'use.js': use('a') },
    { symbol: 'Box', to: 'b.js' },
    { 'use.js': use('b') },
  );
});

test('a mock follows a file', async () => {
  const spec = (path: string) => `import { f } from './${path}';\njest.mock('./${path}');\nf();\n`;
  await expectMove(
    { 'a.js': 'export function f() {}\n', 'a.test.js': spec('a') },
    { from: 'a.js', to: 'b.js' },
    { 'a.test.js': spec('b') },
  );
});

test.for([
  [{ 'a.test.js': `vi.mock('./a');\n` }, /a.test.js mocks a.js/],
  [{ 'a.d.ts': 'export declare function f(): void;\n' }, /from a.d.ts to b.d.ts/],
] as const)('what a symbol leaves behind is a manual step: %j', async ([more, step]) => {
  const made = project({ 'a.js': 'export function f() {}\nexport const g = 1;\n', ...more });
  const result = await made.call('move_symbol', { symbol: 'a.js::f', to: 'b.js' });
  expect(result.manual_steps ?? result.error).toEqual([expect.stringMatching(step)]);
});

test.for([
  ['js', 'd.ts', 'export function f() {}\n', 'export declare function f(): void;\n'],
  ['py', 'pyi', 'def f():\n    pass\n', 'def f() -> None: ...\n'],
])('a .%s file takes its .%s along', async ([code, types, text, stub]) => {
  const files = { [`a.${code}`]: text, [`a.${types}`]: stub };
  await expectMove(files, { from: `a.${code}`, to: `lib/b.${code}` }, { [`lib/b.${types}`]: stub });
});
