// One `sextant serve` behind the supervisor, and the requests that it has yet to answer.
import { type ChildProcessByStdio, spawn } from 'node:child_process';
import type { Readable, Writable } from 'node:stream';
import type { Build } from './installation.ts';
import {
  encode,
  isRequest,
  isSelfDescribing,
  isToolCall,
  type Message,
  type Request,
  type RequestId,
  readMessages,
} from './messages.ts';

export interface ServerEvents {
  ready(): void;
  /** `request` is what the message answers, if it is an answer. */
  message(message: Message, request: Request | undefined): void;
  /** `cause` is a phrase, such as `killed by SIGKILL`. */
  exited(cause: string): void;
}

const OPENING_ID = 'sextant-supervisor-opening';
const OPENING_MS = 30_000;
const EXIT_MS = 5_000;

export class ServerProcess {
  readonly startedAt = performance.now();
  /** False until it has answered the opening, so that no call is lost to a server that never starts. */
  isReady: boolean;
  private readonly pending = new Map<RequestId, Request>();
  private readonly child: ChildProcessByStdio<Writable, Readable, null>;
  private isRetiring = false;
  private deadline: NodeJS.Timeout | undefined;

  /** `opening` is how the host began its connection, which each new server is told again. */
  constructor(
    readonly build: Build,
    flags: readonly string[],
    private readonly opening: Request | undefined,
    private readonly events: ServerEvents,
  ) {
    // It ends when its input does, so it cannot outlive the supervisor.
    this.child = spawn(process.execPath, [build.entry, 'serve', ...flags], {
      stdio: ['pipe', 'pipe', 'inherit'],
      windowsHide: true,
    });
    let failure: string | undefined;
    this.child.on('error', ({ message }) => {
      failure = message;
    });
    this.child.on('close', (code, signal) => {
      clearTimeout(this.deadline);
      events.exited(failure ?? (signal ? `killed by ${signal}` : `exit status ${code}`));
    });
    this.child.stdin.on('error', () => undefined);
    readMessages(this.child.stdout, (message) => this.receive(message));
    this.isReady = opening === undefined;
    if (!opening) return;
    this.killAfter(OPENING_MS);
    this.child.stdin.write(encode({ ...opening, id: OPENING_ID }));
  }

  send(message: Message): void {
    if (isRequest(message)) this.pending.set(message.id, message);
    this.child.stdin.write(encode(message));
  }

  /** Passes a cancellation on, if the request is this server's. No answer is then owed. */
  cancel(cancellation: Message, id: RequestId): void {
    if (!this.pending.delete(id)) return;
    this.child.stdin.write(encode(cancellation));
    this.endIfDone();
  }

  /** Gives up the unanswered requests of one sort. A late answer to one is dropped. */
  surrender(which: 'calls' | 'others'): Request[] {
    const requests = [...this.pending.values()].filter((request) => isToolCall(request) === (which === 'calls'));
    for (const { id } of requests) this.pending.delete(id);
    return requests;
  }

  /** Ends it once its calls are answered. */
  retire(): void {
    this.isRetiring = true;
    this.endIfDone();
  }

  end(): void {
    this.child.stdin.end();
    this.killAfter(EXIT_MS);
  }

  private receive(message: Message): void {
    if (message.id === OPENING_ID) {
      if (!this.child.stdin.writableEnded) clearTimeout(this.deadline);
      if (this.opening && !isSelfDescribing(this.opening)) this.send({ method: 'notifications/initialized' });
      this.isReady = true;
      this.events.ready();
    } else if (message.id === undefined || message.method !== undefined) this.events.message(message, undefined);
    else {
      const request = this.pending.get(message.id);
      this.pending.delete(message.id);
      if (request) this.events.message(message, request);
      this.endIfDone();
    }
  }

  private endIfDone(): void {
    if (this.isRetiring && this.pending.size === 0) this.end();
  }

  private killAfter(milliseconds: number): void {
    clearTimeout(this.deadline);
    this.deadline = setTimeout(() => this.child.kill('SIGKILL'), milliseconds);
  }
}
