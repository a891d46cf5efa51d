import { expect, test } from 'vitest';
import { project } from '../support/project.ts';

async function inbound(files: Record<string, string>, id: string) {
  const { callers, unproven, coverage, _meta } = await project(files).call('trace', {
    id,
    direction: 'inbound',
    depth: 1,
    precise: false,
  });
  const warnings = (_meta.warnings_v2 ?? []).map(({ code }) => code);
  return {
    callers: callers.map(({ line }) => line),
    unproven: unproven.map(({ line }) => line),
    complete: coverage.complete,
    warnings,
  };
}

test('only a real super call is kept from reaching an override', async () => {
  const source =
    'class Base { save() {} }\nclass Kid extends Base { save() {\nsuper.save(); } }\nfunction f(base: Base) { /* super. */ base.save(); }';
  expect((await inbound({ 'a.ts': source }, 'Kid.save')).callers).toEqual([4]);
  const java =
    'class Base { void save() {} }\nclass Kid extends Base { void save() {\nsuper.save(); }\nvoid f(Base base) { base.save(); } }';
  expect((await inbound({ 'A.java': java }, 'Kid.save')).callers).toEqual([4]);
});

test('under multiple inheritance, a super call can reach a sibling', async () => {
  const source =
    'class Root:\n def m(self): pass\nclass L(Root):\n def m(self): super().m()\nclass R(Root):\n def m(self): pass\nclass Far(Root):\n def m(self): pass\nclass D(L, R): pass\n';
  const lines = async (id: string) => (await inbound({ 'a.py': source }, id)).callers;
  expect([await lines('R.m'), await lines('L.m'), await lines('Far.m')]).toEqual([[4], [], []]);
});

test.for([
  [
    'a.ts',
    'interface S { stop(): void }\nclass Mid { stop() {} }\nclass Leaf extends Mid implements S {}\nfunction h(s: S) { s.stop(); }',
  ],
  [
    'A.java',
    'interface S { void stop(); }\nclass Mid { public void stop() {} }\nclass Leaf extends Mid implements S {\nvoid h(S s) { s.stop(); } }',
  ],
  [
    'a.py',
    'class Mid:\n def stop(self): pass\nclass S:\n def go(self): self.stop()\n def stop(self): pass\nclass Leaf(Mid, S): pass\n',
  ],
])('a method that a subtype brings to an interface or a host is reached through it: %s', async ([path, source]) => {
  expect((await inbound({ [path]: source }, 'Mid.stop')).callers).toEqual([4]);
  const { blast_radius } = await project({ [path]: source }).call('plan_change', { target: 'S.stop', precise: false });
  expect(blast_radius.implementers).toMatchObject([{ qualified_name: 'Mid.stop' }]);
});

test('an unresolved import may hide the callers of a default export, but not of a named one', async () => {
  const files = {
    'e.ts': 'export default function hidden() {}\nexport function named() {}',
    'f.ts': "import other from '@/e';\nother();",
  };
  expect(await inbound(files, 'hidden')).toMatchObject({ unproven: [1], complete: false });
  expect(await inbound(files, 'named')).toMatchObject({ complete: true });
});

test('overloaded constructors are told apart by their arguments, or left unproven', async () => {
  const source =
    'class Box {\nBox(int a) {} Box(int a, int b) {} Box(String a, int b) {} Box() {}\nvoid f() { new Box(g(1, "),"));\nnew Box(1, 2); }\nint g(int a, String b) { return a; } }';
  expect(await inbound({ 'Box.java': source }, 'Box.Box(int)')).toMatchObject({ callers: [3], complete: true });
  expect(await inbound({ 'Box.java': source }, 'Box.Box(int,int)')).toMatchObject({ callers: [], unproven: [4] });
  expect(await inbound({ 'Box.java': source }, 'Box.Box()')).toMatchObject({
    callers: [],
    warnings: ['implicit_calls'],
    complete: false,
  });
});

test('a class that merely has the shape of an interface is pointed out', async () => {
  const source = 'interface Runner { run(): void }\nclass Duck { run() {} }\nfunction go(r: Runner) { r.run(); }';
  expect(await inbound({ 'a.ts': source }, 'Duck.run')).toMatchObject({ callers: [], warnings: ['structural_fit'] });
});

test('one stray byte does not turn a UTF-8 file into Latin-1', async () => {
  const bytes = Buffer.concat([Buffer.from('# caf\xe9\n', 'latin1'), Buffer.from('def größe(): pass\n')]);
  expect((await project({ 'a.py': bytes }).call('read_code', { symbol: 'größe' })).start_line).toBe(2);
});

test('the compiler cannot rule out a site in code that does not parse', async () => {
  const made = project({
    'a.ts': 'export function foo() {}',
    'z.ts': "import { foo } from './a';\nfunction q( {{\n foo();\n}\n",
  });
  expect(await made.call('trace', { id: 'foo' })).toMatchObject({
    unproven: [{ line: 3 }],
    coverage: { complete: false },
  });
});

test.for(['foo', 'other'])('both sides of a merge conflict may call it as %s', async (name) => {
  const source = `import { foo as ${name} } from './a';\n<<<<<<< HEAD\n${name}(1);\n=======\n${name}(2);\n>>>>>>> side\n`;
  const { callers, unproven } = await project({ 'a.ts': 'export function foo() {}', 'z.ts': source }).call('trace', {
    id: 'foo',
  });
  expect([...callers, ...unproven].map(({ line }) => line)).toEqual(expect.arrayContaining([3, 5]));
});

test("a parameter's default does not rule out what callers may pass", async () => {
  const source = 'class A:\n def f(self): pass\nclass B:\n def f(self): pass\ndef use(x=A()):\n x.f()\nuse(B())\n';
  expect(await project({ 'a.py': source }).call('trace', { id: 'B.f' })).toMatchObject({
    unproven: [{ line: 6 }],
    coverage: { complete: false },
  });
});

test("a field's references include the functions that it is set to, and a method's count its overrides", async () => {
  const made = project({
    'a.ts': `export interface Options { delay?: number | (() => number); run(): void }
export function go(options: Options) { options.run(); }
go({ delay: 1, run() {} });
go({ delay: () => 1, run() {} });
`,
  });
  const ask = (symbol: string) => ({ action: 'references', symbol, precise: false });
  expect((await made.call('navigate', ask('Options.delay'))).locations.map(({ line }) => line)).toEqual([3, 4]);
  expect(await made.text('navigate', ask('Options.run'))).toContain('and 2 overrides that `implementations` lists.');
  expect(await made.text('trace', { id: 'a.ts::run', precise: false })).toContain('\n1 caller through an interface');
});

test.for([
  {
    'A.java': 'import x.Lib;\nclass A { private void parse() {} void own() { Lib.get().parse(); } }',
    'B.java': 'import x.Lib;\nclass B { void other() { Lib.get().parse(); } }',
  },
  {
    'go.mod': 'module m\n',
    'a/a.go': 'package a\ntype A struct{}\nfunc (A) parse() {}\n',
    'a/own.go': 'package a\nfunc own() { missing().parse() }\n',
    'b/b.go': 'package b\nfunc other() { missing().parse() }\n',
  },
])('a site that may not name a private method casts no doubt on it (%#)', async (files) => {
  const { unproven } = await project(files).call('trace', { id: 'A.parse', direction: 'inbound', precise: false });
  expect(unproven.map(({ name }) => name)).toEqual(['own']);
});

test('one warning covers all that the language calls unnamed', async () => {
  const made = project({ 'a.py': 'class A:\n    def __eq__(self, o): pass\n    def __len__(self): pass\n' });
  const { _meta, coverage } = await made.call('plan_change', { target: 'A', precise: false });
  expect(_meta.warnings_v2.filter(({ code }) => code === 'implicit_calls')).toMatchObject([
    { data: { ids: ['a.py::A.__eq__#Method', 'a.py::A.__len__#Method'] } },
  ]);
  expect(coverage.unproven).toBe(2);
});

test('a function under a cast is one symbol with the constant of its name', async () => {
  const made = project({
    'a.ts': 'type Walk = (n: number) => void;\nexport const walk = function walk(n) { walk(n); } as Walk;\nwalk(1);\n',
  });
  expect((await made.call('search', { query: 'walk', kind: 'Function' })).results).toHaveLength(1);
  expect((await made.call('trace', { id: 'walk', precise: false })).callers.map(({ line }) => line)).toEqual([2, 3]);
  await made.call('rename_symbol', { symbol: 'walk', newName: 'go' });
  expect(made.read('a.ts')).toContain('const go = function go(n) { go(n); } as Walk;\ngo(1);');
});
