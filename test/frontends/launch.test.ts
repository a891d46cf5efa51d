import { execFileSync } from 'node:child_process';
import { rmSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { COMPILED_FILE } from '../../src/frontends/cli/launch.ts';
import { CLI, project } from '../support/project.ts';
import { installRelease } from '../support/releases.ts';
import { SHOP } from '../tools/shop.ts';

const node = (...args: string[]) => execFileSync(process.execPath, args, { encoding: 'utf8' });

test('V8 accepts the code that the build compiled', () => {
  const script = 'console.log((await import(process.argv[1])).program.cachedDataRejected)';
  expect(node('--input-type=module', '--eval', script, pathToFileURL(CLI).href, 'version')).toMatch(/^false$/m);
});

test('the program runs when that code is cut short or missing', () => {
  const { folder, entry } = installRelease('9.9.9');
  truncateSync(join(folder, 'dist', COMPILED_FILE), 100_000);
  expect(node(entry, '--version')).toBe('9.9.9\n');
  rmSync(join(folder, 'dist', COMPILED_FILE));
  expect(node(entry, '--version')).toBe('9.9.9\n');
});

test('the compiler and ripgrep load where `require` refuses ES modules', () => {
  const env = { NODE_OPTIONS: '--no-experimental-require-module' };
  const { stdout } = project(SHOP).cli(['rename_symbol', 'taxRate', '--new-name', 'levy'], { env });
  expect(stdout).toMatch(/^Renamed taxRate to levy.*No new type errors/);
});

test('the bundle parses on its main thread, as a move does', () => {
  const made = project({ 'tax.py': 'def rate():\n    return 1\n' });
  const { stdout } = made.cli(['move_symbol', 'rate', '--to', 'rates.py', '--dry-run']);
  expect(stdout).toMatch(/^Would move rate/);
});
