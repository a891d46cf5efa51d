// Checks that need a tool's own word, with the real tool.

import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { scratchFolder } from '../support/files.ts';
import { needs } from '../support/programs.ts';
import { project } from '../support/project.ts';

afterEach(() => {
  vi.unstubAllEnvs();
});

const TESTS = { 'test_a.py': 'import unittest\nclass A(unittest.TestCase):\n  def test_a(self): pass\n' };

test.for([
  ['poetry', { 'pyproject.toml': '[tool.poetry]\npackage-mode = false\n' }, 'poetry install'],
  ['pipenv', { Pipfile: '[packages]\n' }, 'pipenv install --dev'],
] as const)(
  '%s creates no environment, and uses one that exists',
  { timeout: 180_000 },
  async ([tool, files, fix], context) => {
    needs(context, tool);
    const home = scratchFolder({});
    for (const name of ['POETRY_VIRTUALENVS_PATH', 'WORKON_HOME']) vi.stubEnv(name, home);
    for (const name of ['VIRTUAL_ENV', 'CONDA_PREFIX']) vi.stubEnv(name, undefined);
    const shop = project({ ...files, ...TESTS });
    const missing = await shop.call('project', { action: 'test' });
    expect([missing.status, missing.runs[0].fix, readdirSync(home)]).toEqual(['missing_tool', fix, []]);
    spawnSync('python3', ['-m', 'venv', '--without-pip', join(shop.root, '.venv')]);
    expect((await shop.call('project', { action: 'test' })).status).toBe('passed');
  },
);

test("Go's type check compiles test files, and runs nothing", async (context) => {
  needs(context, 'go', ['version']);
  const source = (value: string) => `package shop\nvar count int = ${value}\nfunc init() { panic("ran") }\n`;
  const shop = project({ 'go.mod': 'module shop\n', 'a.go': 'package shop\n', 'a_test.go': source('"one"') });
  const { status, failures } = await shop.call('project', { action: 'typecheck' });
  expect([status, failures]).toMatchObject(['failed', [{ file_path: 'a_test.go', line: 2 }]]);
  shop.write({ 'a_test.go': source('1') });
  expect((await shop.call('project', { action: 'typecheck' })).status).toBe('passed');
});
