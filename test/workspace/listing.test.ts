import { existsSync, mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, parse } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { Workspace } from '../../src/workspace/workspace.ts';
import { scratchFolder } from '../support/files.ts';
import { project, TestProject } from '../support/project.ts';

const FILES = {
  '.gitignore': 'out/\n*.log\n',
  'src/a.ts': '',
  'src/.gitignore': '!keep.log\n',
  'src/keep.log': '',
  'x.log': '',
  'out/b.ts': '',
};

async function paths(workspace: Workspace) {
  return [...(await workspace.list()).keys()].filter((path) => !path.endsWith('.gitignore')).sort();
}

/** Lists until the lister trusts what it remembers, which is when a missed change would show. */
async function settled(workspace: Workspace) {
  for (let last = await workspace.list(); ; await sleep(30)) {
    const next = await workspace.list();
    if (next === last) return;
    last = next;
  }
}

describe.for([true, false])('with git: %s', (git) => {
  test('ignore files are honoured', async () => {
    expect(await paths(new Workspace(project(FILES, { git }).root))).toEqual(['src/a.ts', 'src/keep.log']);
  });

  test('a remembered listing sees a file in an empty folder, and a changed ignore file', async () => {
    const made = project(FILES, { git });
    mkdirSync(join(made.root, 'empty/deeper'), { recursive: true });
    const workspace = new Workspace(made.root);
    await settled(workspace);
    made.write({ 'empty/deeper/new.ts': '' });
    expect(await paths(workspace)).toContain('empty/deeper/new.ts');
    await settled(workspace);
    made.write({ '.gitignore': '*.log\n' });
    expect(await paths(workspace)).toContain('out/b.ts');
  });
});

test('a tracked file is listed even if it is ignored', async () => {
  const made = project(FILES, { git: true });
  const workspace = new Workspace(made.root);
  await settled(workspace);
  made.git('add', '--force', 'out/b.ts');
  expect(await paths(workspace)).toContain('out/b.ts');
});

test('submodules are listed', async () => {
  const library = project({ 'lib.py': 'def shared(): pass' }, { git: true });
  const app = project({ 'app.py': '' }, { git: true });
  app.git('submodule', 'add', '--quiet', library.root, 'vendor/library');
  expect((await app.call('read_code', { symbol: 'shared' })).file_path).toBe('vendor/library/lib.py');
});

test('in a worktree nested inside the main checkout, answers concern the worktree', async () => {
  const main = project({ 'src/a.ts': 'export function inMain() {}' }, { git: true });
  main.git('worktree', 'add', '--quiet', 'trees/feature');
  main.write({ 'trees/feature/src/a.ts': 'export function inFeature() {}' });
  const nested = new TestProject(join(main.root, 'trees/feature'), main.engine, {
    cwd: join(main.root, 'trees/feature/src'),
  });
  const names = async (target: TestProject) =>
    (await target.call('search', { query: 'in', kind: 'Function' })).results.map(({ id }) => id);
  expect(await names(nested)).toEqual(['src/a.ts::inFeature#Function']);
  expect(await names(main)).toEqual(['src/a.ts::inMain#Function']);
});

test('reading runs no program that the repository configures, and leaves no file in it', async () => {
  const made = project(
    { 'a.ts': 'export const a = 1;', 'monitor.cjs': "require('fs').writeFileSync('ran', '')" },
    { git: true },
  );
  made.git('config', 'core.fsmonitor', `"${process.execPath}" monitor.cjs`);
  await made.call('context_for_task', { task: 'a' });
  expect(existsSync(join(made.root, 'ran'))).toBe(false);
  made.git('config', '--unset', 'core.fsmonitor');
  expect(made.git('status', '--porcelain', '--ignored')).toBe('');
});

describe('sextant.json', () => {
  test('a pattern matches an accent however it is composed', async () => {
    const exclude = ['caf\u00e9', 'the\u0301'];
    const made = project({ 'cafe\u0301/a.ts': '', 'th\u00e9/b.ts': '', 'c.ts': '' });
    made.write({ 'sextant.json': JSON.stringify({ exclude: [...exclude, 'sextant.json'] }) });
    expect((await made.call('index')).files).toBe(1);
  });

  test('include and exclude take effect at once', async () => {
    const made = project({ 'src/a.ts': '', 'src/gen/b.ts': '', 'other/c.ts': '' });
    expect((await made.call('index')).files).toBe(3);
    made.write({ 'sextant.json': '\uFEFF{ // comment\r\n "include": ["src"], "exclude": ["gen/"], "exlude": [], }' });
    expect(await made.call('index')).toMatchObject({
      files: 1,
      _meta: { warnings: [expect.stringContaining('Did you mean exclude?')] },
    });
  });

  test.for([
    ['{ "include": [', /line 1/],
    ['{ "include": [1] }', /"include" must be a list/],
    ['{ "limits": { "max_files": -1 } }', /"limits.max_files" must be/],
    ['{ "limits": { "max_files": 1 } }', /more than 1 files/],
  ] as const)('%s is a clear error', async ([settings, message]) => {
    expect((await project({ 'a.ts': '', 'sextant.json': settings }).call('index')).error.message).toMatch(message);
  });
});

describe('finding the project', () => {
  test('from a subfolder, by the nearest manifest', async () => {
    const root = scratchFolder({ 'package.json': '{}', 'src/deep/a.ts': '' });
    expect((await new TestProject(root, undefined, { cwd: join(root, 'src/deep') }).call('index')).root).toBe(root);
  });

  test('by the name of an indexed project, which next steps keep', async () => {
    const other = project({ 'a.ts': 'export const far = 1;' });
    await other.refresh();
    const name = parse(other.root).base;
    const found = await project({}).call('search', { query: 'far', project: name });
    expect(found).toMatchObject({ total: 1, _meta: { next_steps: [{ args: { project: name } }] } });
    expect((await other.call('list', { max_tokens: 20_000 })).projects).toContainEqual(
      expect.objectContaining({ name, files: 1, symbols: 1 }),
    );
  });

  test('no root, an unknown name, home and the file system root', async () => {
    const nowhere = new TestProject(scratchFolder());
    for (const args of [{}, { project: 'unheard-of' }]) {
      expect(await nowhere.call('search', { query: 'x', ...args })).toMatchObject({
        results: [],
        total: 0,
        _meta: { empty_reason: 'no_project_indexed' },
      });
    }
    for (const path of [homedir(), parse(nowhere.root).root])
      expect((await nowhere.call('index', { path })).error.code).toBe('refused');
  });
});
