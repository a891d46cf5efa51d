import fc from 'fast-check';
import { expect, test } from 'vitest';
import { shortestPath, tanglesAmong } from '../../src/graph/cycles.ts';
import { project } from '../support/project.ts';

const member = (name: string, extra = {}) => JSON.stringify({ name: `@shop/${name}`, main: 'src/index.ts', ...extra });

const MONOREPO = {
  'package.json': JSON.stringify({
    private: true,
    workspaces: ['packages/*'],
    scripts: { test: 'vitest' },
    devDependencies: { vitest: '4' },
  }),
  'packages/money/package.json': member('money'),
  'packages/money/src/index.ts': 'export function round(n: number) {\n  return n;\n}\nexport function rare() {}',
  'packages/money/src/index.test.ts': "import { checkout } from '@shop/cart';\ncheckout();",
  'packages/cart/package.json': member('cart'),
  'packages/cart/src/index.ts':
    "import { round } from '@shop/money';\nimport { tax } from './tax';\nexport function checkout() {\n  return round(tax());\n}",
  'packages/cart/src/tax.ts':
    "import { round } from '@shop/money';\nimport { checkout } from './index';\nexport const tax = () => round(checkout.length);",
  'packages/cli/package.json': member('cli', { main: undefined, bin: 'src/main.ts' }),
  'packages/cli/src/main.ts':
    "import { checkout } from '@shop/cart';\nimport { rare, round } from '@shop/money';\nround(checkout());\nrare();",
  'tools/report.py': 'def report():\n    pass\n',
};

test('a monorepo is mapped by its manifests, and tests add no dependency', async () => {
  const shop = project(MONOREPO, { git: true });
  for (const rate of [1, 2]) {
    shop.write({ 'packages/cart/src/tax.ts': `${MONOREPO['packages/cart/src/tax.ts']}\n// ${rate}` });
    shop.commit();
  }
  const result = await shop.call('architecture');
  expect(result.languages.map(({ language, files }) => [language, files])).toEqual([
    ['typescript', 5],
    ['python', 1],
  ]);
  expect(result.packages.map(({ path }) => path).sort()).toEqual([
    'packages/cart',
    'packages/cli',
    'packages/money',
    'tools',
  ]);
  expect(result.dependencies.map(({ from, to }) => `${from} ${to}`).sort()).toEqual([
    'cart money',
    'cli cart',
    'cli money',
  ]);
  expect(result.cycles).toMatchObject([
    { level: 'file', path: ['packages/cart/src/index.ts', 'packages/cart/src/tax.ts', 'packages/cart/src/index.ts'] },
  ]);
  expect(result.entry_points).toContainEqual(
    expect.objectContaining({ file_path: 'packages/cli/src/main.ts', entry_kind: 'main' }),
  );
  expect(result.most_depended_on[0]).toMatchObject({ name: 'round', dependent_files: 3 });
  expect(result.most_changed[0]).toEqual({ file_path: 'packages/cart/src/tax.ts', commits: 3 });
  expect(result.toolchain).toContain('vitest');
  expect(result.mermaid).toBeUndefined();
});

test('a cycle between folders is given from its lightest link', async () => {
  const app = project({
    'app/core/rules.py': 'from app.web.views import title\n\ndef rule():\n    pass\n',
    'app/web/views.py': 'from app.db.rows import load\n\ntitle = load() + load()\n',
    'app/db/rows.py': 'from app.core.rules import rule\n\ndef load():\n    return rule() + rule() + rule()\n',
  });
  const [cycle] = (await app.call('architecture')).cycles;
  expect(cycle).toMatchObject({
    level: 'package',
    path: ['core', 'web', 'db', 'core'],
    lightest: { file_path: 'app/core/rules.py' },
  });
  app.write({ 'app/core/rules.py': 'def rule():\n    pass\n' });
  expect((await app.call('architecture')).cycles).toEqual([]);
});

test('a directory is mapped alone, and a mistyped one is corrected', async () => {
  const shop = project(MONOREPO);
  const { packages, totals, most_changed } = await shop.call('architecture', { directory: 'cart' });
  expect([packages.map(({ path }) => path), totals.files, most_changed]).toEqual([['packages/cart'], 2, []]);
  expect((await shop.call('architecture', { directory: 'packages/crat' }))._meta).toMatchObject({
    empty_reason: 'target_not_resolved',
    next_steps: [{ tool: 'architecture', args: { directory: 'packages/cart' } }],
  });
});

test("a folder's name stays text in the diagram", async () => {
  const odd = project({
    'a]; click p0 (x)/one.ts': "import { two } from '../b #1/two';\nexport const one = two();\n",
    'b #1/two.ts': 'export function two() {}',
  });
  expect((await odd.call('architecture', { mermaid: true })).mermaid).toMatch(
    /^flowchart LR\n {2}p0\["a#93;#59; click p0 #40;x#41;"\]\n {2}p1\["b #35;1"\]\n {2}p0 -->\|\d+\| p1$/,
  );
});

test('many packages are cut to the budget, with true totals and no arrow to one that is not shown', async () => {
  const files = Array.from({ length: 80 }, (_, n) => [
    `part${n}/index.ts`,
    `import { f${n + 1} } from '../part${n + 1}';\nexport function f${n}() { f${n + 1}(); }`,
  ]);
  const { packages, dependencies, totals, _meta } = await project(Object.fromEntries(files)).call('architecture', {
    max_tokens: 700,
  });
  const names = packages.map(({ name }) => name);
  expect([totals.packages, totals.dependencies, _meta.warnings_v2[0].code]).toEqual([80, 79, 'truncated']);
  expect(dependencies.length).toBeGreaterThan(0);
  expect(dependencies.filter(({ from, to }) => !names.includes(from) || !names.includes(to))).toEqual([]);
});

test('tangles are exactly the nodes that reach one another', () => {
  const node = fc.nat(7);
  fc.assert(
    fc.property(fc.array(fc.tuple(node, node), { maxLength: 16 }), (edges) => {
      const nodes = [0, 1, 2, 3, 4, 5, 6, 7];
      const next = (from: number) => edges.filter(([a]) => a === from).map(([, b]) => b);
      const reaches = (a: number, b: number) => shortestPath(a, b, next).length > 0;
      const tangles = tanglesAmong(nodes, next);
      for (const a of nodes)
        for (const b of nodes.filter((each) => each !== a))
          expect(tangles.some((each) => each.includes(a) && each.includes(b))).toBe(reaches(a, b) && reaches(b, a));
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('a Java package called com.example.demo is the program, and its main comes before its routes', async () => {
  const home = 'src/main/java/com/example/demo';
  const routes = Array.from({ length: 20 }, (_, n) => `  @GetMapping\n  void page${n}() {}\n`).join('');
  const { packages, entry_points } = await project({
    'run.sh': 'echo go\n',
    [`${home}/App.java`]: 'package com.example.demo;\nclass App { public static void main(String[] a) {} }\n',
    [`${home}/web/Pages.java`]: `package com.example.demo.web;\nclass Pages {\n${routes}}\n`,
  }).call('architecture');
  expect([packages[0].path, entry_points[0].name]).toEqual([`${home}/web`, 'main']);
});

test("an application's entry points are its scripts, and not its empty packages, hooks or tests", async () => {
  const site = project({
    'pyproject.toml': '[project]\nname = "site"\n',
    'manage.py': 'if __name__ == "__main__":\n    print()\n',
    'shop/__init__.py': '',
    'shop/views/settings.py': 'def forgotten():\n    pass\n',
    'shop/tests_e2e/login.py': 'print()\n',
    'shop/menu.js': 'class Menu {\n  connectedCallback() {}\n}\n',
  });
  expect((await site.call('architecture')).entry_points.map(({ file_path }) => file_path)).toEqual(['manage.py']);
  expect((await site.call('audit_unused', { language: 'python', precise: false })).candidates).toMatchObject([
    { name: 'forgotten', confidence: 'high' },
  ]);
});

test('a website comes last and a module named benchmark does not, and a pattern exports no tool config', async () => {
  const kit = project({
    'package.json': '{ "name": "kit", "exports": { "./*": "./esm/*.mjs" } }',
    'eslint.config.mjs': 'export default [];',
    'src/benchmark/run.ts': 'export const run = 1;\n\n\n',
    'src/core/a.ts': 'export const a = 1;\n\n',
    'website/page.js': `export const page = 1;${'\n'.repeat(9)}`,
  });
  const { packages, entry_points } = await kit.call('architecture');
  expect(packages.map(({ path }) => path)).toEqual(['src/benchmark', 'src/core', '.', 'website']);
  expect(entry_points.find(({ file_path }) => file_path === 'eslint.config.mjs').reason).toBe('tool configuration');
});

test('a lone Java package is named by its folder', async () => {
  const made = project({ 'src/main/java/org/shop/Cart.java': 'package org.shop;\nclass Cart {}\n', 'run.sh': 'ls' });
  expect((await made.call('architecture')).packages[0].path).toBe('src/main/java/org/shop');
});
