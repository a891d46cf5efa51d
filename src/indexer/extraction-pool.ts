// The workers that parse. One that dies or hangs costs only the file that it was on.
import { availableParallelism } from 'node:os';
import { languageNamed } from '../languages/registry.ts';
import type { ExtractionJob, ExtractionResult } from './extraction.ts';
import { type ParserEvents, type ParserHost, parserProcess, parserThread, STACK_MB } from './parser-hosts.ts';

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
/** A native parser that runs out of stack ends its process. Oxc takes up to 1.2 KB of it for a character of `a<a<a<`. */
const SAFE_NATIVE_LENGTH = (STACK_MB * 2 ** 20) / 1_536;
/** A large nursery saves time over many files. A worker that stays for a server's edits would only creep up to its size. */
const NURSERY_MB = { many: 48, few: 6 };

class Lane {
  readonly queue: Pending[] = [];
  private worker: ParserHost | undefined;
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly host: (events: ParserEvents) => ParserHost) {}

  submit(pending: Pending): void {
    this.worker ??= this.start();
    this.worker.send(pending.job);
    if (this.queue.push(pending) === 1) this.watch();
  }

  stop(): void {
    clearTimeout(this.timer);
    this.worker?.stop();
    this.worker = undefined;
  }

  private start(): ParserHost {
    return this.host({
      result: (result) => {
        this.queue.shift()?.resolve(result);
        // A parser that has thrown may have left its memory in any state.
        if ('skip' in result && result.skip.code === 'parser_failed') this.restart();
        else this.watch();
      },
      failure: (detail) => this.fail(detail),
    });
  }

  private watch(): void {
    const isBusy = this.queue.length > 0;
    clearTimeout(this.timer);
    this.worker?.hold(isBusy);
    this.timer = isBusy
      ? setTimeout(() => this.fail('it took too long'), FILE_DEADLINE_MS).unref()
      : setTimeout(() => this.stop(), IDLE_LIFETIME_MS).unref();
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
  private readonly isolated = new Lane(parserProcess);
  private nurseryMb = NURSERY_MB.few;

  extract(job: ExtractionJob): Promise<ExtractionResult> {
    const mayCrash = job.text.length > SAFE_NATIVE_LENGTH && languageNamed(job.language)?.hasNativeParser;
    const lane = mayCrash && !job.facts ? this.isolated : this.leastBusyLane();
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
    for (const lane of [...this.lanes, this.isolated]) if (lane.queue.length === 0) lane.stop();
  }

  close(): void {
    for (const lane of [...this.lanes.splice(0), this.isolated]) {
      lane.stop();
      for (const { resolve } of lane.queue.splice(0))
        resolve({ skip: { code: 'parser_failed', detail: 'Sextant was stopping' } });
    }
  }

  private leastBusyLane(): Lane {
    const [lane] = this.lanes.toSorted((a, b) => a.queue.length - b.queue.length);
    if (lane && (lane.queue.length < BACKLOG_FOR_ANOTHER_WORKER || this.lanes.length >= MAX_WORKERS)) return lane;
    const added = new Lane((events) => parserThread(events, this.nurseryMb));
    this.lanes.push(added);
    return added;
  }
}
