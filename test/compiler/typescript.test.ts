import { expect, test } from 'vitest';
import { encodeText } from '../../src/model/encoding.ts';
import { compiled, errors, renamed, settled, treeOf } from './asking.ts';

const STORE = `export class Store { save(): void {} }
export class Draft { save(): void {} }
type Unwrapped<T> = T extends { of: infer Inner } ? { [Key in 'it']: Inner }['it'] : never;
export declare function unwrap<T>(box: T): Unwrapped<T>;
`;
const USER = (from: string) => `import { Draft, Store, unwrap } from '${from}';
export function keep() { unwrap({ of: new Store() }).save(); }
export function sketch() { unwrap({ of: new Draft() }).save(); }
`;
const SAVES = ['Store() }).|save', 'Draft() }).|save'];
const savesIn = (path: string) => [`${path}::Store.save#Method`, `${path}::Draft.save#Method`];

test('a caller list is completed by the compiler, and `any` stays unproven', async () => {
  const shop = compiled({ 'store.ts': STORE, 'user.ts': USER('./store') });
  const before = treeOf(shop);
  const question = { id: 'Store.save', direction: 'inbound', depth: 1 };
  expect(await shop.call('trace', { ...question, precise: false })).toMatchObject({
    callers: [],
    coverage: { complete: false, unproven: 2, checked_by: ['linker'] },
  });
  expect(await shop.call('trace', question)).toMatchObject({
    callers: [{ name: 'keep', line: 2, evidence: 'compiler' }],
    coverage: { complete: true, unproven: 0, checked_by: ['linker', 'typescript'] },
  });
  expect((await shop.references(true)).filter(({ name }) => name === 'save').map(({ to }) => to?.id)).toEqual(
    savesIn('store.ts'),
  );
  expect(treeOf(shop)).toEqual(before);

  shop.write({
    'loose.ts': 'export function loose(thing: any) { thing.save(); }',
    'user.ts': `\n\n${USER('./store')}`,
  });
  expect(await shop.call('trace', question)).toMatchObject({
    callers: [{ name: 'keep', line: 4 }],
    unproven: [{ name: 'loose' }],
    coverage: { complete: false, unproven: 1 },
  });
});

const json = JSON.stringify;
const LAYOUTS = {
  'options that TypeScript 7 has dropped': {
    from: 'lib/store',
    'tsconfig.json': json({
      compilerOptions: {
        baseUrl: '.',
        target: 'es5',
        module: 'amd',
        moduleResolution: 'node',
        outFile: 'all.js',
        importsNotUsedAsValues: 'error',
      },
    }),
  },
  'project references': {
    from: '../lib/out/store',
    'tsconfig.json': json({ files: [], references: [{ path: 'lib' }, { path: 'app' }] }),
    'lib/tsconfig.json': json({ compilerOptions: { composite: true, outDir: 'out', rootDir: '.' } }),
    'lib/package.json': '{}',
    'app/tsconfig.json': json({ references: [{ path: '../lib' }] }),
  },
  'a workspace with nothing installed': {
    from: '@shop/lib',
    'package.json': json({ workspaces: ['*'] }),
    'lib/package.json': json({ name: '@shop/lib', main: 'store.js' }),
    'app/package.json': json({ dependencies: { '@shop/lib': 'workspace:*' } }),
    'app/tsconfig.json': json({ extends: '@absent/tsconfig', compilerOptions: { module: 'nodenext' } }),
  },
  'a broken config': { from: '../lib/store.js', 'tsconfig.json': '{ "compilerOptions": { "target": 7, ' },
};

test.for(Object.entries(LAYOUTS))('settles and renames with %s', async ([, { from, ...files }]) => {
  const shop = compiled({ ...files, 'lib/store.ts': STORE, 'app/user.ts': USER(from) });
  expect(await settled(shop, 'app/user.ts', ...SAVES)).toEqual(savesIn('lib/store.ts'));
  expect(await errors(shop, ['app/user.ts'])).toEqual([]);
  const { texts } = await renamed(shop, 'Store.save', 'put');
  expect(texts).toEqual({
    'lib/store.ts': STORE.replace('save', 'put'),
    'app/user.ts': USER(from).replace('save', 'put'),
  });
});

test.for(['utf8-bom', 'utf16le-bom', 'utf16be', 'latin1'] as const)(
  'positions are right in %s with CRLF',
  async (encoding) => {
    const lead = encoding === 'latin1' ? '/* déjà */ ' : '/* 🎉 déjà \u2028 */ ';
    const saved = (text: string) => (lead + text).replaceAll('\n', `\r\n${lead}`);
    const shop = compiled({
      'störe.ts': encodeText({ text: saved(STORE), encoding }),
      'user #1.ts': encodeText({ text: saved(USER('./störe')), encoding }),
    });
    expect(await settled(shop, 'user #1.ts', ...SAVES)).toEqual(savesIn('störe.ts'));
    expect((await renamed(shop, 'Store.save', 'put')).texts['user #1.ts']).toBe(
      saved(USER('./störe')).replace('save', 'put'),
    );
  },
);

test("maps the compiler's declarations to our symbols", async () => {
  const shop = compiled(`
    //- lib.ts
    export function parse(text: string): number;
    export function parse(text: number): number;
    export function parse(text: unknown) { return 1; }
    export interface Box { size: number }
    export const Box = () => 1;
    export class Lamp {
      constructor(public watts: number) {}
      get level() { return 1; }
      set level(to) {}
      dim() {}
    }
    export class Fan { dim() {} }
    export const tools = { parse, read: parse };
    export default function () {}
    //- plain.js
    exports.tidy = function () {};
    //- typed.js
    export function trim() {}
    //- typed.d.ts
    export function trim(): void;
    //- use.ts
    import unnamed, { parse as decode, Box, Lamp, Fan, tools } from './lib';
    import { tidy } from './plain';
    import { trim } from './typed';
    import { gone } from './absent';
    decode(1); unnamed(); tidy(); trim(); gone(); tools.parse(1); tools.read(1);
    const lamp = new Lamp(1), size = 1;
    lamp.level = lamp.level + lamp.watts;
    const box: Box = { size }; Box();
    const { dim } = lamp;
    let watts; ({ watts } = lamp);
    declare const either: Lamp | Fan, table: Record<string, () => void>, vague: any;
    either.dim(); table.dim(); vague.dim(); [].push();
    function take(shape: { parse(): void }) { shape.parse(); }
    vague({ level: 1 });
  `);
  const expected: [string, string, string][] = [
    ['|decode(1)', 'call', 'lib.ts::parse#Function'],
    ['|unnamed()', 'call', 'lib.ts::default#Function'],
    ['|tidy()', 'call', 'plain.js::tidy#Function'],
    ['|trim()', 'call', 'typed.js::trim#Function'],
    ['|gone()', 'call', 'unproven'],
    ['tools.|parse', 'call', 'lib.ts::parse#Function'],
    ['tools.|read', 'call', 'lib.ts::parse#Function'],
    ['new |Lamp', 'call', 'lib.ts::Lamp#Class'],
    ['lamp.|level =', 'write', 'lib.ts::Lamp.level~2#Method'],
    ['= lamp.|level', 'read', 'lib.ts::Lamp.level#Method'],
    ['lamp.|watts', 'read', 'lib.ts::Lamp.watts#Field'],
    ['box: |Box', 'type', 'lib.ts::Box#Interface'],
    ['|Box()', 'call', 'lib.ts::Box#Function'],
    ['{ |size }', 'write', 'lib.ts::Box.size#Field'],
    ['{ |size }', 'read', 'use.ts::size#Variable'],
    ['{ |dim }', 'read', 'lib.ts::Lamp.dim#Method'],
    ['({ |watts }', 'read', 'lib.ts::Lamp.watts#Field'],
    ['either.|dim', 'call', 'lib.ts::Fan.dim#Method and lib.ts::Lamp.dim#Method'],
    ['table.|dim', 'call', 'unproven'],
    ['vague.|dim', 'call', 'unproven'],
    ['{ |level: 1', 'write', 'unproven'],
    ['.|push', 'call', 'ruled out'],
    ['shape.|parse', 'call', 'ruled out'],
  ];
  const verdicts = await settled(shop, 'use.ts', ...expected.map(([mark, role]) => [mark, role]));
  expect(verdicts.map((verdict, row) => [...(expected[row] ?? []).slice(0, 2), verdict])).toEqual(expected);
});

test('a rename spells out shorthands, follows implementations and leaves namesakes alone', async () => {
  const files = {
    'lib.ts': `export const port = 1;
export interface Host { port: number; open(): void }
export class Box implements Host { constructor(public port: number) { console.log({ port }); } open() {} }
export const { width } = { width: 1 };`,
    'use.ts': `import { port, port as other, type Host, width } from './lib';
const host: Host = { port, open() {} };
export function show(given: Host) { const { port } = given; return port + other + given['port'] + width; }
host.open(); window.open();`,
  };
  const shop = compiled(files);
  const edited = (path: keyof typeof files, ...pairs: string[][]) =>
    pairs.reduce((text, [from, to]) => text.replace(from, to), files[path]);
  expect((await renamed(shop, 'lib.ts::port#Variable', 'at')).texts).toEqual({
    'lib.ts': edited('lib.ts', ['const port', 'const at']),
    'use.ts': edited('use.ts', ['port, port as', 'at, at as'], ['{ port, open', '{ port: at, open']),
  });
  expect((await renamed(shop, 'Host.port', 'at')).texts).toEqual({
    'lib.ts': edited('lib.ts', ['{ port: n', '{ at: n'], ['public port', 'public at'], ['{ port }', '{ port: at }']),
    'use.ts': edited(
      'use.ts',
      ['{ port, open', '{ at: port, open'],
      ['{ port } =', '{ at: port } ='],
      ["'port'", "'at'"],
    ),
  });
  expect((await renamed(shop, 'Box.open', 'start')).texts).toEqual({
    'lib.ts': files['lib.ts'].replaceAll('open', 'start'),
    'use.ts': edited('use.ts', ['open() {}', 'start() {}'], ['host.open', 'host.start']),
  });
  expect((await renamed(shop, 'width', 'wide')).texts).toEqual({
    'lib.ts': edited('lib.ts', ['{ width }', '{ width: wide }']),
    'use.ts': files['use.ts'].replaceAll('width', 'wide'),
  });
  expect((await renamed(shop, 'Box.open', 'no way')).problem).toMatch(/^compiler_declined: .*not a valid name/);
  shop.write({ 'own.ts': 'export class Tally extends Map { clear() {} }' });
  expect((await renamed(shop, 'Tally.clear', 'wipe')).problem).toMatch(
    /^compiler_declined: .*not the project's own code/,
  );
});

test('renames through CommonJS exports', async () => {
  const shop = compiled({
    'lib.js': 'function tidy() {}\nmodule.exports = { tidy };',
    'use.js': "const { tidy } = require('./lib');\nconst lib = require('./lib');\ntidy(); lib.tidy();",
  });
  const { texts } = await renamed(shop, 'lib.js::tidy', 'clean');
  expect(texts['lib.js']).toContain('function clean');
  expect(await errors(shop, ['lib.js', 'use.js'], texts, true)).toEqual([]);
});

test('checks an edit before it is written', async () => {
  const shop = compiled(`
    //- .gitignore
    node_modules
    //- node_modules/@types/ambient/index.d.ts
    declare const installed: number;
    //- lib.ts
    export const size = installed;
    //- use.ts
    import { size } from './lib';
    size.toFixed();
    //- use.js
    import { size } from './lib';
    size.toFixed();
    //- notes.zig
    const x = 1;
  `);
  const changed = { 'lib.ts': "export const size = 'big';" };
  expect(await errors(shop, ['lib.ts', 'use.ts'])).toEqual([]);
  expect(await errors(shop, ['use.ts', 'use.js'], changed)).toEqual([expect.stringMatching(/^use.ts:2 .*toFixed/)]);
  expect(await errors(shop, ['use.js'], changed, true)).toEqual([expect.stringMatching(/^use.js:2 .*toFixed/)]);
  const moved = { 'lib.ts': null, 'new/lib.ts': shop.read('lib.ts') };
  expect(await errors(shop, ['use.ts', 'lib.ts'], moved)).toEqual([
    expect.stringMatching(/^use.ts:1 Cannot find module/),
  ]);
  expect(await errors(shop, ['use.ts'], { ...moved, 'use.ts': shop.read('use.ts').replace('./', './new/') })).toEqual(
    [],
  );
  expect(await errors(shop, ['use.ts', 'notes.zig'])).toEqual([
    expect.stringMatching(/^notes.zig unchecked, no_language_server/),
  ]);
});
