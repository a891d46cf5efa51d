// Names that are reached without a plain reference.
import { expect, test } from 'vitest';
import { expectRename, projectFor } from './renames.ts';

const ARGS = { symbol: 'lib.py::load', newName: 'read' };
const LIB = '//- lib.py\ndef «load|read»(): pass\n';

test.for([
  'from unittest import mock\nmock.patch("lib.load")',
  'import lib\nfrom unittest import mock\nmock.patch.object(lib, "load")',
  'import lib\ndef run(verb): getattr(lib, verb)()',
  'import lib\nprint(vars(lib))',
])('a lookup as the code runs makes the result partial: %j', async (code, context) => {
  const files = `${LIB}//- use.py\n${code}`;
  const result = await expectRename(projectFor(context, 'without a server', files), files, ARGS, 'partial');
  expect(result.manual_steps).toEqual([expect.stringContaining('use.py:')]);
});

test('a Python assignment that passes a name on is renamed with it, and other strings are no lookups', async (context) => {
  const files = `${LIB}//- api.py
import functools, lib
«load|read» = functools.cache(lib.«load|read»)
print(getattr(lib, "other"), "load")
//- app.py
import api, lib
load = [api.«load|read», lib.«load|read»]`;
  await expectRename(projectFor(context, 'without a server', files), files, ARGS);
});

test("a key in the factory of its module's mock makes the result partial", async (context) => {
  const files = `
    //- lib.ts
    export function «load|read»() {}
    //- lib.test.ts
    declare const vi: any;
    vi.mock('./other', () => ({ load: vi.fn() }));
    vi.mock('./lib.js', () => ({ other: vi.fn(), load: vi.fn() }));
    export const table = { load: 1 };`;
  const made = projectFor(context, 'with its server', files);
  const result = await expectRename(made, files, { symbol: 'lib.ts::load', newName: 'read' }, 'partial');
  expect(result.manual_steps).toEqual([expect.stringContaining('lib.test.ts:3')]);
});

test('a constant that is a computed key is renamed though another of its name is the same key', async (context) => {
  const files = `
    //- a.ts
    import { «Id|Key» as Inner } from './b';
    export const Id = Inner;
    export interface Tagged { [Id]: number }
    //- b.ts
    import type { Tagged } from './a';
    export const «Id|Key» = 'id';
    export class Thing implements Tagged { [«Id|Key»] = 1; }`;
  await expectRename(projectFor(context, 'with its server', files), files, { symbol: 'b.ts::Id', newName: 'Key' });
});

test('an ignored file that the server would edit makes the result partial', { timeout: 120_000 }, async (context) => {
  const files = `//- .gitignore\nmade.py\n//- made.py\nfrom lib import load\n${LIB}`;
  const result = await expectRename(projectFor(context, 'with its server', files), files, ARGS, 'partial');
  expect(result.manual_steps).toEqual([expect.stringContaining('Regenerate or edit made.py')]);
});

test('members that the compiler needs to match are renamed together', async (context) => {
  const files = `
    //- a.ts
    export interface Sink { «put|give»(n: number): void }
    export class Bin { «put|give»(n: number) {} }
    export class Shelf { put() {} }
    export function fill(sink: Sink) { sink.«put|give»(1); }
    export function run() {
      const own = { «put|give»: (n: number) => {} };
      fill(own);
      fill(new Bin());
    }`;
  const made = projectFor(context, 'with its server', files);
  const { summary } = await expectRename(made, files, { symbol: 'Sink.put', newName: 'give' });
  expect(summary).toContain('Bin.put');
});

test.for([
  ['applied', `import { «load|read» } from './index';\n«load|read»();`],
  ['partial', `import * as all from './index';\nrun(all);`],
  ['partial', `import('./lib').then(run);`],
])(
  "an untyped value's member may be an export only if a module is held as a value: %s",
  async ([status, code], context) => {
    const files = {
      'lib.ts': 'export function «load|read»() {}',
      'index.ts': `export * from './lib';`,
      'app.ts': `${code}\nfunction run(thing: any) { thing.load(); }`,
    };
    await expectRename(
      projectFor(context, 'with its server', files),
      files,
      { symbol: 'load', newName: 'read' },
      status,
    );
  },
);

test("a route's export makes the result partial", async (context) => {
  const files = {
    'package.json': '{ "devDependencies": { "@sveltejs/kit": "2" } }',
    'src/routes/+page.js': 'export function «load|read»() {}',
  };
  await expectRename(
    projectFor(context, 'without a server', files),
    files,
    { symbol: 'load', newName: 'read' },
    'partial',
  );
});

test.for([
  { 'lib.js': 'export function «load|read»() {}', 'lib.d.ts': 'export declare function «load|read»(): void;' },
  { 'lib.py': 'def «load|read»(): pass', 'lib.pyi': 'def «load|read»() -> None: ...' },
])('a stub is renamed with its code: %#', async (files, context) => {
  const symbol = `${Object.keys(files)[0]}::load`;
  await expectRename(projectFor(context, 'without a server', files), files, { symbol, newName: 'read' });
});
