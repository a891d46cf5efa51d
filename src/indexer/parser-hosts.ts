// Where a parser runs: in a thread, or in a process of its own when it might crash.
import { fork } from 'node:child_process';
import { tmpdir } from 'node:os';
import { Worker } from 'node:worker_threads';
import { assetPath } from '../model/assets.ts';
import { messageOf } from '../model/errors.ts';
import type { ExtractionJob, ExtractionResult } from './extraction.ts';

export const STACK_MB = 768;

export interface ParserEvents {
  result(result: ExtractionResult): void;
  failure(detail: string): void;
}

export interface ParserHost {
  send(job: ExtractionJob): void;
  /** Whether it keeps this process alive. */
  hold(isHeld: boolean): void;
  /** It reports nothing after this. */
  stop(): void;
}

const ignore = (): void => undefined;

export function parserThread({ result, failure }: ParserEvents, nurseryMb: number): ParserHost {
  const resourceLimits = { stackSizeMb: STACK_MB, maxYoungGenerationSizeMb: nurseryMb };
  // A host's own flags, such as a module loader, would only slow the worker down.
  const worker = new Worker(assetPath('worker.js'), { resourceLimits, execArgv: [] });
  const fail = (error: unknown): void => failure(messageOf(error));
  worker.on('message', result).on('messageerror', fail).on('error', fail);
  worker.on('exit', () => failure('its thread stopped'));
  return {
    send: (job) => worker.postMessage(job),
    hold: (isHeld) => (isHeld ? worker.ref() : worker.unref()),
    stop: () => void worker.removeAllListeners().on('error', ignore).terminate(),
  };
}

export function parserProcess({ result, failure }: ParserEvents): ParserHost {
  const child = fork(assetPath('parser.js'), {
    cwd: tmpdir(),
    env: { ...process.env, NODE_OPTIONS: undefined, NODE_EXTRA_CA_CERTS: undefined },
    execArgv: [],
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });
  child.on('message', result).on('error', (error) => failure(messageOf(error)));
  child.on('close', () => failure('it crashed'));
  return {
    send: (job) => void (child.connected && child.send(job, ignore)),
    hold(isHeld): void {
      for (const handle of [child, child.channel]) handle?.[isHeld ? 'ref' : 'unref']();
    },
    stop: () => void child.removeAllListeners().on('error', ignore).kill('SIGKILL'),
  };
}
