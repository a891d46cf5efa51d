// Worker threads that parse. A worker that dies or hangs costs only the file that it was on.
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { assetPath } from '../model/assets.ts';
import { messageOf } from '../model/errors.ts';
import type { ExtractionJob, ExtractionResult } from './extraction.ts';

interface Pending {
  job: ExtractionJob;
  resolve: (result: ExtractionResult) => void;
}

/** One core is left for the main thread, which writes the index. */
const MAX_WORKERS = Math.min(8, Math.max(1, availableParallelism() - 1));
/** Each worker warms up its own compiled code, so another is worth it only for a real backlog. */
const BACKLOG_FOR_ANOTHER_WORKER = 48;
const FILE_DEADLINE_MS = 120_000;
const IDLE_LIFETIME_MS = 60_000;
const STACK_MB = 512;
/** A large nursery saves time over many files. A worker that stays for a server's edits would only creep up to its size. */
const NURSERY_MB = { many: 48, few: 6 };

class Lane {
  readonly queue: Pending[] = [];
  private worker: Worker | undefined;
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly nurseryMb: () => number) {}

  submit(pending: Pending): void {
    this.worker ??= this.start();
    this.worker.postMessage(pending.job);
    if (this.queue.push(pending) === 1) this.watch();
  }

  stop(): void {
    clearTimeout(this.timer);
    void this.worker
      ?.removeAllListeners()
      .on('error', () => undefined)
      .terminate();
    this.worker = undefined;
  }

  private start(): Worker {
    const resourceLimits = { stackSizeMb: STACK_MB, maxYoungGenerationSizeMb: this.nurseryMb() };
    // A host's own flags, such as a module loader, would only slow the worker down.
    const worker = new Worker(assetPath('worker.js'), { resourceLimits, execArgv: [] });
    worker.on('message', (result: ExtractionResult) => {
      this.queue.shift()?.resolve(result);
      // A parser that has thrown may have left its memory in any state.
      if ('skip' in result && result.skip.code === 'parser_failed') this.restart();
      else this.watch();
    });
    worker.on('error', (error) => this.fail(messageOf(error)));
    worker.on('exit', () => this.fail('its thread stopped'));
    return worker;
  }

  private watch(): void {
    clearTimeout(this.timer);
    if (this.queue.length > 0) {
      this.worker?.ref();
      this.timer = setTimeout(() => this.fail('it took too long'), FILE_DEADLINE_MS).unref();
    } else {
      this.worker?.unref();
      this.timer = setTimeout(() => this.stop(), IDLE_LIFETIME_MS).unref();
    }
  }

  private fail(detail: string): void {
    this.queue.shift()?.resolve({ skip: { code: 'parser_failed', detail } });
    this.restart();
  }

  private restart(): void {
    this.stop();
    for (const pending of this.queue.splice(0)) this.submit(pending);
  }
}

export class ExtractionPool {
  private readonly lanes: Lane[] = [];
  private nurseryMb = NURSERY_MB.few;

  extract(job: ExtractionJob): Promise<ExtractionResult> {
    let [lane] = this.lanes.toSorted((a, b) => a.queue.length - b.queue.length);
    if (!lane || (lane.queue.length >= BACKLOG_FOR_ANOTHER_WORKER && this.lanes.length < MAX_WORKERS)) {
      lane = new Lane(() => this.nurseryMb);
      this.lanes.push(lane);
    }
    return new Promise((resolve) => lane.submit({ job, resolve }));
  }

  /** Until `release`, workers take more memory to go faster. */
  expectMany(): void {
    this.release();
    this.nurseryMb = NURSERY_MB.many;
  }

  /** Gives back the memory of workers that have nothing to do. They start again when needed. */
  release(): void {
    this.nurseryMb = NURSERY_MB.few;
    for (const lane of this.lanes) if (lane.queue.length === 0) lane.stop();
  }

  close(): void {
    for (const lane of this.lanes.splice(0)) {
      lane.stop();
      for (const { resolve } of lane.queue)
        resolve({ skip: { code: 'parser_failed', detail: 'Sextant was stopping' } });
    }
  }
}
