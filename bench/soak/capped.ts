// Calls that are killed, and fail their scenario, if they pass a cap on memory or processor time.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { sumOf } from '../../src/model/collections.ts';
import type { Subject } from './subject.ts';

export interface Usage {
  /** Resident, in MB. */
  memory: number;
  /** In seconds, which unlike the clock's do not depend on what else the machine is doing. */
  cpu: number;
}

export interface Answer {
  error?: { code: string; message: string };
  total?: number;
  skipped?: { file_path: string; reason: string }[];
}

const CAPS: Usage = { memory: 4_096, cpu: 300 };
const TICKS_PER_SECOND = 100;

/** Zero for a process that has ended. */
export function usageOf(pid: number | undefined): Usage {
  try {
    const [, kilobytes = 0] = /VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8')) ?? [];
    const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8')
      .replace(/^.*\) /, '')
      .split(' ')
      .slice(11);
    return { memory: Number(kilobytes) / 1024, cpu: (Number(user) + Number(system)) / TICKS_PER_SECOND };
  } catch {
    return { memory: 0, cpu: 0 };
  }
}

/** With its running children, since the largest files are parsed in one. */
function familyUsageOf(pid: number | undefined): Usage {
  let children: string[] = [];
  try {
    children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').match(/\d+/g) ?? [];
  } catch {
    // It has ended.
  }
  const all = [pid, ...children.map(Number)].map(usageOf);
  return { memory: sumOf(all, ({ memory }) => memory), cpu: sumOf(all, ({ cpu }) => cpu) };
}

export class Capped {
  private readonly most: Usage = { memory: 0, cpu: 0 };

  constructor(private readonly subject: Subject) {}

  /** A result or a clear error. */
  async call(tool: string, args: object = {}): Promise<Answer> {
    const { most } = this;
    const { child, ended } = this.subject.start('call', tool);
    child.stdin.on('error', () => undefined).end(JSON.stringify(args));
    const watch = setInterval(() => {
      const { memory, cpu } = familyUsageOf(child.pid);
      Object.assign(most, { memory: Math.max(most.memory, memory), cpu: Math.max(most.cpu, cpu) });
      if (memory > CAPS.memory || cpu > CAPS.cpu) child.kill('SIGKILL');
    }, 50);
    const { status, stdout } = await ended.finally(() => clearInterval(watch));
    assert.ok(status === 0 || status === 1, `${tool} ended with ${status ?? child.signalCode}, ${this.cost}`);
    const answer: Answer = JSON.parse(stdout);
    assert.notEqual(answer.error?.code, 'internal', `${tool}: ${answer.error?.message}`);
    return answer;
  }

  /** Updates the index, and gives each skipped file's reason. */
  async skipped(): Promise<Record<string, string>> {
    const { skipped = [], error } = await this.call('index');
    assert.equal(error, undefined);
    return Object.fromEntries(skipped.map(({ file_path, reason }) => [file_path, reason]));
  }

  get cost(): string {
    return `at most ${this.most.memory.toFixed(0)} MB and ${this.most.cpu.toFixed(0)} s a call`;
  }
}
