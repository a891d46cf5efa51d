// The engine's end of the listener: turns its messages into requests for the routes, and sends back their responses.
import { messageOf } from '../../model/errors.ts';
import { type Rejection, rejectionReply } from './errors.ts';
import type { RelayedRequest, ReplyPart } from './messages.ts';

type Handler = (request: Request) => Response | Promise<Response>;

export class Relay {
  /** The request is held too, since its signal follows the controller only while the request is alive. */
  private readonly running = new Map<number, { controller: AbortController; request: Request }>();

  constructor(
    private readonly handle: Handler,
    private readonly post: (part: ReplyPart) => void,
    private readonly capabilities: string[],
  ) {}

  async answer({ id, method, url, headers, body }: RelayedRequest): Promise<void> {
    const reject = (rejection: Rejection): void =>
      this.post({ kind: 'reply', id, ...rejectionReply(rejection, headers['x-request-id'] ?? '', this.capabilities) });
    // `Request` will not stand for this method.
    if (method === 'TRACE') return reject({ code: 'invalid_argument', status: 405, message: 'TRACE is not served.' });
    const controller = new AbortController();
    const { signal } = controller;
    try {
      const request = new Request(url, { method, headers, signal, body: method === 'GET' ? undefined : body });
      this.running.set(id, { controller, request });
      await this.send(id, await this.handle(request), signal);
    } catch (error) {
      reject({ code: 'internal', message: `Sextant failed: ${messageOf(error)}. This is a bug.` });
    } finally {
      this.running.delete(id);
    }
  }

  cancel(id: number): void {
    this.running.get(id)?.controller.abort();
  }

  private async send(id: number, response: Response, signal: AbortSignal): Promise<void> {
    // Whether the connection is kept is for the listener to say.
    const { connection: _, ...headers } = Object.fromEntries(response.headers);
    const head = { kind: 'reply', id, status: response.status, headers } as const;
    if (!response.body || !headers['content-type']?.startsWith('text/event-stream')) {
      this.post({ ...head, body: new Uint8Array(await response.arrayBuffer()) });
      return;
    }
    this.post(head);
    const sink = new WritableStream<Uint8Array>({ write: (bytes) => this.post({ kind: 'chunk', id, bytes }) });
    // With the head gone, all that is left to do about a failure is to end the stream.
    await response.body.pipeTo(sink, { signal }).catch(() => undefined);
    this.post({ kind: 'end', id });
  }
}
