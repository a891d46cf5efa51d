import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { referencesOf } from '../../../src/model/facts.ts';
import { annotated } from '../../support/bindings.ts';
import { project } from '../../support/project.ts';
import { factsOf, outlineRows } from '../outline-rows.ts';
import { SAMPLES } from './samples.ts';

describe.for(Object.entries(SAMPLES))('%s', ([path, source]) => {
  test('symbols and bindings', async () => {
    const report = `${(await outlineRows(path, source)).join('\n')}\n\n${await annotated({ [path]: source })}`;
    await expect(report).toMatchFileSnapshot(`snapshots/${path}.txt`);
    expect((await factsOf(path, source)).errors).toEqual([]);
  });

  test('CRLF line ends change nothing', async () => {
    const crlf = source.replaceAll('\n', '\r\n');
    expect(await outlineRows(path, crlf)).toEqual(await outlineRows(path, source));
    const sites = async (text: string) => referencesOf(await factsOf(path, text));
    expect(await sites(crlf)).toEqual(await sites(source));
  });

  test('a file cut anywhere gives partial facts', async () => {
    const property = fc.asyncProperty(fc.nat(source.length), async (length) => {
      const { declarations } = await factsOf(path, source.slice(0, length));
      for (const { start, end } of declarations) expect(start <= end && end <= length).toBe(true);
    });
    await fc.assert(property, { seed: 1, numRuns: 40 });
  });
});

test('a missing brace costs only its own method', async () => {
  const source = 'class A {\n  void Broken() {\n    if (ready) {\n  }\n  void After() { }\n}\n';
  expect((await outlineRows('A.cs', source)).map((row) => row.split('#')[0])).toEqual(['A', 'A.Broken', 'A.After']);
  expect((await factsOf('A.cs', source)).errors).toMatchObject([{ startLine: 3, endLine: 3 }]);
});

test.for([
  ['A.cs', 'class A\n#if NEW\n  : Modern\n#else\n  : Legacy\n#endif\n{\n  int[] items = [];\n}\n', 'Legacy'],
  ['A.cs', '#region All\nclass A : Base {\n  int items;\n}\n#endregion', 'Base'],
  ['A.kt', 'class A\ninternal constructor() {\n  var items = final\n  init {\n    final = true\n  }\n}\n', 'final'],
])('valid code that the grammar rejects is still read: %s', async ([path, source, name]) => {
  const facts = await factsOf(path, source);
  expect(facts.errors).toEqual([]);
  expect((await outlineRows(path, source)).map((row) => row.split(' ')[0])).toEqual(['A#Class', 'A.items#Field']);
  expect(referencesOf(facts).map((reference) => reference.name)).toContain(name);
});

test('every name in a chain of thousands of calls is a reference', async () => {
  const references = referencesOf(await factsOf('a.kt', `val all = first${'.next()'.repeat(3_000)}\n`));
  expect(references.filter(({ name }) => name === 'next')).toHaveLength(3_000);
});

async function inbound(files: string, id: string) {
  const { callers, unproven, coverage } = await project(files).call('trace', { id, direction: 'inbound', depth: 1 });
  const places = (sites: { file_path: string; line: number }[]) =>
    sites.map((site) => `${site.file_path}:${site.line}`);
  return { callers: places(callers), unproven: places(unproven), complete: coverage.complete };
}

test('a namesake in another file is unproven, and one in another language is nothing', async () => {
  const files = `
    //- a.rb
    def greet; end
    greet
    //- b.rb
    greet
    //- c.lua
    greet()`;
  expect(await inbound(files, 'a.rb::greet')).toEqual({ callers: ['a.rb:2'], unproven: ['b.rb:1'], complete: false });
});

test('Kotlin and Java may call each other', async () => {
  const files = `
    //- app/Lamp.java
    package app;
    public class Lamp { void dim(Room room) { room.light(); } }
    //- app/Room.kt
    package app
    class Room {
      fun light() = Lamp().dim(this)
    }`;
  expect((await inbound(files, 'Lamp.dim')).unproven).toEqual(['app/Room.kt:3']);
  expect((await inbound(files, 'Room.light')).unproven).toEqual(['app/Lamp.java:2']);
});

test('a call bound to a base class may still reach an override', async () => {
  const files = `
    //- base.rb
    class Base
      def run = step
      def step; end
    end
    //- child.rb
    class Child < Base
      def step; end
    end`;
  expect(await inbound(files, 'Base.step')).toEqual({ callers: ['base.rb:2'], unproven: [], complete: true });
  expect(await inbound(files, 'Child.step')).toEqual({ callers: [], unproven: ['base.rb:2'], complete: false });
});
