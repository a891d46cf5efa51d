import { expect, test } from 'vitest';
import { Home } from '../../src/store/home.ts';
import { Engine } from '../../src/tools/runtime/engine.ts';
import { scratchFolder } from '../support/files.ts';
import { project, TestProject } from '../support/project.ts';

test('the least recently used project is closed, never under a call, and opens again when asked for', async () => {
  const engine = new Engine(new Home(scratchFolder()), 2);
  const roots = ['first', 'second', 'third'].map((name) => scratchFolder({ 'a.ts': `export const ${name} = 1;` }));
  const client = new TestProject(roots[0], engine);
  const first = engine.project(roots[0]);
  const indexAll = async () => {
    for (const path of roots) await client.call('index', { path });
  };
  await engine.during(async () => {
    await indexAll();
    expect(engine.project(roots[0])).toBe(first);
  });
  await indexAll();
  expect(engine.project(roots[0])).not.toBe(first);
  expect((await client.call('search', { query: 'export', mode: 'text', project: '*' })).total).toBe(3);
});

test('a connection forgets its oldest credited files first', async () => {
  const credited = new Set(Array.from({ length: 10_000 }, (_, position) => `file ${position}`));
  await project({ 'a.ts': 'export const a = 1;' }, { connection: { credited } }).call('read_code', { symbol: 'a' });
  expect([credited.size, credited.has('file 0'), credited.has('file 1')]).toEqual([10_000, false, true]);
});
