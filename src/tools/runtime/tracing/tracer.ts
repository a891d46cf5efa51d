// One span for each call. The SDK is loaded with the first span, so a process that sends none never pays for it.
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../../model/errors.ts';
import type { CallSpan, SpanSender } from './sender.ts';
import { type TraceSettings, traceSettings } from './settings.ts';

/** A collector that is down must not hold a command for the exporter's ten seconds of retries. */
const FLUSH_MS = 2_000;

export class Tracer {
  private sender: Promise<SpanSender | undefined> | undefined;
  private hasWarned = false;

  private constructor(private readonly settings: TraceSettings) {}

  static fromEnvironment(): Tracer | undefined {
    const settings = traceSettings(process.env);
    if (!settings) return undefined;
    if (!('problem' in settings)) return new Tracer(settings);
    console.error(`sextant: Traces are off: ${settings.problem}.`);
    return undefined;
  }

  record(span: CallSpan): void {
    this.sender ??= import('./sender.ts')
      .then(({ SpanSender }) => new SpanSender(this.settings, this.warn))
      .catch(this.warn);
    void this.sender.then((sender) => sender?.send(span)).catch(this.warn);
  }

  async close(): Promise<void> {
    const sender = await this.sender;
    if (!sender) return;
    const late = sleep(FLUSH_MS, new Error(`no answer in ${FLUSH_MS} ms`));
    const failure = await Promise.race([sender.close().catch((error: unknown) => error), late]);
    if (failure) this.warn(failure);
  }

  /** Once, since a collector that is down fails every batch. */
  private readonly warn = (error: unknown): undefined => {
    const collector = new URL(this.settings.url).host;
    if (!this.hasWarned) console.error(`sextant: Traces did not reach ${collector}: ${messageOf(error)}.`);
    this.hasWarned = true;
  };
}
