// Passes requests to the engine's thread, a bounded number at a time, and writes out its replies.
import type { Rejection } from '../errors.ts';
import { MAX_RUNNING, MAX_WAITING } from '../limits.ts';
import type { RelayedRequest, ReplyPart, ToEngine } from '../messages.ts';
import type { Exchange } from './exchange.ts';

const BUSY: Rejection = {
  code: 'limit_exceeded',
  status: 503,
  message: `${MAX_RUNNING + MAX_WAITING} requests are already under way. Try again shortly.`,
  details: { reason: 'busy', limit: MAX_RUNNING + MAX_WAITING },
  headers: { 'retry-after': '1' },
};

export const STOPPING: Rejection = {
  code: 'cancelled',
  message: 'The server is shutting down. Try again once it is back.',
  details: { reason: 'shutdown' },
  headers: { 'retry-after': '1', connection: 'close' },
};

export class Forwarder {
  private lastId = 0;
  /** Their bodies are still arriving. */
  private readonly receiving = new Set<Exchange>();
  private readonly waiting = new Map<Exchange, RelayedRequest>();
  /** A request keeps its turn until the engine lets go of it, even if its client has left. */
  private readonly running = new Map<number, Exchange>();

  constructor(private readonly post: (message: ToEngine) => void) {}

  get load(): { running: number; waiting: number } {
    return { running: this.running.size, waiting: this.waiting.size + this.receiving.size };
  }

  async forward(exchange: Exchange): Promise<void> {
    if (this.load.running + this.load.waiting >= MAX_RUNNING + MAX_WAITING) return exchange.reject(BUSY);
    const id = ++this.lastId;
    const { request, method, url, requestId } = exchange;
    exchange.onClose(() => {
      this.receiving.delete(exchange);
      this.waiting.delete(exchange);
      if (this.running.has(id)) this.post({ kind: 'cancel', id });
    });
    this.receiving.add(exchange);
    const body = await exchange.readBody();
    if (!this.receiving.delete(exchange) || !body) return;
    const passed = Object.entries(request.headers).filter(([name]) => name !== 'authorization');
    const headers = Object.fromEntries([
      ...passed.map(([name, value]) => [name, String(value)]),
      ['x-request-id', requestId],
    ]);
    this.waiting.set(exchange, { id, method, url: url.href, headers, body });
    this.startNext();
  }

  receive(part: ReplyPart): void {
    const exchange = this.running.get(part.id);
    if (!exchange) return;
    const { response } = exchange;
    if (part.kind === 'chunk') response.write(part.bytes);
    else if (part.kind === 'end') response.end();
    else if (part.body === undefined) response.writeHead(part.status, part.headers).flushHeaders();
    else exchange.send(part.status, part.headers, part.body);
    if (part.kind === 'chunk' || (part.kind === 'reply' && part.body === undefined)) return;
    this.running.delete(part.id);
    this.startNext();
  }

  /** For when the time to drain has run out. A running call still gets to say how it ended. */
  cancelAll(): void {
    for (const exchange of this.receiving) exchange.response.destroy();
    for (const exchange of this.waiting.keys()) exchange.reject(STOPPING);
    this.waiting.clear();
    for (const id of this.running.keys()) this.post({ kind: 'cancel', id });
  }

  private startNext(): void {
    for (const [exchange, request] of this.waiting) {
      if (this.running.size >= MAX_RUNNING) return;
      this.waiting.delete(exchange);
      this.running.set(request.id, exchange);
      this.post({ kind: 'request', request });
    }
  }
}
