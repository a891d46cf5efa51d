// The server under test, a bare one to compare it with, and how both are watched.
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';

export interface Started {
  url: string;
  child: ChildProcess;
  exited: Promise<unknown[]>;
}

const BARE = `const server = require('node:http').createServer((_, response) => response.end('{}'));
server.listen(0, '127.0.0.1', () => console.error('http://127.0.0.1:' + server.address().port));`;

/** The program must print its URL on standard error. */
export async function start([program = '', ...args]: string[], env: NodeJS.ProcessEnv): Promise<Started> {
  const child = spawn(program, args, { env, stdio: ['ignore', 'inherit', 'pipe'] });
  const exited = once(child, 'exit');
  const [line] = await Promise.race([once(child.stderr, 'data'), exited]);
  const [url] = /http:\/\/[\d.:]+/.exec(String(line)) ?? [];
  if (url === undefined) throw new Error(`The server did not start: ${line}`);
  child.stderr.pipe(process.stderr);
  return { url, child, exited };
}

export function startBare(): Promise<Started> {
  return start([process.execPath, '-e', BARE], {});
}

/** Takes a sample, waits, and goes round until `work` has settled. */
export async function sampleDuring(
  work: Promise<unknown>,
  pauseMs: number,
  take: () => Promise<number>,
): Promise<number[]> {
  let isOver = false;
  const finish = (): void => {
    isOver = true;
  };
  work.then(finish, finish);
  const samples: number[] = [];
  while (!isOver) {
    samples.push(await take());
    await sleep(pauseMs);
  }
  return samples;
}

export async function timeOf(work: () => Promise<unknown>): Promise<number> {
  const startedAt = performance.now();
  await work();
  return performance.now() - startedAt;
}
