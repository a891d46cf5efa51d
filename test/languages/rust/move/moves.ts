// Runs a move with no language server, so that only the mover answers for the result, and has cargo judge it.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join, relative } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parseFiles, scratchFolder, writeFiles } from '../../../support/files.ts';
import { needs } from '../../../support/programs.ts';
import { project, type TestProject } from '../../../support/project.ts';

/** `a::b -> file` moves a symbol, and `file -> file` a file or a folder. */
export type Move = [title: string, move: string, files: string];

export function withoutServer(files: Parameters<typeof project>[0]) {
  const made = project(files);
  writeFiles(made.engine.home.path, { 'config.json': '{"language_servers":{"rust-analyzer":false}}' });
  return made;
}

export function run(made: TestProject, move: string) {
  const [from, to] = move.split(' -> ');
  const isFile = from.includes('/') && !from.includes('::');
  return isFile ? made.call('move_file', { from, to }) : made.call('move_symbol', { symbol: from, to });
}

export function textsOf(made: TestProject) {
  const files = readdirSync(made.root, { recursive: true, withFileTypes: true }).filter((each) => each.isFile());
  const paths = files.map((each) => relative(made.root, join(each.parentPath, each.name)).replaceAll('\\', '/'));
  return Object.fromEntries(paths.sort().map((path) => [path, made.read(path)]));
}

/** What cargo objects to, warnings included, with the features off and on. */
export function faultsIn(made: TestProject) {
  const all = Object.values(textsOf(made)).join('\n');
  const commands = [
    ['check', '--workspace', all.includes('test') || all.includes('app::') ? '--all-targets' : '--lib'],
    ...(all.includes('[features]') ? [['check', '--all-targets', '--all-features']] : []),
    ...(all.includes('```') ? [['test', '--doc']] : []),
  ];
  const env = { ...process.env, CARGO_TARGET_DIR: scratchFolder(), RUSTFLAGS: '-D warnings -A dead_code' };
  return commands
    .map((words) => spawnSync('cargo', [...words, '--quiet', '--offline'], { cwd: made.root, env, encoding: 'utf8' }))
    .flatMap(({ status, stdout, stderr }) => (status === 0 ? [] : stderr + stdout));
}

/** The snapshot has each verdict and the files that changed. */
export function testMoves(snapshot: string, moves: Move[]) {
  test('each edit is as recorded, and undo takes it back', { timeout: 300_000 }, async () => {
    const records: string[] = [];
    for (const [title, move, files] of moves) {
      const made = withoutServer(files);
      const before = textsOf(made);
      const { summary, status, error } = await run(made, move);
      const after = textsOf(made);
      const changed = Object.keys({ ...before, ...after }).filter((path) => before[path] !== after[path]);
      const texts = changed.map((path) => (path in after ? `//- ${path}\n${after[path]}` : `//- ${path} is gone\n`));
      const verdict = error?.message ?? `${status}: ${summary.replace(/ Not type-checked.*/, '')}`;
      records.push(`## ${title}\n${verdict}\n${texts.join('')}`);
      if (!error) await made.call('undo');
      expect(textsOf(made), title).toEqual(before);
    }
    await expect(records.join('\n')).toMatchFileSnapshot(`../snapshots/${snapshot}.txt`);
  });

  describe('compiles with no warning', { timeout: 120_000 }, () => {
    test.for(moves)('%s', async ([, move, files], context) => {
      needs(context, 'cargo');
      const made = withoutServer(files);
      const { status, error } = await run(made, move);
      expect(error?.message ?? status).toBe('applied');
      expect(faultsIn(made)).toEqual([]);
    });
  });
}

export function testRefusals(refusals: [...Move, reason: string, message: RegExp][]) {
  test.for(refusals)('refuses %s', async ([, move, files, reason, message]) => {
    const made = withoutServer(files);
    const { error, summary } = await run(made, move);
    expect(error ?? summary).toMatchObject({ details: { reason }, message: expect.stringMatching(message) });
    expect(textsOf(made)).toEqual(parseFiles(files));
  });
}
