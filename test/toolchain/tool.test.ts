import { chmodSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { PassThrough } from 'node:stream';
import { describe, expect, test } from 'vitest';
import { packageRoot } from '../../src/model/assets.ts';
import { Capture } from '../../src/toolchain/run/capture.ts';
import { newLogPath } from '../../src/toolchain/run/logs.ts';
import { project as projectTool } from '../../src/tools/project.ts';
import { execute } from '../../src/tools/runtime/execute.ts';
import { scratchFolder } from '../support/files.ts';
import { type ProjectOptions, project } from '../support/project.ts';
import { expectEnded, isAlive } from './liveness.ts';
import { json } from './planning.ts';

/** A project whose commands are small Node programs. */
function scripted(programs: Record<string, string>, options?: ProjectOptions) {
  const commands = Object.fromEntries(Object.keys(programs).map((name) => [name, [process.execPath, `${name}.cjs`]]));
  const files = Object.entries(programs).map(([name, text]) => [`${name}.cjs`, text]);
  return project({ 'sextant.json': json({ commands }), ...Object.fromEntries(files) }, options);
}

const steady = (text: string) => text.replace(/[\d.]+ s\)/g, '1 s)').replace(/^Log: .*/gm, 'Log: …');

describe('results', () => {
  function vitestProject() {
    const shop = project(`
      //- package.json
      { "scripts": { "test": "vitest run" }, "devDependencies": { "vitest": "*" } }
      //- src/cart.ts
      export class Cart {
        total(): number {
          throw new Error('no prices');
        }
      }
      //- src/cart.test.ts
      import { test } from 'vitest';
      import { Cart } from './cart.ts';
      test('opens', () => {});
      test('totals', () => { new Cart().total(); });
    `);
    symlinkSync(join(packageRoot(), 'node_modules'), join(shop.root, 'node_modules'), 'junction');
    return shop;
  }

  test('a failure has its place, message and symbol, and a pass is one line', async () => {
    const shop = vitestProject();
    const { json: result, text, failed } = await shop.run('project', { action: 'test' });
    expect(failed).toBe(true);
    expect(result.failures).toEqual([
      {
        name: 'totals',
        file_path: 'src/cart.ts',
        line: 3,
        message: 'Error: no prices',
        symbol: 'src/cart.ts::Cart.total#Method',
      },
    ]);
    expect(steady(text).split('\n').slice(0, -1)).toEqual([
      'failed: 1 failed, 1 passed (npm run test, 1 s)',
      'src/cart.ts:3 totals in Cart.total: Error: no prices',
      'Log: …',
    ]);
    const [{ log_path }] = result.runs;
    expect(log_path.startsWith(shop.engine.home.path)).toBe(true);
    expect(readFileSync(log_path, 'utf8')).toContain('FAIL  src/cart.test.ts > totals');
    expect(steady(await shop.text('project', { action: 'test', filter: 'opens' }))).toBe(
      'passed: 1 passed, 1 skipped (npm run test -- -t opens, 1 s)',
    );
  });

  test("a failure's next step carries its message and frames", async () => {
    const connection = { offered: new Set(['investigate_failure']) };
    const shop = scripted({ test: "function load() {\n  throw new Error('no cart');\n}\nload();" }, { connection });
    const [step] = (await shop.call('project', { action: 'test' }))._meta.next_steps;
    expect(step.tool).toBe('investigate_failure');
    expect(step.args.error_text).toMatch(/^Error: no cart\n +at test.cjs:2\n +at test.cjs:4$/);
  });

  test('check runs every part, and is no pass without tests', async () => {
    const none = "console.log('No tests found, exiting with code 0')";
    const shop = scripted({
      typecheck: '',
      lint: "console.log('lint.cjs:1:1: error: bad'); process.exit(1)",
      test: none,
    });
    const result = await shop.call('project', { action: 'check' });
    expect(result.runs.map(({ task, status }) => `${task} ${status}`)).toEqual([
      'lint failed',
      'typecheck passed',
      'test no_tests',
    ]);
    shop.write({ 'lint.cjs': '' });
    expect((await shop.call('project', { action: 'check' })).status).toBe('no_tests');
  });

  test('many failures are cut to the budget, with true totals', async () => {
    const shop = scripted({
      lint: 'for (let n = 1; n <= 900; n++) console.log(`lint.cjs:${n}:1: error: bad`); process.exitCode = 1',
    });
    const result = await shop.call('project', { action: 'lint' });
    expect(result.totals.failures).toBe(900);
    expect(result.failures.length).toBeLessThan(900);
    expect(result._meta.tokens_used).toBeLessThanOrEqual(2_000);
  });

  test('detect says which file told it', async () => {
    const shop = project({
      'package.json': json({ scripts: { test: 'vitest', dev: 'vite' } }),
      'bun.lock': '',
      'biome.json': '{}',
    });
    expect((await shop.text('project', { action: 'detect' })).split('\n')).toEqual([
      'Toolchain: bun, vitest, biome',
      'test: bun run test',
      'lint: bun x --no-install biome lint .',
      'format: bun x --no-install biome format .',
      '.: bun (bun.lock); vitest (package.json); biome (biome.json)',
      '  scripts: test, dev',
    ]);
  });

  test('a dry run is planned whatever is installed', async () => {
    const result = await project({ 'build.zig': '' }).call('project', { action: 'test', dry_run: true });
    expect(result).toMatchObject({
      status: 'planned',
      runs: [{ toolchain: 'zig', command: ['zig', 'build', 'test'], cwd: '.', log_path: null }],
    });
  });

  test("Gradle's custom task can pass where the default one finds nothing", async (context) => {
    if (process.platform === 'win32') context.skip();
    const output = readFileSync(new URL('outputs/gradle-none.txt', import.meta.url), 'utf8');
    const shop = project({
      'build.gradle': "tasks.register('slowTest', Test) {}",
      'build/test-results/slowTest/TEST-Old.xml': '<testsuite><testcase name="old"/></testsuite>',
      gradlew: `#!/usr/bin/env node
        console.log(${json(output)});
        if (process.argv.includes('CartIT')) require('fs').writeFileSync('build/test-results/slowTest/TEST-CartIT.xml', '<testsuite><testcase name="a"/></testsuite>');
        process.exitCode = 1;`,
    });
    expect((await shop.call('project', { action: 'test' })).runs[0].fix).toBe('chmod +x ./gradlew');
    chmodSync(join(shop.root, 'gradlew'), 0o755);
    expect((await shop.call('project', { action: 'test', filter: 'Absent' })).status).toBe('no_tests');
    expect(await shop.call('project', { action: 'test', filter: 'CartIT' })).toMatchObject({
      status: 'passed',
      counts: { passed: 1 },
    });
  });
});

describe('chosen tests', () => {
  const files = `
    //- package.json
    { "type": "module", "scripts": { "test": "node --test" } }
    //- cart.js
    export function add(a, b) { return a + b; }
    //- cart.test.js
    import { test } from 'node:test';
    import { add } from './cart.js';
    test('adds', () => { if (add(1, 2) !== 3) throw new Error('wrong sum'); });
    //- tax.test.js
    import { test } from 'node:test';
    test('rates', () => {});
  `;

  test('affected runs only what the changes reach, and names what it cannot trace', async () => {
    const shop = project(files, { git: true });
    const affected = () => shop.call('project', { action: 'test', affected: true });
    expect(await affected()).toMatchObject({
      status: 'no_tests',
      runs: [],
      notes: ['No uncommitted change reaches a test.'],
    });
    shop.write({ 'cart.js': shop.read('cart.js').replace('a + b', 'a - b'), 'rates.csv': '1' });
    expect(await affected()).toMatchObject({
      status: 'failed',
      runs: [{ command: ['npm', 'run', 'test', '--', 'cart.test.js'] }],
      counts: { passed: 0, failed: 1 },
      notes: [expect.stringContaining('rates.csv')],
    });
  });

  test('files go into one command', async () => {
    const result = await project(files).call('project', {
      action: 'test',
      files: ['cart.test.js', 'tax.test.js'],
      dry_run: true,
    });
    expect(result.runs).toMatchObject([{ command: ['npm', 'run', 'test', '--', 'cart.test.js', 'tax.test.js'] }]);
  });

  test('they are refused where they would be ignored', async () => {
    const shop = project(files);
    expect(await shop.text('project', { action: 'test', affected: true })).toContain('affected needs git');
    expect(await shop.text('project', { action: 'lint', fix: true, files: ['cart.js'] })).toContain(
      'go with test or check',
    );
  });

  test('a check that has no test to run is no pass', async () => {
    expect((await scripted({ lint: '' }).call('project', { action: 'check' })).status).toBe('no_tests');
  });
});

describe('bad input', () => {
  test('what is not installed is missing_tool, with its fix', async () => {
    const runWith = async (test: string, name: string) => {
      const shop = project({
        'package.json': json({ scripts: { test }, devDependencies: { [name]: '1' } }),
        'a.cjs': `require('${name}')`,
      });
      const { status, runs, failures } = await shop.call('project', { action: 'test' });
      return [status, runs[0].missing, runs[0].fix, failures];
    };
    expect(await runWith('jest', 'jest')).toEqual(['missing_tool', 'jest', 'npm install', []]);
    expect(await runWith('shop-runner', '@shop/cli')).toEqual(['missing_tool', 'shop-runner', 'npm install', []]);
    expect(await runWith('node a.cjs', 'shop-kit')).toEqual(['missing_tool', 'shop-kit', 'npm install', []]);
    const absent = project({ 'sextant.json': json({ commands: { test: 'shop-runner' } }) });
    expect(await absent.text('project', { action: 'test' })).toContain(
      'shop-runner is missing. Install it and put it on PATH.',
    );
  });

  test('paths must exist inside the project', async () => {
    const shop = scripted({ test: '' });
    const codeFor = async (args: object) => (await shop.call('project', { action: 'test', ...args })).error.code;
    expect(await codeFor({ file: '../other' })).toBe('outside_project');
    expect(await codeFor({ file: 'absent.js' })).toBe('not_found');
    expect(await codeFor({ cwd: 'test.cjs' })).toBe('not_found');
  });

  test('a project with no test command has no tests', async () => {
    expect(await project({ 'README.md': '' }).call('project', { action: 'test' })).toMatchObject({
      status: 'no_tests',
      runs: [],
    });
  });

  test('the command line exits with 1 for a failed run', () => {
    const shop = scripted({ test: '', build: 'process.exit(3)' });
    expect([shop.cli(['project', 'test']).status, shop.cli(['project', 'build']).status]).toEqual([0, 1]);
  });
});

describe('the runner', () => {
  /** Starts a child, records both ids, and stays up. */
  const LINGERS = `
    const child = require('node:child_process').spawn(process.execPath, ['-e', 'setTimeout(() => {}, 100000)']);
    require('node:fs').writeFileSync('ids', JSON.stringify([process.pid, child.pid]));
    console.log('listening on port 0');`;
  const idsIn = (shop): number[] => JSON.parse(shop.read('ids'));

  test('a prompt gets no input', async () => {
    const shop = scripted({ build: "require('node:fs').readFileSync(0)" });
    expect((await shop.call('project', { action: 'build' })).status).toBe('passed');
  });

  test('the time limit ends the tree, and what follows is not started', async () => {
    const shop = scripted({ lint: LINGERS, test: '' });
    const result = await shop.call('project', { action: 'check', timeout_ms: 5_000 });
    expect(result.status).toBe('timeout');
    expect(result.runs).toMatchObject([{ output: ['listening on port 0'] }, { status: 'timeout', log_path: null }]);
    await expectEnded(idsIn(shop));
  });

  test('progress is reported, and cancellation ends the tree', async () => {
    const shop = scripted({ test: LINGERS });
    const cancel = new AbortController();
    const onProgress = (message: string) => message.endsWith('listening on port 0') && cancel.abort();
    const outcome = await execute(
      shop.engine,
      shop.connection,
      projectTool,
      { action: 'test' },
      { signal: cancel.signal, onProgress },
    );
    expect(outcome.error?.code).toBe('cancelled');
    await expectEnded(idsIn(shop));
  });

  test('the command line stops a dev server after its first output', async () => {
    const shop = scripted({ dev: LINGERS });
    const { stdout, status } = shop.cli(['project', 'run', 'dev']);
    expect(stdout).toMatch(/^stopped: it kept running, and has been stopped .*\n {2}\| listening on port 0\n/);
    expect(status).toBe(0);
    await expectEnded(idsIn(shop));
  });

  test('a server leaves it up, until it is run again or stopped', async () => {
    const shop = scripted({ dev: LINGERS }, { connection: { patienceMs: 60_000 } });
    const start = () => shop.call('project', { action: 'run', script: 'dev', timeout_ms: 60_000 });
    expect(await start()).toMatchObject({ status: 'running', runs: [{ output: ['listening on port 0'] }] });
    const first = idsIn(shop);
    expect(first.map(isAlive)).toEqual([true, true]);
    await start();
    await expectEnded(first);
    expect((await shop.call('project', { action: 'stop' })).status).toBe('stopped');
    await expectEnded(idsIn(shop));
  });

  test('four scripts are left up, and a fifth stops the oldest', async () => {
    const names = ['dev-1', 'dev-2', 'dev-3', 'dev-4', 'dev-5'];
    const shop = scripted(Object.fromEntries(names.map((name) => [name, LINGERS])), {
      connection: { patienceMs: 60_000 },
    });
    const started: number[][] = [];
    for (const script of names) {
      expect(started.flat().every(isAlive)).toBe(true);
      await shop.call('project', { action: 'run', script, timeout_ms: 60_000 });
      started.push(idsIn(shop));
    }
    await expectEnded(started[0]);
    expect(started.slice(1).flat().every(isAlive)).toBe(true);
    await shop.call('project', { action: 'stop' });
  });

  test('a flood keeps its start and its end', async () => {
    const path = join(scratchFolder(), 'log');
    const capture = new Capture(path, undefined, { head: 1_000, tail: 1_000 });
    const stream = new PassThrough();
    capture.listen(stream);
    for (let n = 0; n < 10_000; n++) stream.write(`50%\r\x1b[31mline ${n}\x1b[0m\r\n`);
    await new Promise((resolve) => stream.on('end', resolve).end('x'.repeat(100_000)));
    capture.close();
    const log = readFileSync(path, 'utf8');
    expect(log).toMatch(/^line 0\n[^[]*\[\d+ lines left out\]\n[^[]*line 9999\nx{16000}\n$/);
    expect(capture.lines.length + capture.dropped).toBe(10_001);
  });

  test('old logs are removed', () => {
    const state = scratchFolder(Object.fromEntries(Array.from({ length: 80 }, (_, n) => [`logs/0${100 + n}.log`, ''])));
    const path = newLogPath(state, 'test', [join(state, 'logs/0100.log')]);
    writeFileSync(path, '');
    const kept = readdirSync(dirname(path)).sort();
    expect([kept.length, ...kept.slice(0, 2)]).toEqual([51, '0100.log', '0131.log']);
  });
});

test('file may name one test, as pytest prints it', async () => {
  const shop = project({ 'pytest.ini': '', 'test_a.py': '' });
  const { runs } = await shop.call('project', { action: 'test', file: 'test_a.py::Cart::test_adds', dry_run: true });
  expect(runs[0].command.slice(-3)).toEqual(['-k', 'Cart and test_adds', 'test_a.py']);
});

test('check says which parts it has no command for', async () => {
  const { notes } = await scripted({ test: '', lint: '' }).call('project', { action: 'check', dry_run: true });
  expect(notes).toEqual(['No typecheck command was found, so that part was not checked.']);
});
