// Keeps one host's connection alive while the server behind it is replaced.
import type { Build, Installation } from './installation.ts';
import { encode, failureOf, isRequest, isSelfDescribing, isToolCall, type Message, type Request } from './messages.ts';
import { ServerProcess } from './server-process.ts';

const FIRST_DELAY_MS = 100;
const LONGEST_DELAY_MS = 5_000;
/** After this many in a row, waiting requests get an error, and only a new one brings another try. */
const MAX_FAILURES = 6;
/** A server that lived this long did not fail for the reason that the one before it did. */
const STEADY_MS = 30_000;

export class Supervisor {
  /** The current server, and those that are finishing their calls. */
  private readonly servers = new Set<ServerProcess>();
  private current: ServerProcess | undefined;
  private waiting: Message[] = [];
  private opening: Request | undefined;
  private lastBuild: Build | undefined;
  private failures = 0;
  private backOff: NodeJS.Timeout | undefined;
  private onClosed: (() => void) | undefined;

  constructor(
    private readonly installation: Installation,
    private readonly flags: readonly string[],
    private readonly write: (line: string) => void,
  ) {}

  fromHost(message: Message): void {
    const cancelled = message.method === 'notifications/cancelled' ? message.params?.requestId : undefined;
    if (cancelled !== undefined) {
      this.waiting = this.waiting.filter(({ id }) => id !== cancelled);
      for (const server of this.servers) server.cancel(message, cancelled);
      return;
    }
    if (isRequest(message) && isSelfDescribing(message) && message.method !== 'server/discover')
      this.opening ??= { id: 0, method: 'server/discover', params: { _meta: message.params?._meta } };
    this.waiting.push(message);
    if (isRequest(message)) this.retireIfReplaced();
    this.pump();
  }

  /** Call it when the host has gone. It settles once every server has. */
  close(): Promise<void> {
    clearTimeout(this.backOff);
    for (const server of this.servers) server.end();
    return new Promise((resolve) => {
      this.onClosed = resolve;
      if (this.servers.size === 0) resolve();
    });
  }

  private pump(): void {
    if (this.onClosed || this.backOff) return;
    this.current ??= this.start();
    if (this.current?.isReady) for (const message of this.waiting.splice(0)) this.current.send(message);
  }

  /** An upgrade removes files that a running server has yet to load, so it takes no new request after one. */
  private retireIfReplaced(): void {
    const { current } = this;
    const build = this.installation.current();
    if (!current || !build || build.identity === current.build.identity) return;
    console.error('sextant: restarting into a new release.');
    this.current = undefined;
    this.waiting.unshift(...current.surrender('others'));
    current.retire();
  }

  private start(): ServerProcess | undefined {
    const build = this.installation.current();
    if (!build) {
      this.failed('its files are missing');
      return undefined;
    }
    const server: ServerProcess = new ServerProcess(build, this.flags, this.opening, {
      ready: () => this.ready(server),
      message: (message, request) => this.fromServer(message, request),
      exited: (cause) => this.exited(server, cause),
    });
    this.lastBuild ??= build;
    this.servers.add(server);
    return server;
  }

  private ready({ build }: ServerProcess): void {
    // A host on a later revision asks again by itself, when the list's lifetime is over.
    if (build.identity !== this.lastBuild?.identity && this.opening?.method === 'initialize')
      this.write(encode({ method: 'notifications/tools/list_changed' }));
    this.lastBuild = build;
    this.pump();
  }

  private fromServer(message: Message, request: Request | undefined): void {
    const { result } = message;
    if (result && request?.method === 'initialize') {
      this.opening = request;
      result.capabilities = { ...result.capabilities, tools: { listChanged: true } };
    }
    if (request && isToolCall(request)) this.failures = 0;
    this.write(encode(message));
    if (result?._meta?.binary_drift_warning !== undefined) this.installation.followStore();
  }

  private exited(server: ServerProcess, cause: string): void {
    this.servers.delete(server);
    if (this.onClosed) {
      if (this.servers.size === 0) this.onClosed();
      return;
    }
    const message = `Sextant's server stopped during this call (${cause}) and is being restarted. The call was not repeated. An edit lands whole or not at all, so see whether it did before you send one again.`;
    for (const call of server.surrender('calls')) this.write(encode(failureOf(call, 'server_restarted', message)));
    if (server !== this.current) return;
    this.current = undefined;
    this.waiting.unshift(...server.surrender('others'));
    if (!server.isReady) this.installation.didNotStart(server.build);
    if (performance.now() - server.startedAt > STEADY_MS) this.failures = 0;
    this.failed(cause);
  }

  private failed(cause: string): void {
    const delay = Math.min(LONGEST_DELAY_MS, FIRST_DELAY_MS * 2 ** this.failures++);
    const isHopeless = this.failures >= MAX_FAILURES;
    console.error(
      `sextant: the server stopped (${cause}). Next start in ${delay} ms${isHopeless ? ', if asked' : ''}.`,
    );
    if (isHopeless) {
      const message = `Sextant's server does not start (${cause}), so this request was not run. Run \`sextant doctor\`, or reinstall Sextant.`;
      for (const request of this.waiting.splice(0).filter(isRequest))
        this.write(encode(failureOf(request, 'server_down', message)));
    }
    this.backOff = setTimeout(() => {
      this.backOff = undefined;
      if (!isHopeless || this.waiting.length > 0) this.pump();
    }, delay);
  }
}
