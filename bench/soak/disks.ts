// A disk that is full or read-only. These mount a small file system, so the benchmark runs them in a namespace of its own.
import assert from 'node:assert/strict';
import { cpSync, mkdirSync, rmSync, statfsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { run } from '../corpus.ts';
import type { Scenario } from './interruptions.ts';
import type { Subject } from './subject.ts';

async function onSmallDisk<T>(folder: string, work: () => Promise<T>): Promise<T> {
  mkdirSync(folder, { recursive: true });
  cpSync(folder, `${folder}.copy`, { recursive: true });
  run('mount', ['-t', 'tmpfs', '-o', 'size=8m', 'tmpfs', folder], '/');
  try {
    cpSync(`${folder}.copy`, folder, { recursive: true });
    return await work();
  } finally {
    run('umount', ['--lazy', folder], '/');
  }
}

function leaveFree(filler: string, bytes: number): void {
  writeFileSync(filler, '');
  const { bavail, bsize } = statfsSync(filler);
  writeFileSync(filler, Buffer.alloc(Math.max(0, bavail * bsize - bytes)));
}

/** True if it worked. Otherwise its error must name the cause. */
async function worksOrExplains(subject: Subject, cause: RegExp, ...args: string[]): Promise<boolean> {
  const { status, stdout } = await subject.start(...args, '--json').ended;
  const { error } = JSON.parse(stdout);
  if (status === 0) return true;
  assert.notEqual(error.code, 'internal', error.message);
  assert.match(error.message, cause);
  return false;
}

async function renameWithLittleRoom(subject: Subject, filler: string, sizes: number[]): Promise<string> {
  let failed = 0;
  for (const [round, bytes] of sizes.entries()) {
    const [before, after] = [subject.wholeName(), `work${round}${'_longer'.repeat(round % 2 ? 0 : 25)}`];
    leaveFree(filler, bytes);
    const worked = await worksOrExplains(subject, /space|full/i, 'rename_symbol', before, after);
    rmSync(filler);
    await subject.ask('search', 'work');
    assert.equal(subject.wholeName(), worked ? after : before);
    if (!worked) failed++;
  }
  await subject.expectCleanIndex();
  return `${failed} of ${sizes.length} renames ran out of room, and changed nothing`;
}

export const fullStore: Scenario = (subject, rounds, random) =>
  onSmallDisk(subject.store, () => {
    const sizes = Array.from({ length: rounds }, (_, round) => (round === 0 ? 0 : Math.floor(random() * 700_000)));
    return renameWithLittleRoom(subject, join(subject.store, 'filler'), sizes);
  });

export const fullProject: Scenario = (subject) =>
  onSmallDisk(subject.root, () =>
    renameWithLittleRoom(subject, join(subject.root, '.git', 'filler'), [0, 4_096, 8_192, 0]),
  );

export const readOnlyStore: Scenario = (subject) =>
  onSmallDisk(subject.store, async () => {
    await subject.ask('index');
    run('mount', ['-o', 'remount,ro', subject.store], '/');
    const reads = await worksOrExplains(subject, /SEXTANT_HOME/, 'search', 'work');
    assert.equal(await worksOrExplains(subject, /SEXTANT_HOME/, 'rename_symbol', 'work', 'labour'), false);
    assert.equal(subject.wholeName(), 'work');
    return `an edit names the cause, and a read ${reads ? 'answers' : 'does too'}`;
  });
