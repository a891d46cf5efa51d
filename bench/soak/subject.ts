// A made-up project whose right answers are known, and the checks that every fault must end with.
import assert from 'node:assert/strict';
import { type ChildProcessByStdio, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Readable, Writable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { Contender } from '../contenders.ts';

export const USERS = 120;

export function userSource(n: number, callee = 'work'): string {
  return `import { ${callee} } from '../lib';\n\nexport function user${n}(): number {\n  return ${callee}() + ${n};\n}\n`;
}

export interface Ended {
  status: number | null;
  stdout: string;
}

export interface Traced {
  totals: { callers: number };
}

export class Subject extends Contender {
  constructor() {
    super('sextant', {
      name: 'naïve project ✓',
      download(into): void {
        mkdirSync(join(into, 'users'));
        writeFileSync(join(into, 'lib.ts'), 'export function work(): number {\n  return 1;\n}\n');
        for (let n = 0; n < USERS; n++) writeFileSync(join(into, 'users', `user${n}.ts`), userSource(n));
      },
    });
  }

  start(...args: string[]): { child: ChildProcessByStdio<Writable, Readable, null>; ended: Promise<Ended> } {
    const [program = '', ...start] = this.command;
    const child = spawn(program, [...start, ...args], {
      cwd: this.root,
      env: this.env,
      stdio: ['pipe', 'pipe', 'ignore'],
    });
    const ended = Promise.all([once(child, 'close'), text(child.stdout)]).then(([[status], stdout]) => ({
      status,
      stdout,
    }));
    return { child, ended };
  }

  async ask(...args: string[]): Promise<string> {
    const { status, stdout } = await this.start(...args).ended;
    assert.equal(status, 0, `${args.join(' ')}: ${stdout}`);
    return stdout;
  }

  /** What the one function is called now. Fails unless every file agrees, and no other file has appeared. */
  wholeName(): string {
    const [, name = ''] = /function (\w+)/.exec(readFileSync(join(this.root, 'lib.ts'), 'utf8')) ?? [];
    for (let n = 0; n < USERS; n++)
      assert.equal(readFileSync(join(this.root, 'users', `user${n}.ts`), 'utf8'), userSource(n, name));
    assert.equal(readdirSync(this.root).length + readdirSync(join(this.root, 'users')).length, 3 + USERS);
    return name;
  }

  /** The index that lived through the fault must equal one made afresh. */
  async expectCleanIndex(): Promise<void> {
    const survivor = await this.ask('export');
    rmSync(join(this.store, 'cache'), { recursive: true });
    assert.equal(survivor, await this.ask('export'));
  }

  /** Children get a few seconds to notice that their parent has gone. */
  async expectNoProcess(): Promise<void> {
    const left = (): string[] => processesOf(this.env.HOME ?? '');
    for (let tries = 0; tries < 50 && left().length > 0; tries++) await sleep(200);
    assert.deepEqual(left(), [], 'Processes were left behind');
  }
}

/** Those that were given this home, however they were detached. */
function processesOf(home: string): string[] {
  return readdirSync('/proc').filter((pid) => {
    try {
      return /^\d+$/.test(pid) && readFileSync(`/proc/${pid}/environ`, 'utf8').includes(`HOME=${home}\0`);
    } catch {
      return false;
    }
  });
}

/** The same numbers from 0 to 1 for the same seed. */
export function randomFrom(seed: number): () => number {
  let state = seed;
  return (): number => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return state / 2 ** 32;
  };
}
