// `/v1/events`: server-sent events.
import { randomUUID } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import type { EngineEvent } from '../../../tools/runtime/events.ts';
import { MAX_EVENT_STREAMS } from '../limits.ts';
import type { Exchange } from './exchange.ts';

const KEPT_EVENTS = 256;
/** A reader that falls this far behind is dropped, and can resume from its last id. */
const MAX_UNREAD_BYTES = 1024 * 1024;
/** Often enough for the proxies that close a silent connection. */
const KEEP_ALIVE_MS = 15_000;

export class EventStreams {
  private readonly readers = new Set<ServerResponse>();
  private readonly recent: { id: string; frame: string }[] = [];
  /** Keeps an id from before a restart from being taken for one of this run's. */
  private readonly run = randomUUID().slice(0, 8);
  private count = 0;

  get size(): number {
    return this.readers.size;
  }

  /** `hello` is the state that the events which follow will change. */
  open(exchange: Exchange, hello: object): void {
    const { request, response } = exchange;
    if (this.readers.size >= MAX_EVENT_STREAMS) {
      exchange.reject({
        code: 'limit_exceeded',
        status: 503,
        message: `${MAX_EVENT_STREAMS} event streams are already open. Close one first.`,
        details: { reason: 'streams', limit: MAX_EVENT_STREAMS },
      });
      return;
    }
    response.writeHead(200, { 'content-type': 'text/event-stream', 'x-accel-buffering': 'no' });
    if (request.method === 'HEAD') {
      response.end();
      return;
    }
    const lastSeen = this.recent.findIndex(({ id }) => id === request.headers['last-event-id']);
    const missed = lastSeen < 0 ? [] : this.recent.slice(lastSeen + 1);
    response.write(frameOf({ type: 'hello', resumed: lastSeen >= 0, ...hello }));
    for (const { frame } of missed) response.write(frame);
    const keepAlive = setInterval(() => this.write(response, ':\n\n'), KEEP_ALIVE_MS);
    this.readers.add(response);
    exchange.onClose(() => {
      clearInterval(keepAlive);
      this.readers.delete(response);
    });
  }

  publish(event: EngineEvent): void {
    const id = `${this.run}-${++this.count}`;
    const frame = `id: ${id}\n${frameOf(event)}`;
    if (this.recent.push({ id, frame }) > KEPT_EVENTS) this.recent.shift();
    for (const reader of this.readers) this.write(reader, frame);
  }

  close(): void {
    for (const reader of this.readers) reader.end(frameOf({ type: 'shutdown' }));
    this.readers.clear();
  }

  private write(reader: ServerResponse, frame: string): void {
    if (reader.writableLength > MAX_UNREAD_BYTES) reader.destroy();
    else if (!reader.writableEnded) reader.write(frame);
  }
}

/** JSON holds no line break, so no name or message can end a frame early. */
function frameOf<Event extends { type: string }>(event: Event): string {
  return `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`;
}
