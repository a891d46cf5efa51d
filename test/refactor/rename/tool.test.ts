import { describe, expect, test } from 'vitest';
import { commandOf, Roster } from '../../../src/compiler/roster.ts';
import { readUserConfig } from '../../../src/workspace/user-config.ts';
import { expectRefusal, expectRename, projectFor, sideOf } from './renames.ts';

const SERVED = 'with its server';

test('the verdict says what was done and checked, and lists what still has the old name', async (context) => {
  const files = `
    //- a.ts
    export class «Ledger|AccountBook» {
      // A Ledger never forgets.
      kind = 'Ledger';
    }
    //- b.ts
    import { «Ledger|AccountBook» } from './a';
    export const kept = new «Ledger|AccountBook»();
    export const other = (Ledger: number) => Ledger;
    //- app.yaml
    use: Ledger
    //- notes.txt
    See Ledger.`;
  const made = projectFor(context, SERVED, files);
  const preview = await made.call('rename_symbol', { symbol: 'Ledger', new_name: 'AccountBook', dryRun: true });
  expect([preview.status, made.read('a.ts')]).toEqual(['preview', sideOf(files, 1)['a.ts']]);
  const { summary, remaining } = await expectRename(made, files, { symbol: 'Ledger', newName: 'AccountBook' });
  expect(summary).toMatch(
    /^Renamed Ledger to AccountBook: 3 edits in 2 files\. No references to the old name remain\. No new type errors/,
  );
  expect(remaining.map(({ file_path, line }) => `${file_path}:${line}`).sort()).toEqual([
    'a.ts:2',
    'a.ts:3',
    'app.yaml:1',
    'notes.txt:1',
  ]);
  expect(remaining[0]).toMatchObject({ id: 'a.ts::AccountBook.kind#Field', evidence: 'string' });
});

test("a shared name's mentions are cut to those near the edit and a few others, with a step to the rest", async (context) => {
  const made = projectFor(context, SERVED, '//- other.ts\nexport function get() {}');
  made.write({ 'a.md': 'You get it.\n'.repeat(30), 'z.ts': '// Call get first.\nexport function get() {}\n' });
  const args = { symbol: 'z.ts::get', newName: 'read', dry_run: true };
  const { remaining, _meta } = await made.call('rename_symbol', args);
  expect(remaining.map(({ file_path }) => file_path)).toEqual(['z.ts', ...Array(10).fill('a.md')]);
  expect(_meta.warnings_v2).toMatchObject([{ code: 'mentions_left_out', data: { shown: 11, total: 31 } }]);
  expect((await made.call(_meta.next_steps[0].tool, _meta.next_steps[0].args)).total).toBeGreaterThan(30);
  expect((await made.call('rename_symbol', { ...args, max_tokens: 2_000 })).remaining).toHaveLength(31);
});

describe('a site that nothing can settle', () => {
  const files =
    '//- a.py\nclass Cart:\n    def «total|price»(self): pass\nCart().«total|price»()\ndef show(thing):\n    thing.total()';
  const args = { symbol: 'Cart.total', newName: 'price' };

  test('is left alone, and makes the result partial', { timeout: 120_000 }, async (context) => {
    const result = await expectRename(projectFor(context, SERVED, files), files, args, 'partial');
    expect(result).toMatchObject({
      manual_steps: [expect.stringContaining('a.py:5')],
      remaining: [{ line: 5, evidence: 'unproven' }],
    });
    expect(result.summary).not.toContain('No references');
  });

  test('is a refusal when there is no server', async (context) => {
    await expectRefusal(projectFor(context, 'without a server', files), files, args, 'unproven', /a.py:5: thing.total/);
  });
});

test('a base class that is not installed makes the result partial', { timeout: 120_000 }, async (context) => {
  const files = '//- a.py\nfrom absent_package import View\nclass Page(View):\n    def «get|show»(self): pass';
  const result = await expectRename(
    projectFor(context, SERVED, files),
    files,
    { symbol: 'Page.get', newName: 'show' },
    'partial',
  );
  expect(result.manual_steps).toEqual([expect.stringContaining('View (a.py:2)')]);
});

test('a bad name, an ambiguous symbol and a file are refused', async (context) => {
  const files = '//- a.py\ndef load(): pass\ndef save(): pass\n//- b.py\ndef save(): pass';
  const made = projectFor(context, 'without a server', files);
  for (const newName of ['1st', 'two words', 'class', 'a.b', 'x():\n  pass\ndef y'])
    await expectRefusal(made, files, { symbol: 'load', newName }, 'invalid_name');
  await expectRefusal(made, files, { symbol: 'load', newName: 'load' }, 'no_change');
  await expectRefusal(made, files, { symbol: 'load', newName: 'save' }, 'conflict', /would clash/);
  await expectRefusal(made, files, { symbol: 'save', newName: 'keep' }, 'ambiguous');
  await expectRefusal(made, files, { symbol: 'b.py', newName: 'c' }, 'not_a_symbol', /move_file/);
  expect((await made.call('rename_symbol', { symbol: 'laod', newName: 'read' })).error.code).toBe('not_found');
  expect(made.cli(['rename-symbol', 'save', 'keep', '--file', 'b.py']).stdout).toMatch(
    /^Renamed save to keep: 1 edit in 1 file/,
  );
});

test('a bare name may match several members of one family', async (context) => {
  const files =
    '//- a.ts\ninterface Shape { «area|size»(): number }\nexport class Dot implements Shape { «area|size»() { return 0; } }';
  const { summary } = await expectRename(projectFor(context, SERVED, files), files, {
    symbol: 'area',
    newName: 'size',
  });
  expect(summary).toContain('That includes Shape.area.');
});

test('a monorepo with nothing installed is renamed across its packages', async (context) => {
  const files = `
    //- package.json
    { "workspaces": ["packages/*"] }
    //- packages/core/package.json
    { "name": "@shop/core", "main": "src/index.ts" }
    //- packages/core/tsconfig.json
    {}
    //- packages/core/src/index.ts
    export class Cart { «total|price»() { return 1; } }
    //- packages/web/package.json
    { "name": "@shop/web", "dependencies": { "@shop/core": "*" } }
    //- packages/web/tsconfig.json
    {}
    //- packages/web/page.ts
    import { Cart } from '@shop/core';
    export const sum = new Cart().«total|price»();`;
  await expectRename(projectFor(context, SERVED, files), files, { symbol: 'total', newName: 'price' });
});

describe('a local', () => {
  const files = `
    //- a.ts
    export function first(step: number) {
      const «count|size» = step + 1;
      return { «count|count: size», twice: [1].map((each) => each * «count|size») };
    }
    export function second() {
      const count = 2;
      return count;
    }`;

  test.for([
    { symbol: 'a.ts:2' },
    { symbol: 'a.ts:2:9' },
    { symbol: 'first.count' },
    { symbol: 'count', file: 'a.ts:2' },
  ])('is named by %o', async (args, context) => {
    await expectRename(projectFor(context, SERVED, files), files, { ...args, newName: 'size' });
  });

  test('is refused if it is not unique, or if another would capture it', async (context) => {
    const made = projectFor(context, SERVED, files);
    const { details } = await expectRefusal(
      made,
      files,
      { symbol: 'count', file: 'a.ts', newName: 'size' },
      'ambiguous',
    );
    expect(details.candidates).toEqual(['a.ts:2:9', 'a.ts:6:9']);
    await expectRefusal(made, files, { symbol: 'first.count', newName: 'each' }, 'conflict');
  });

  test('takes its keyword arguments in other files with it', { timeout: 120_000 }, async (context) => {
    const files =
      '//- a.py\ndef load(«path|source»):\n    return «path|source»\n//- b.py\nfrom a import load\nload(«path|source»=1)';
    await expectRename(projectFor(context, SERVED, files), files, { symbol: 'path', file: 'a.py', newName: 'source' });
  });
});

describe("a language that only the user's server knows", { timeout: 600_000 }, () => {
  const files =
    '//- main.m\n// Gives twice as much.\nstatic int «twice|doubled»(int a) { return 2 * a; }\nint main(void) { return «twice|doubled»(1); }';
  const args = { symbol: 'twice', newName: 'doubled' };

  test('is found by a text search', async (context) => {
    const probe = projectFor(context, SERVED, '//- a.c\n');
    const server = new Roster(readUserConfig(probe.engine.home.path, probe.root)).serverFor('a.c');
    const objc = { command: commandOf(server, probe.root), extensions: ['.m'], language_id: 'objective-c' };
    await expectRename(projectFor(context, SERVED, files, { objc }), files, args);
  });

  test('is refused with no server, naming the setting', async (context) => {
    const ruby = '//- a.rb\ndef twice(a)\n  2 * a\nend';
    await expectRefusal(projectFor(context, SERVED, ruby), ruby, args, 'no_language_server', /language_servers/);
  });
});

test('a name with combining marks is one word', async (context) => {
  const made = projectFor(context, SERVED, '//- a.ts\nexport function कीमत() {}\nexport function की() {}\n// कीमती');
  made.write({ 'b.ts': "import { कीमत, की } from './a';\nकीमत();\nकी();\n" });
  const renamed = await made.call('rename_symbol', { symbol: 'a.ts:1:19', newName: 'मूल्य' });
  expect(renamed).toMatchObject({ status: 'applied', edits: 3, remaining: [] });
  expect(made.read('b.ts')).toBe("import { मूल्य, की } from './a';\nमूल्य();\nकी();\n");
});
