// Each toolchain really runs a project whose test fails, and then the same project once it is mended.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { describe, expect, test } from 'vitest';
import { needs } from '../support/programs.ts';
import { project, type TestProject } from '../support/project.ts';
import { json } from './planning.ts';

const places = ({ failures }) => failures.map(({ file_path, line }) => `${file_path}:${line}`);

/** `source` computes `a - b` where it should add. */
async function failsThenPasses(shop: TestProject, source: string, place: string, args = {}) {
  const failed = await shop.call('project', { action: 'test', ...args });
  expect([failed.status, places(failed)], json(failed)).toEqual(['failed', [place]]);
  shop.write({ [source]: shop.read(source).replace('a - b', 'a + b') });
  const passed = await shop.call('project', { action: 'test' });
  expect([passed.status, passed.failures], json(passed)).toEqual(['passed', []]);
  return { failed, passed };
}

const statusWith = async (shop: TestProject, args: object) =>
  (await shop.call('project', { action: 'test', ...args })).status;

describe('JavaScript', () => {
  /** Every character here would mean something to a shell. */
  const ODD_NAME = `it's "a"; echo x > made & \`echo y\``;
  const sources = (runner: string) => ({
    'cart.js': 'exports.add = (a, b) => a - b;\n',
    'test/cart.test.js': `const { test } = require('${runner}');
      test(${json(ODD_NAME)}, () => {});
      test('adds', () => {
        require('node:assert').equal(require('../cart.js').add(1, 2), 3);
      });`,
  });

  test.for([
    ['npm', 'package-lock.json', 'node'],
    ['pnpm', 'pnpm-lock.yaml', 'node'],
    ['yarn', 'yarn.lock', 'node'],
    ['bun', 'bunfig.toml', 'bun'],
  ])('%s', async ([manager, sign, runtime], context) => {
    if (manager !== 'npm') needs(context, manager);
    const scripts = { test: runtime === 'bun' ? 'bun test' : 'node --test' };
    const shop = project({ 'package.json': json({ scripts }), [sign]: '', ...sources(`${runtime}:test`) });
    const filtered = await shop.call('project', { action: 'test', filter: ODD_NAME });
    expect([filtered.status, filtered.counts.passed, filtered.runs[0].toolchain]).toEqual(['passed', 1, manager]);
    expect(() => shop.read('made')).toThrow('ENOENT');
    const { passed } = await failsThenPasses(shop, 'cart.js', 'test/cart.test.js:4');
    expect(passed.counts).toEqual({ passed: 2, failed: 0, skipped: 0 });
    expect(await statusWith(shop, { filter: 'nothing has this name' })).toBe('no_tests');
  });

  test('Node counts a file with no tests as a pass, which it is not', async () => {
    const shop = project({
      'package.json': json({ scripts: { test: 'node --test' } }),
      'a.test.js': "require('node:test');",
    });
    expect(await statusWith(shop, {})).toBe('no_tests');
    shop.write({ 'a.test.js': "require('node:assert').ok(true);" });
    expect(await statusWith(shop, {})).toBe('passed');
  });

  test('a pnpm that a script starts does not download the version that the manifest names', async (context) => {
    needs(context, 'pnpm');
    const asked: unknown[] = [];
    const registry = createServer((request, response) => {
      asked.push(request.url);
      response.writeHead(404).end();
    }).listen(0, '127.0.0.1');
    context.onTestFinished(() => void registry.close());
    await once(registry, 'listening');
    const scripts = { test: 'pnpm run unit', unit: 'node --test' };
    const shop = project({
      'package.json': json({ packageManager: 'pnpm@10.0.0', scripts }),
      '.npmrc': `registry=http://127.0.0.1:${(registry.address() as AddressInfo).port}/\n`,
      'a.test.js': "require('node:test')('a', () => {});",
    });
    expect([await statusWith(shop, {}), asked]).toEqual(['passed', []]);
  });

  test('tests that fail in one way are told once, after every other fault', async () => {
    const shop = project({
      'package.json': json({ scripts: { test: 'node --test' } }),
      'a.test.js': `const test = require('node:test');
        for (let n = 0; n < 80; n++) test('case ' + n, () => { throw new Error('same'); });
        test('last', () => { throw new Error('different'); });`,
    });
    const { text } = await shop.run('project', { action: 'test', max_tokens: 400 });
    expect(text).toMatch(/:2 case 0: .*same\n {2}The same in 79 more tests: case 1, .*\na.test.js:3 last: .*different/);
  });

  test('one throw in the code under test is told once, whatever numbers it prints', async () => {
    const shop = project({
      'package.json': json({ scripts: { test: 'node --test' } }),
      'row.js': "exports.row = (n) => { throw new Error('no row ' + n); };",
      'a.test.js': "for (const n of [1, 2]) require('node:test')('case ' + n, () => require('./row.js').row(n));",
    });
    expect(await shop.text('project', { action: 'test' })).toMatch(/no row 1\n {2}The same in 1 more test: case 2/);
  });

  test('a pnpm workspace whose members have files of the same name', async (context) => {
    needs(context, 'pnpm');
    const member = (name: string) =>
      Object.entries({ 'package.json': json({ name, scripts: { test: 'node --test' } }), ...sources('node:test') }).map(
        ([path, text]) => [`packages/${name}/${path}`, text],
      );
    const shop = project({
      'package.json': json({ scripts: { test: 'pnpm -r --no-bail test' } }),
      'pnpm-workspace.yaml': 'packages: [packages/*]',
      ...Object.fromEntries([...member('a'), ...member('b')]),
    });
    const result = await shop.call('project', { action: 'test' });
    expect(places(result).sort()).toEqual(['packages/a/test/cart.test.js:4', 'packages/b/test/cart.test.js:4']);
    expect(result.counts).toEqual({ passed: 2, failed: 2, skipped: 0 });
  });
});

describe('Python', () => {
  const sources = {
    'cart.py': 'def add(a, b):\n    return a - b\n',
    'test_cart.py': 'from cart import add\n\ndef test_adds():\n    assert add(1, 2) == 3\n',
  };

  test('pytest', async (context) => {
    needs(context, 'python3', ['-m', 'pytest', '--version']);
    const shop = project({ 'pytest.ini': '', ...sources });
    const { failed } = await failsThenPasses(shop, 'cart.py', 'test_cart.py:4');
    expect(failed.failures[0]).toMatchObject({ name: 'test_adds', message: expect.stringContaining('assert -1 == 3') });
    expect(await statusWith(shop, { filter: 'absent' })).toBe('no_tests');
  });

  test('a dependency that is missing behind a Makefile is no failed test', async (context) => {
    needs(context, 'python3', ['-m', 'pytest', '--version']);
    needs(context, 'make');
    const shop = project({
      Makefile: 'test:\n\tpython3 -m pytest\n',
      'requirements.txt': 'pytest\nshop-kit\n',
      'test_a.py': 'import shop_kit\n',
    });
    const { runs } = await shop.call('project', { action: 'test' });
    expect(runs).toMatchObject([
      { command: ['make', 'test'], status: 'missing_tool', fix: 'python3 -m pip install -r requirements.txt' },
    ]);
  });

  test('uv, with pytest only in an extra', async (context) => {
    needs(context, 'uv');
    const manifest = '[project]\nname = "shop"\nversion = "1"\noptional-dependencies.dev = ["pytest"]\n[tool.uv]\n';
    const shop = project({ 'pyproject.toml': manifest, ...sources });
    const fresh = await shop.call('project', { action: 'test' });
    expect(fresh).toMatchObject({ status: 'missing_tool', failures: [], runs: [{ fix: 'uv sync --extra dev' }] });
    expect(() => shop.read('.venv/pyvenv.cfg')).toThrow('ENOENT');
    await failsThenPasses(shop, 'cart.py', 'test_cart.py:4', fresh._meta.next_steps[0].args);
  });
});

test('go, in a workspace with no module of its own', async (context) => {
  needs(context, 'go', ['version']);
  const shop = project(`
    //- go.work
    go 1.21
    use (
      ./cart
      ./tax
    )
    //- cart/go.mod
    module example.com/cart
    //- cart/sum/sum.go
    package sum
    func Add(a, b int) int { return a - b }
    //- cart/sum/sum_test.go
    package sum
    import "testing"
    func TestAdd(t *testing.T) {
      t.Log("starting")
      if Add(1, 2) != 3 { t.Error("wrong sum") }
      t.Log("done")
    }
    //- tax/go.mod
    module example.com/tax
    //- tax/sum_test.go
    package tax
    import "testing"
    func TestRate(t *testing.T) { return; t.Log() }
  `);
  const { passed } = await failsThenPasses(shop, 'cart/sum/sum.go', 'cart/sum/sum_test.go:5');
  expect([passed.counts.passed, passed.runs.map(({ cwd }) => cwd)]).toEqual([2, ['cart', 'tax']]);
  expect(await statusWith(shop, { filter: 'Absent' })).toBe('no_tests');
  expect(places(await shop.call('project', { action: 'lint' }))).toEqual(['tax/sum_test.go:3']);
  expect(places(await shop.call('project', { action: 'format', cwd: 'tax' }))).toEqual(['tax/sum_test.go:null']);
  expect(await statusWith(shop, { action: 'format', fix: true })).toBe('passed');
  expect(await statusWith(shop, { action: 'format' })).toBe('passed');
});

test('cargo', async (context) => {
  needs(context, 'cargo');
  const shop = project(`
    //- Cargo.toml
    [workspace]
    members = ["cart"]
    //- cart/Cargo.toml
    package = { name = "cart", version = "0.1.0" }
    lib.doctest = false
    //- cart/src/lib.rs
    pub fn add(a: i32, b: i32) -> i32 { a - b }
    #[test]
    fn adds() {
        assert_eq!(add(1, 2), 3);
    }
  `);
  await failsThenPasses(shop, 'cart/src/lib.rs', 'cart/src/lib.rs:4', { cwd: 'cart' });
  expect(await statusWith(shop, { filter: 'absent' })).toBe('no_tests');
  shop.write({ 'cart/Cargo.toml': `${shop.read('cart/Cargo.toml')}dependencies.itoa = "=999.0.0"\n` });
  expect((await shop.call('project', { action: 'test' })).runs).toMatchObject([
    { status: 'missing_tool', fix: 'cargo fetch' },
  ]);
});

test('Maven', { timeout: 300_000 }, async (context) => {
  needs(context, 'mvn');
  const shop = project(`
    //- pom.xml
    <project>
      <modelVersion>4.0.0</modelVersion><groupId>shop</groupId><artifactId>shop</artifactId><version>1</version>
      <properties><maven.compiler.source>8</maven.compiler.source><maven.compiler.target>8</maven.compiler.target></properties>
      <dependencies>
        <dependency><groupId>junit</groupId><artifactId>junit</artifactId><version>4.13.2</version></dependency>
      </dependencies>
    </project>
    //- src/main/java/shop/Cart.java
    package shop;
    class Cart { static int add(int a, int b) { return a - b; } }
    //- src/test/java/shop/CartTest.java
    package shop;
    public class CartTest {
      @org.junit.Test public void adds() {
        org.junit.Assert.assertEquals(3, Cart.add(1, 2));
      }
    }
  `);
  await failsThenPasses(shop, 'src/main/java/shop/Cart.java', 'src/test/java/shop/CartTest.java:4', { download: true });
  // The report of the pass is still on disk.
  expect(await statusWith(shop, { filter: 'AbsentTest' })).toBe('no_tests');
});

describe('C', () => {
  const source =
    '#include <assert.h>\nint add(int a, int b) { return a - b; }\nint main(void) {\n  assert(add(1, 2) == 3);\n}\n';

  test('CMake', async (context) => {
    needs(context, 'cmake');
    const lists =
      'cmake_minimum_required(VERSION 3.20)\nproject(shop C)\nenable_testing()\nadd_executable(cart cart.c)\nadd_test(NAME adds COMMAND cart)\n';
    const shop = project({ 'CMakeLists.txt': lists, 'cart.c': source }, { git: true });
    await failsThenPasses(shop, 'cart.c', 'cart.c:4');
    expect(await statusWith(shop, { filter: 'absent' })).toBe('no_tests');
    expect(shop.git('status', '--short')).toBe(' M cart.c\n');
    shop.write({ 'cart.c': source.replace('a - b', 'absent') });
    expect(places(await shop.call('project', { action: 'test' }))).toEqual(['cart.c:2']);
  });

  test('Make', async (context) => {
    needs(context, 'make');
    needs(context, 'cc');
    const shop = project({ Makefile: 'test:\n\tcc -o cart cart.c\n\t./cart\n', 'cart.c': source });
    await failsThenPasses(shop, 'cart.c', 'cart.c:4');
  });
});
