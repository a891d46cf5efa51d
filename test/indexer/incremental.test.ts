import { existsSync, readdirSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { scratchFolder } from '../support/files.ts';
import { project, TestProject } from '../support/project.ts';

const POOLS = new URL('../languages/', import.meta.url);
const languages = readdirSync(POOLS).filter((name) => existsSync(new URL(`${name}/edit-pool.ts`, POOLS)));

const step = fc.record({
  action: fc.constantFrom('write', 'write', 'write', 'delete', 'move', 'drop line', 'truncate', 'copy'),
  file: fc.nat(),
  choice: fc.nat(),
});

/** Relations such as overrides are not exported, but must stay right too. */
function wholeIndex(target: TestProject) {
  return target.withGraph(({ index }) =>
    index
      .files()
      .flatMap((file) => [
        ...index.symbolsIn(file).map(({ id, startLine, endLine, flags }) => `${id} ${startLine}-${endLine} ${flags}`),
        ...index
          .referencesIn(file)
          .map(
            ({ from, to, role, line, column, evidence }) =>
              `${index.symbol(from).id} ${line}:${column} ${role} ${to && index.symbol(to).id} ${evidence}`,
          ),
      ])
      .sort(),
  );
}

describe('an incremental index equals a clean one', () => {
  test.for(languages)('%s', async (language) => {
    const pool: Record<string, string[]> = (await import(`../languages/${language}/edit-pool.ts`)).default;
    const paths = Object.keys(pool);
    const pick = <T>(items: T[], n: number) => items[n % items.length];
    const run = async (batches: { action: string; file: number; choice: number }[][]) => {
      const files = Object.fromEntries(paths.map((path) => [path, pool[path][0]]));
      const edited = project(files);
      expect((await edited.references()).some(({ status }) => status === 'resolved')).toBe(true);
      for (const batch of batches) {
        for (const { action, file, choice } of batch) {
          const path = action === 'write' ? pick(paths, file) : pick(Object.keys(files), file);
          if (path === undefined) continue;
          const text = files[path];
          const other = choice % 3 === 0 ? `moved/${path}` : pick(paths, choice);
          if (action === 'write') files[path] = pick(pool[path], choice);
          if (action === 'truncate') files[path] = text.slice(0, choice % (text.length + 1));
          if (action === 'drop line')
            files[path] = text
              .split('\n')
              .toSpliced(choice % text.split('\n').length, 1)
              .join('\n');
          if (action === 'delete' || action === 'move') {
            delete files[path];
            edited.remove(path);
          }
          if (action === 'move' || action === 'copy') files[other] = text;
          for (const each of [path, other]) if (each in files) edited.write({ [each]: files[each] });
        }
        const clean = project(files);
        expect(await edited.references()).toEqual(await clean.references());
        expect(await wholeIndex(edited)).toEqual(await wholeIndex(clean));
      }
    };
    const batches = fc.array(fc.array(step, { minLength: 1, maxLength: 3 }), { minLength: 6, maxLength: 10 });
    await fc.assert(fc.asyncProperty(batches, run), {
      seed: Number(process.env.SEED ?? 7),
      numRuns: Number(process.env.RUNS ?? 4),
      endOnFailure: true,
    });
  });
});

const SHOP = `
  //- tax.ts
  export function rate() { return 1; }
  //- cart.ts
  import { rate, discount } from './tax';
  export const total = () => rate() + discount();
  //- unrelated.ts
  export const other = 1;
`;

test('an edit that other files cannot see links that file alone', async () => {
  const shop = project(SHOP);
  await shop.refresh();
  shop.write({
    'tax.ts': '// A comment moves everything down.\nexport function rate() { const x = 2; console.log(x); return 1; }',
  });
  expect(await shop.refresh()).toEqual({ changed: ['tax.ts'], parsed: ['tax.ts'], linked: ['tax.ts'] });
  expect((await shop.call('trace', { id: 'rate' })).callers).toMatchObject([{ id: 'cart.ts::total#Function' }]);
});

test('a file that gains a name links those that had looked for it, and no others', async () => {
  const shop = project(SHOP);
  await shop.refresh();
  shop.write({ 'tax.ts': 'export function rate() { return 1; }\nexport function discount() {}' });
  expect((await shop.refresh()).linked.sort()).toEqual(['cart.ts', 'tax.ts']);
  expect((await shop.call('trace', { id: 'discount' })).callers).toHaveLength(1);
});

test("a new file in a Go package links its importers only if it becomes their import's target", async () => {
  const made = project({
    'go.mod': 'module example.com/shop',
    'tax/rate.go': 'package tax\nfunc Rate() {}',
    'main.go': 'package main\nimport "example.com/shop/tax"\nfunc main() { tax.Rate() }',
  });
  const importTarget = async () => (await made.references()).find(({ role }) => role === 'import')?.to?.file_path;
  await made.refresh();
  made.write({ 'tax/vat.go': 'package tax\nfunc Vat() {}' });
  expect((await made.refresh()).linked).toEqual(['tax/vat.go']);
  made.write({ 'tax/duty.go': 'package tax' });
  expect(await importTarget()).toBe('tax/duty.go');
  made.remove('tax/duty.go');
  expect(await importTarget()).toBe('tax/rate.go');
});

test('a changed docstring keeps the caller in another module', async () => {
  const before = { 'lib.py': 'def work():\n    """Old."""\n', 'app.py': 'import lib\n\ndef main():\n    lib.work()\n' };
  const after = { ...before, 'lib.py': 'def work():\n    """New,\n    and longer."""\n' };
  const edited = project(before);
  await edited.refresh();
  edited.write({ 'lib.py': after['lib.py'] });
  expect((await edited.call('trace', { id: 'work' })).callers).toMatchObject([{ id: 'app.py::main#Function' }]);
  expect(await edited.references()).toEqual(await project(after).references());
});

test('an edit that keeps the size and the modification time is seen at once', async () => {
  const edited = project({ 'a.ts': 'export const name00 = 1;' });
  for (let round = 10; round < 30; round++) {
    edited.write({ 'a.ts': `export const name${round} = 1;` });
    utimesSync(join(edited.root, 'a.ts'), 1000, 1000);
    expect((await edited.call('read_code', { file: 'a.ts' })).outline).toMatchObject([{ name: `name${round}` }]);
  }
});

test('switching back to a branch parses nothing', async () => {
  const shop = project(SHOP, { git: true });
  await shop.refresh();
  shop.git('switch', '--quiet', '--create', 'other');
  shop.write({ 'tax.ts': 'export function levy() {}' });
  shop.commit();
  expect((await shop.refresh()).parsed).toEqual(['tax.ts']);
  shop.git('switch', '--quiet', 'main');
  expect(await shop.refresh()).toMatchObject({ changed: ['tax.ts'], parsed: [] });
  expect((await shop.call('trace', { id: 'rate' })).callers).toHaveLength(1);
});

test('a second worktree parses only the files that differ', async () => {
  const shop = project(SHOP, { git: true });
  await shop.refresh();
  const folder = join(scratchFolder(), 'second');
  shop.git('worktree', 'add', '--quiet', folder);
  const second = new TestProject(folder);
  second.write({ 'unrelated.ts': 'export const other = 2;' });
  expect((await second.refresh()).parsed).toEqual(['unrelated.ts']);
  expect(await second.references()).toEqual(await shop.references());
});
