// The socket's end of the server. It guards every request, and answers those that need no index.
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, systemCode } from '../../../model/errors.ts';
import { type Rejection, wrongMethod } from '../errors.ts';
import { MAX_CONNECTIONS, REQUEST_TIMEOUT_MS } from '../limits.ts';
import type { ListenerData, ToEngine, ToListener } from '../messages.ts';
import { EventStreams } from './event-streams.ts';
import { Exchange } from './exchange.ts';
import { Forwarder, STOPPING } from './forwarder.ts';
import { Guards } from './guards.ts';
import { Metrics } from './metrics.ts';
import { RateLimiter } from './rate.ts';
import { Readiness } from './readiness.ts';

/** Longer than the minute for which common proxies keep an idle connection, so that they close it first. */
const KEEP_ALIVE_MS = 65_000;
const DRAIN_POLL_MS = 100;
/** For cancelled calls to wind up and say so. */
const WIND_UP_MS = 3_000;

export class Listener {
  private readonly server: Server;
  private readonly guards: Guards;
  private readonly rate: RateLimiter;
  private readonly forwarder: Forwarder;
  private readonly readiness: Readiness;
  private readonly metrics: Metrics;
  private readonly streams = new EventStreams();
  private readonly unanswered = new Set<ServerResponse>();
  /** Set once draining has begun. */
  private drainDeadline: number | undefined;

  constructor(
    private readonly data: ListenerData,
    private readonly post: (message: ToEngine) => void,
  ) {
    const { settings } = data;
    this.guards = new Guards(settings);
    this.rate = new RateLimiter(settings.rateLimit);
    this.forwarder = new Forwarder(post);
    this.readiness = new Readiness(settings.roots);
    this.metrics = new Metrics(data, {
      sextant_requests_running: ['Requests that the engine is working on.', () => this.forwarder.load.running],
      sextant_requests_waiting: ['Requests that are waiting for a turn.', () => this.forwarder.load.waiting],
      sextant_event_streams: ['Open event streams.', () => this.streams.size],
      sextant_ready: ['1 while /v1/ready answers 200.', () => Number(this.status === 'ready')],
    });
    const accept = (request: IncomingMessage, response: ServerResponse): void => this.accept(request, response);
    const timeouts = { requestTimeout: REQUEST_TIMEOUT_MS, keepAliveTimeout: KEEP_ALIVE_MS };
    // A client that asks before it sends its body is told to go on only once the guards have passed it.
    this.server = createServer({ ...timeouts, connectionsCheckingInterval: 5_000 }, accept).on('checkContinue', accept);
    this.server.maxConnections = MAX_CONNECTIONS;
  }

  listen(): void {
    const { server, post } = this;
    const { port, host } = this.data.settings;
    server.on('error', (error) => {
      // Failing to accept one connection, as when descriptors run out, is no reason to stop.
      if (server.listening) console.error(`sextant: ${error.message}`);
      else post({ kind: 'cannot_listen', code: systemCode(error), message: error.message });
    });
    server.listen(port, host, () => post({ kind: 'listening', port: (server.address() as AddressInfo).port }));
  }

  receive(message: ToListener): void {
    if (message.kind === 'call') this.metrics.countCall(message.call);
    else if (message.kind === 'drain') void this.drain(message.graceMs);
    else if (message.kind !== 'event') this.forwarder.receive(message);
    else {
      this.readiness.note(message.event);
      this.metrics.countEvent(message.event);
      this.streams.publish(message.event);
    }
  }

  private get status(): string {
    return this.drainDeadline === undefined ? this.readiness.status : 'draining';
  }

  private accept(request: IncomingMessage, response: ServerResponse): void {
    const exchange = new Exchange(request, response, this.data.capabilities);
    exchange.onClose(() => {
      this.unanswered.delete(response);
      this.metrics.countRequest(
        exchange.method,
        exchange.url.pathname,
        response.headersSent ? response.statusCode : 499,
      );
    });
    if (this.status === 'draining') response.setHeader('connection', 'close');
    const rejection = this.check(exchange);
    if (rejection) {
      exchange.reject(rejection);
      return;
    }
    this.route(exchange).catch((error: unknown) => {
      if (response.headersSent) response.destroy();
      else exchange.reject({ code: 'internal', message: `Sextant failed: ${messageOf(error)}. This is a bug.` });
    });
  }

  private check({ request: { headers, socket }, method, url: { pathname } }: Exchange): Rejection | undefined {
    const foreign = this.guards.checkSite(headers);
    // A probe must get its answer under any load, and while draining.
    if (foreign || (method === 'GET' && (pathname === '/v1/health' || pathname === '/v1/ready'))) return foreign;
    return (
      this.rate.check(socket.remoteAddress ?? '') ??
      this.guards.checkKey(method, pathname, headers) ??
      (this.status === 'draining' && pathname !== '/v1/metrics' ? STOPPING : undefined)
    );
  }

  private async route(exchange: Exchange): Promise<void> {
    const { method, url, request, response } = exchange;
    const { status, readiness, metrics } = this;
    const { version } = this.data;
    // The probes need no key, so without one they give the bare status.
    const ifTrusted = (facts: object): object => (this.guards.isTrusted(request.headers) ? facts : {});
    switch (`${method} ${url.pathname}`) {
      case 'GET /v1/health': {
        const facts = { version, uptime_s: Math.floor(process.uptime()), ...this.forwarder.load };
        return exchange.sendJson(200, { status: 'ok', ...ifTrusted(facts) });
      }
      case 'GET /v1/ready':
        return exchange.sendJson(status === 'ready' ? 200 : 503, {
          status,
          ...ifTrusted({ projects: readiness.projects }),
        });
      case 'GET /v1/metrics':
        return exchange.send(200, { 'content-type': metrics.registry.contentType }, await metrics.registry.metrics());
      case 'GET /v1/events':
        return this.streams.open(exchange, { version, projects: readiness.projects });
    }
    if (/^\/v1\/(ready|metrics|events)$/.test(url.pathname)) return exchange.reject(wrongMethod(url.pathname, ['GET']));
    this.unanswered.add(response);
    return this.forwarder.forward(exchange);
  }

  /** The socket stays open meanwhile, so that a client gets a 503 that it can retry rather than a reset. */
  private async drain(graceMs: number): Promise<void> {
    const isFirst = this.drainDeadline === undefined;
    this.drainDeadline = performance.now() + graceMs;
    if (!isFirst) return;
    for (const response of this.unanswered) if (!response.headersSent) response.setHeader('connection', 'close');
    await this.untilAnswered();
    this.forwarder.cancelAll();
    this.drainDeadline = performance.now() + WIND_UP_MS;
    await this.untilAnswered();
    this.streams.close();
    this.server.close(() => this.post({ kind: 'closed' }));
    setTimeout(() => this.server.closeAllConnections(), DRAIN_POLL_MS);
  }

  private async untilAnswered(): Promise<void> {
    do await sleep(DRAIN_POLL_MS);
    while (this.unanswered.size > 0 && performance.now() < (this.drainDeadline ?? 0));
  }
}
