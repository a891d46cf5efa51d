// Other processes get in the way: they kill Sextant, race it, or change files under it.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { existsSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { Home, indexFileOf } from '../../src/store/home.ts';
import { Journal } from '../../src/store/journal.ts';
import { Session } from '../session.ts';
import { type Subject, type Traced, USERS, userSource } from './subject.ts';

export type Scenario = (subject: Subject, rounds: number, random: () => number) => Promise<string>;

async function callersOf(subject: Subject, name: string): Promise<number> {
  const traced: Traced = JSON.parse(await subject.ask('trace', name, '--json', '--precise=false'));
  return traced.totals.callers;
}

export const killedWhileIndexing: Scenario = async (subject, rounds, random) => {
  const usualMs = 1000 * subject.coldIndex().wall;
  let killed = 0;
  for (let round = 0; round < rounds; round++) {
    if (round % 2 === 0) rmSync(subject.store, { recursive: true });
    const { child, ended } = subject.start('index', '--force');
    await sleep(random() * usualMs);
    child.kill('SIGKILL');
    if ((await ended).status === null) killed++;
    assert.equal(await callersOf(subject, 'work'), USERS);
  }
  await subject.expectCleanIndex();
  return `${killed} of ${rounds} runs were killed`;
};

export const killedWhileEditing: Scenario = async (subject, rounds, random) => {
  const home = new Home(subject.store);
  const journal = new Journal(home, home.recordOf(subject.root));
  const usualMs = 1000 * subject.measure('rename_symbol', 'work', 'first').wall;
  let midWrite = 0;
  for (let round = 0; round < rounds; round++) {
    const { child, ended } = subject.start('rename_symbol', subject.wholeName(), `work${round}`);
    // The writes are a small part of the call, so every other round waits for them to begin.
    while (round % 2 === 0 && child.exitCode === null && !journal.isMidWrite) await sleep(1);
    await sleep(random() * (round % 2 === 0 ? 40 : usualMs));
    child.kill('SIGKILL');
    await ended;
    if (journal.isMidWrite) midWrite++;
    await subject.ask('search', 'work');
    assert.equal(await callersOf(subject, subject.wholeName()), USERS);
  }
  await subject.expectCleanIndex();
  return `${midWrite} of ${rounds} kills fell among the writes`;
};

export const eightProcesses: Scenario = async (subject, rounds) => {
  const turns = Math.ceil(rounds / 8);
  const work = async (own: number): Promise<void> => {
    for (let turn = 0; turn < turns; turn++) {
      await subject.ask('rename_symbol', turn === 0 ? `user${own}` : `user${own}v${turn}`, `user${own}v${turn + 1}`);
      assert.equal(await callersOf(subject, 'work'), USERS);
    }
    assert.match(
      readFileSync(join(subject.root, 'users', `user${own}.ts`), 'utf8'),
      new RegExp(`user${own}v${turns}\\(`),
    );
  };
  await Promise.all(Array.from({ length: 8 }, (_, own) => work(own)));
  await subject.expectCleanIndex();
  return `${8 * turns} renames and as many traces`;
};

/** Calls while `disturb` runs may see any mixture of the files, but must not fail. The one after it must be exact. */
async function askThroughout(
  subject: Subject,
  rounds: number,
  disturb: (round: number) => Promise<string>,
): Promise<string> {
  const session = await Session.open(subject);
  let during = 0;
  try {
    for (let round = 0; round < rounds; round++) {
      let isOver = false;
      const disturbed = disturb(round).finally(() => {
        isOver = true;
      });
      for (; !isOver; during++) {
        const [found] = await Promise.all([
          session.json<{ total: number }>('search', { query: 'return', mode: 'text' }),
          session.call('context', { id: 'user7' }),
        ]);
        assert.ok(found.total > 0, 'A search came back empty');
      }
      assert.equal(
        (await session.json<Traced>('trace', { id: await disturbed, precise: false })).totals.callers,
        USERS,
      );
    }
  } finally {
    await session.close();
  }
  await subject.expectCleanIndex();
  return `${2 * during} calls overlapped ${rounds} disturbances`;
}

export const branchSwitch: Scenario = async (subject, rounds, random) => {
  subject.git('branch', 'work');
  subject.git('switch', '--quiet', '--create', 'labour');
  await subject.ask('rename_symbol', 'work', 'labour');
  subject.git('commit', '--quiet', '--all', '--message', 'Rename');
  return askThroughout(subject, rounds, async (round) => {
    const branch = round % 2 === 0 ? 'work' : 'labour';
    await sleep(random() * 30);
    await promisify(execFile)('git', ['switch', '--quiet', branch], { cwd: subject.root });
    return branch;
  });
};

export const vanishingFiles: Scenario = (subject, rounds, random) =>
  askThroughout(subject, rounds, async () => {
    const fileOf = (n: number): string => join(subject.root, 'users', `user${n}.ts`);
    for (let step = 0; step < 200; step++) {
      const n = Math.floor(random() * USERS);
      if (existsSync(fileOf(n))) rmSync(fileOf(n));
      else writeFileSync(fileOf(n), userSource(n));
      await sleep(1);
    }
    for (let n = 0; n < USERS; n++) writeFileSync(fileOf(n), userSource(n));
    return 'work';
  });

export const storeRemoved: Scenario = async (subject, rounds) => {
  const session = await Session.open(subject);
  try {
    for (let round = 0; round < Math.ceil(rounds / 4); round++) {
      await session.call('rename_symbol', { symbol: subject.wholeName(), newName: `work${round}` });
      // Another process must find what this one recorded since the store came back.
      await subject.ask('undo');
      assert.match(await subject.ask('stats'), /rename_symbol: 1 call/);
      rmSync(subject.store, { recursive: true });
      assert.equal((await session.json<Traced>('trace', { id: 'work', precise: false })).totals.callers, USERS);
    }
  } finally {
    await session.close();
  }
  return 'a running server went on';
};

/** Files are saved meanwhile, so that the harm falls on updates as well as on reads. */
function harmIndex(harm: (file: string, random: () => number) => void): Scenario {
  return (subject, rounds, random) => {
    const file = indexFileOf(new Home(subject.store).recordOf(subject.root));
    return askThroughout(subject, rounds, async (round) => {
      for (let n = 0; n < USERS; n++)
        writeFileSync(join(subject.root, 'users', `user${n}.ts`), `${userSource(n)}// ${round}\n`);
      await sleep(random() * 600);
      if (existsSync(file)) harm(file, random);
      return 'work';
    });
  };
}

export const cacheRemovedInMidCall = harmIndex((file) => rmSync(dirname(file), { recursive: true, maxRetries: 5 }));

export const indexTruncatedInMidCall = harmIndex((file, random) =>
  truncateSync(file, Math.floor(random() * statSync(file).size)),
);
