import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { scratchFolder } from '../support/files.ts';
import { project, TestProject } from '../support/project.ts';

const TAX = 'def rate(region):\n    base = 20\n    return base / 100\n\ndef unused():\n    pass\n';
const SHOP = {
  'shop/tax.py': TAX,
  'shop/cart.py': 'from shop.tax import rate\n\ndef total():\n    return rate("north")\n',
  'web/views.py': 'from shop.cart import total\n\ndef page():\n    return total()\n',
  'tests/test_web.py': 'from web.views import page\n\ndef test_page():\n    page()\n\ndef test_nothing():\n    pass\n',
};

const summary = ({ changed_symbols }) => changed_symbols.map(({ change, id }) => `${change} ${id}`);

describe('changes', () => {
  test('maps the diff to symbols, their callers by risk, and the tests that reach them', async () => {
    const shop = project(SHOP, { git: true });
    shop.write({ 'shop/tax.py': `\n\n${TAX.replace('20', '21')}`.replaceAll('\n', '\r\n'), 'logo.txt': 'x' });
    const answer = await shop.call('changes');
    expect(summary(answer)).toEqual(['modified shop/tax.py::rate#Function']);
    expect(answer).toMatchObject({
      impacted: [
        { name: 'total', risk: 'CRITICAL' },
        { name: 'page', risk: 'HIGH' },
      ],
      tests_to_run: [{ id: 'tests/test_web.py::test_page#Function' }],
      other_files: ['logo.txt'],
      coverage: { complete: true },
    });
  });

  test("git's pathspec variables hide no new file", async () => {
    const shop = project(SHOP, { git: true });
    shop.write({ 'shop/fees.py': 'def surcharge():\n    pass\n' });
    vi.stubEnv('GIT_ICASE_PATHSPECS', '1');
    onTestFinished(() => void vi.unstubAllEnvs());
    const { changes } = await shop.call('plan_change', { target: 'surcharge' });
    expect(changes).toMatchObject([{ name: 'surcharge', change: 'added' }]);
  });

  test('a renamed or deleted symbol shows the code that still names it', async () => {
    const shop = project(SHOP, { git: true });
    shop.write({ 'shop/tax.py': TAX.replace('def rate', 'def levy').replace(/def unused[\s\S]*/, '') });
    const answer = await shop.call('changes');
    expect(summary(answer)).toEqual(['renamed shop/tax.py::levy#Function', 'deleted shop/tax.py::unused#Function']);
    expect(answer.changed_symbols[0].previous_id).toBe('shop/tax.py::rate#Function');
    expect(answer.impacted.map(({ file_path, line, evidence }) => `${file_path}:${line} ${evidence}`)).toEqual([
      'shop/cart.py:1 dangling',
      'shop/cart.py:4 dangling',
    ]);
    // The broken import fails the whole test file as it loads.
    expect(answer.tests_to_run).toMatchObject([{ name: 'test_web.py' }, { name: 'test_page' }]);
  });

  test('a symbol that went to another file is moved, and a new signature is shown', async () => {
    const shop = project(SHOP, { git: true });
    shop.write({
      'shop/tax.py': 'def rate(region, year):\n    base = 20\n    return base / 100\n',
      'shop/old.py': 'def unused():\n    pass\n',
    });
    expect((await shop.call('changes')).changed_symbols).toEqual(
      expect.arrayContaining([
        expect.objectContaining({
          change: 'moved',
          id: 'shop/old.py::unused#Function',
          previous_id: 'shop/tax.py::unused#Function',
        }),
        expect.objectContaining({ change: 'modified', previous_signature: 'def rate(region)' }),
      ]),
    );
  });

  test('every use of a changed signature is listed, and one use of a changed body', async () => {
    const cart = 'from shop.tax import rate\n\ndef total():\n    rate("north")\n    return rate()\n';
    const shop = project({ 'shop/tax.py': TAX.replace('region', 'region=""'), 'shop/cart.py': cart }, { git: true });
    const lines = async () => (await shop.call('changes')).impacted.map(({ line }) => line);
    shop.write({ 'shop/tax.py': shop.read('shop/tax.py').replace('20', '21') });
    expect(await lines()).toEqual([4]);
    shop.write({ 'shop/tax.py': TAX });
    expect(await lines()).toEqual([4, 5]);
  });

  test('a test beside the code is one to run, and not also impacted', async () => {
    const source = 'pub fn rate() -> u8 { 1 }\npub fn total() { rate(); }\n#[test]\nfn works() { rate(); }\n';
    const shop = project({ 'Cargo.toml': '[package]\nname = "shop"\n', 'src/lib.rs': source }, { git: true });
    shop.write({ 'src/lib.rs': source.replace('{ 1 }', '{ 2 }') });
    expect(await shop.call('changes', { precise: false })).toMatchObject({
      impacted: [{ name: 'total' }],
      tests_to_run: [{ name: 'works' }],
    });
  });

  test('staged, unstaged and against a base', async () => {
    const shop = project(SHOP, { git: true });
    shop.git('switch', '--quiet', '--create', 'work');
    shop.write({ 'committed.py': 'def one(): pass' });
    shop.commit();
    shop.write({ 'staged.py': 'def two(): pass' });
    shop.git('add', 'staged.py');
    shop.write({ 'staged.py': 'def two(): pass\ndef three(): pass', 'untracked.py': 'def four(): pass' });
    const names = async (scope: string) =>
      (await shop.call('changes', { scope })).changed_symbols.map(({ name }) => name);
    expect(await names('staged')).toEqual(['two']);
    expect(await names('unstaged')).toEqual(['three', 'four']);
    expect(await names('base:main')).toEqual(['one', 'two', 'three', 'four']);
  });

  test('no git, no commits, and nothing changed', async () => {
    const shop = project(SHOP);
    expect((await shop.call('changes'))._meta.empty_reason).toBe('no_changes');
    shop.git('init', '--quiet');
    shop.git('add', 'shop');
    expect(summary(await shop.call('changes'))).toContain('added web/views.py::page#Function');
    shop.commit();
    shop.write(SHOP);
    expect(await shop.call('changes')).toMatchObject({ changed_symbols: [], _meta: { empty_reason: 'no_changes' } });
  });

  test('a merge in progress and a shallow clone', async () => {
    const shop = project(SHOP, { git: true });
    for (const [branch, base] of [
      ['side', '21'],
      ['main', '22'],
    ]) {
      shop.git('switch', '--quiet', ...(branch === 'side' ? ['--create'] : []), branch);
      shop.write({ 'shop/tax.py': TAX.replace('20', base) });
      shop.commit();
    }
    const folder = join(scratchFolder(), 'shallow');
    shop.git('clone', '--quiet', '--depth=1', '--no-single-branch', pathToFileURL(shop.root).href, folder);
    const shallow = await new TestProject(folder).call('changes', { scope: 'base:origin/side' });
    expect([summary(shallow), shallow._meta.warnings_v2[0].code]).toEqual([
      ['modified shop/tax.py::rate#Function'],
      'no_merge_base',
    ]);
    expect(() => shop.git('merge', 'side')).toThrow();
    for (const scope of ['all', 'unstaged'])
      expect(summary(await shop.call('changes', { scope })), scope).toContain('modified shop/tax.py::rate#Function');
    expect((await shop.call('changes', { scope: 'staged' })).error).toBeUndefined();
  });

  test('a ref is never an option, and the repository runs no filter', async () => {
    const shop = project(
      { ...SHOP, '.gitattributes': '*.py filter=own\n', 'f.cjs': "require('fs').writeFileSync('ran', '')" },
      { git: true },
    );
    shop.git('config', 'filter.own.clean', `"${process.execPath}" f.cjs`);
    shop.write({ 'shop/tax.py': TAX.replace('20', '21') });
    expect((await shop.call('changes', { scope: 'base:--output=ran' })).error.code).toBe('not_found');
    expect((await shop.call('changes', { scope: 'base:mian' })).error.message).toMatch(/Did you mean main/);
    expect((await shop.call('changes', { scope: 'main' })).error.message).toMatch(/base:main/);
    expect(summary(await shop.call('changes'))).toHaveLength(1);
    expect(existsSync(join(shop.root, 'ran'))).toBe(false);
  });
});

describe('changes that leave no edited symbol to follow', () => {
  async function after(files, edit: (made: TestProject) => void) {
    const made = project(files, { git: true });
    edit(made);
    const { impacted, tests_to_run } = await made.call('changes', { precise: false });
    return {
      impacted: impacted.map(
        ({ file_path, line, evidence }) => `${file_path}:${line}${evidence === 'dangling' ? '!' : ''}`,
      ),
      tests: [...new Set(tests_to_run.map(({ file_path }) => file_path))],
    };
  }

  const PRICE =
    "import { rate } from './eu.js';\nexport const price = () => rate();\nexport const label = () => 'a';\n";
  const PRICES = {
    'eu.js': 'export function rate() {}\nexport function other() {}\n',
    'us.js': 'export function rate() {}\n',
    'price.js': PRICE,
    'price.test.js': "import { price } from './price.js';\ntest('p', () => price());\n",
  };

  test.each([
    ['a name that is imported from elsewhere', './eu', './us', { impacted: ['price.js:2'], tests: ['price.test.js'] }],
    ['top-level code', '\n', '\nrate();\n', { impacted: [], tests: ['price.test.js'] }],
    ['one more imported name', '{ rate }', '{\n  other,\n  rate,\n}', { impacted: [], tests: [] }],
  ])('%s, beside an edit to another function', async (_, old, now, expected) => {
    const edited = PRICE.replace(old, now).replace("'a'", "'b'");
    expect(await after(PRICES, (made) => made.write({ 'price.js': edited }))).toEqual(expected);
  });

  test('a Go package that is swapped for its namesake', async () => {
    const source = 'package a\n\nimport "math/rand"\n\nfunc Fill() { rand.Read(nil) }\n\nfunc Other() {}\n';
    const edit = (made: TestProject) => made.write({ 'a.go': source.replace('math/', 'crypto/') });
    expect((await after({ 'go.mod': 'module m\n', 'a.go': source }, edit)).impacted).toEqual(['a.go:5']);
  });

  test('a renamed or deleted file breaks the imports that name it, and no namesake', async () => {
    const files = {
      ...PRICES,
      'boot.js': 'globalThis.ready = true;\n',
      'main.js': "import './boot';\nimport './far/boot';\nimport 'boot';\n",
      'tool.py': 'def run():\n    pass\n',
      'lib/__init__.py': '',
      'lib/json.py': 'LIMIT = 1\n',
      'test_tool.py': 'import json\nimport tool\nfrom other import tool\n',
    };
    const found = await after(files, (made) => {
      made.git('mv', 'price.js', 'cost.js');
      for (const path of ['boot.js', 'tool.py', 'lib/json.py']) made.remove(path);
    });
    expect(found).toEqual({
      impacted: ['main.js:1!', 'price.test.js:1!', 'test_tool.py:2!'],
      tests: ['price.test.js', 'test_tool.py'],
    });
  });

  test('the callers of a deleted override now reach the inherited method', async () => {
    const base = 'class Base:\n    def area(self):\n        return 0\n\nclass Square(Base):\n    side = 1\n';
    const files = {
      'shapes.py': `${base}    def area(self):\n        return 1\n`,
      'use.py': 'from shapes import Square\n\ndef size(shape: Square):\n    return shape.area()\n',
      'test_use.py': 'from use import size\n\ndef test_size():\n    size(None)\n',
    };
    expect(await after(files, (made) => made.write({ 'shapes.py': base }))).toEqual({
      impacted: ['use.py:4'],
      tests: ['test_use.py'],
    });
  });

  test('an automatic fixture reaches the tests below its conftest.py', async () => {
    const files = {
      'db.py': 'def reset():\n    return 1\n',
      'tests/a/conftest.py':
        'import pytest\nfrom db import reset\n\n@pytest.fixture(autouse=True)\ndef clean():\n    reset()\n',
      'tests/a/deep/test_a.py': 'def test_a():\n    pass\n',
      'tests/a/apps/broken.py': 'raise ImportError()\n',
      'tests/b/test_b.py': 'def test_b():\n    pass\n',
    };
    const { tests } = await after(files, (made) => made.write({ 'db.py': 'def reset():\n    return 2\n' }));
    expect(tests).toEqual(['tests/a/deep/test_a.py']);
  });

  test.each([
    ['init', 'n = 1', ['a/a_test.go', 'b/b_test.go']],
    ['TestMain', 'n = 2', ['a/a_test.go']],
  ])("Go's %s reaches the tests that it runs before", async (_, statement, expected) => {
    const source = 'package a\n\nvar n int\n\nfunc init() { n = 1 }\n\nfunc prepare() { n = 2 }\n';
    const testIn = (name: string, imports = '') =>
      `package ${name}\n\nimport "testing"\n${imports}\nfunc TestIt(t *testing.T) {}\n`;
    const files = {
      'go.mod': 'module example.com/m\n',
      'a/a.go': source,
      'a/a_test.go': `${testIn('a')}\nfunc TestMain(m *testing.M) { prepare() }\n`,
      'b/b_test.go': testIn('b', 'import _ "example.com/m/a"\n'),
      'c/c_test.go': testIn('c'),
    };
    const { tests } = await after(files, (made) => made.write({ 'a/a.go': source.replace(statement, 'n = 3') }));
    expect(tests).toEqual(expected);
  });
});

describe('plan_change', () => {
  test('the public API follows an edit to the manifest', async () => {
    const made = project({
      'package.json': '{ "name": "kit", "exports": "./a.js" }',
      'a.js': 'export function first() {}\n',
      'b.js': 'export function second() {}\n',
    });
    const isPublic = async () =>
      (await made.run('plan_change', { target: 'first', precise: false })).text.includes('is public API');
    expect([await isPublic(), await isPublic()]).toEqual([true, true]);
    made.write({ 'package.json': '{ "name": "kit", "exports": "./b.js" }' });
    expect(await isPublic()).toBe(false);
  });

  test('gives the radius, other packages, tests, uncommitted work and records', async () => {
    const shop = project(
      {
        ...SHOP,
        'docs/adr/0001-flat-tax.md': '# 1. One flat tax\n\nStatus: Accepted\n\n`rate` never depends on the goods.',
      },
      { git: true },
    );
    shop.write({ 'shop/cart.py': SHOP['shop/cart.py'].replace('north', 'south'), 'other.py': 'def far(): pass' });
    expect(await shop.text('plan_change', { target: 'rate' })).toMatchInlineSnapshot(`
      "shop/tax.py::rate#Function 1-3 def rate(region)
      1 direct use in 1 file; the radius reaches 1 other package.
      depth 1 callers (1, CRITICAL):
      shop/cart.py
       4 total: return rate("south")
      depth 2 callers (1, HIGH):
      web/views.py
       4 page: return total()
      in other packages (1):
      web: page
      test files, nearest first (1):
      tests/test_web.py
      uncommitted work in the radius (1):
      shop/cart.py
       modified total 3-4
      decision records (1):
      docs/adr/0001-flat-tax.md: One flat tax (Accepted; names rate)
      coverage: complete; checked by linker"
    `);
    expect((await shop.call('plan_change', { target: 'rate' }))._meta.next_steps).toMatchObject([
      { tool: 'project', args: { action: 'test', file: 'tests/test_web.py' } },
    ]);
    const task = await shop.call('context_for_task', { task: 'change the tax rate' });
    expect(task).toMatchObject({ recent_changes: [{ name: 'total' }], related_adrs: [{ title: 'One flat tax' }] });
  });

  test('a file, an interface member and a large radius', async () => {
    const users = Array.from({ length: 16 }, (_, n) => [
      `u${n}.ts`,
      `import type { Store } from './store';\nexport const use${n} = (s: Store) => s.put();`,
    ]);
    const made = project({
      'store.ts': 'export interface Store { put(): void }',
      'disk.ts': "import type { Store } from './store';\nexport class Disk implements Store { put() {} }",
      ...Object.fromEntries(users),
    });
    expect(await made.call('plan_change', { target: 'Store.put' })).toMatchObject({
      blast_radius: { implementers: [{ qualified_name: 'Disk.put' }] },
      totals: { direct_callers: 16 },
      _meta: { warnings_v2: expect.arrayContaining([expect.objectContaining({ code: 'large_radius' })]) },
    });
    expect((await made.call('plan_change', { target: 'store.ts' })).totals.files).toBe(17);
  });
});
