import { appendFileSync, linkSync, mkdirSync, readFileSync, renameSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { scratchFolder } from '../support/files.ts';
import { project, type TestProject } from '../support/project.ts';

const FILES = Object.fromEntries([
  ['.gitignore', 'hidden.ts\n'],
  ['hidden.ts', 'export const hidden = 1;'],
  ['lib/deep/a.ts', 'export const a = 1;'],
  ['spare/deep/a.ts', 'export const spare = 1;'],
  ...Array.from({ length: 220 }, (_, n) => [`notes/${n}.txt`, `${n}`]),
]);

/** Calls until one is answered with no look at the files. Only Linux gets that far. */
async function settle(made: TestProject) {
  const list = vi.spyOn(made.engine.project(made.root).workspace, 'list');
  do {
    list.mockClear();
    await sleep(20);
    await made.refresh();
  } while (process.platform === 'linux' && list.mock.calls.length > 0);
}

test('a server that skips the sweep still sees each kind of change at once', async () => {
  const made = project(FILES, { git: true });
  const at = (path: string) => join(made.root, path);
  const outside = scratchFolder();
  const steps: [change: () => void, changed: string[]][] = [
    [() => made.write({ 'lib/deep/a.ts': 'export const a = 2;' }), ['lib/deep/a.ts']],
    [
      () => {
        writeFileSync(join(outside, 'saved'), 'export const a = 3;');
        renameSync(join(outside, 'saved'), at('lib/deep/a.ts'));
      },
      ['lib/deep/a.ts'],
    ],
    [
      () => {
        linkSync(at('lib/deep/a.ts'), join(outside, 'link'));
        appendFileSync(join(outside, 'link'), '// linked');
      },
      ['lib/deep/a.ts'],
    ],
    [() => appendFileSync(join(outside, 'link'), '// again'), ['lib/deep/a.ts']],
    [() => mkdirSync(at('new/empty'), { recursive: true }), []],
    [() => made.write({ 'new/empty/more/b.ts': 'export const b = 1;' }), ['new/empty/more/b.ts']],
    [
      () => {
        renameSync(at('lib'), join(outside, 'lib'));
        renameSync(at('spare'), at('lib'));
      },
      ['lib/deep/a.ts', 'spare/deep/a.ts'],
    ],
    [() => made.write({ 'lib/deep/a.ts': 'export const a = 4;' }), ['lib/deep/a.ts']],
    [() => made.git('add', '--force', 'hidden.ts'), ['hidden.ts']],
    [() => made.write({ '.git/info/exclude': 'new\n' }), ['new/empty/more/b.ts']],
    [() => made.write({ 'sextant.json': '{"exclude": ["lib"]}' }), ['lib/deep/a.ts', 'sextant.json']],
    [() => made.remove('notes/7.txt'), ['notes/7.txt']],
  ];
  for (const [change, changed] of steps) {
    await settle(made);
    change();
    expect((await made.refresh()).changed.sort(), String(change)).toEqual(changed);
  }
});

test.runIf(process.platform === 'linux')("one project's flood of events hides no change in another", async () => {
  const [busy, quiet] = [project(FILES), project(FILES)];
  await settle(busy);
  await settle(quiet);
  const room = Number(readFileSync('/proc/sys/fs/inotify/max_queued_events', 'utf8'));
  // Two files in turn, since the kernel merges an event with a like one just before it.
  for (let n = 0; n <= room; n++) utimesSync(join(busy.root, `notes/${n % 2}.txt`), n, n);
  quiet.write({ 'lib/deep/a.ts': 'export const a = 2;' });
  expect((await quiet.refresh()).changed).toEqual(['lib/deep/a.ts']);
});
