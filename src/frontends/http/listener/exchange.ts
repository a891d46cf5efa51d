// One request and its response.
import { randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { JSON_TYPE, type Rejection, rejectionReply } from '../errors.ts';
import { MAX_BODY_BYTES } from '../limits.ts';

const REQUEST_ID = /^[\w.:@/+=-]{1,128}$/;

/** On every response, unless its route says otherwise. */
const HEADERS = {
  'cache-control': 'no-store',
  'x-content-type-options': 'nosniff',
  'cross-origin-resource-policy': 'same-origin',
  'content-security-policy': "default-src 'self'; frame-ancestors 'none'; base-uri 'none'; form-action 'self'",
};

const TOO_LARGE: Rejection = {
  code: 'limit_exceeded',
  status: 413,
  message: `The body is over ${MAX_BODY_BYTES} bytes. Send only the part that matters.`,
  details: { reason: 'body', limit: MAX_BODY_BYTES },
};

export class Exchange {
  readonly requestId: string;
  /** A HEAD is answered as a GET, whose body Node leaves out. */
  readonly method: string;
  /** With dot segments resolved, so that the guards and the routes see the same path. */
  readonly url: URL;

  constructor(
    readonly request: IncomingMessage,
    readonly response: ServerResponse,
    private readonly capabilities: string[],
  ) {
    const { headers, method = 'GET', url = '/' } = request;
    const offered = headers['x-request-id'];
    this.requestId = typeof offered === 'string' && REQUEST_ID.test(offered) ? offered : randomUUID();
    this.method = method === 'HEAD' ? 'GET' : method;
    this.url = new URL(`http://localhost${url.startsWith('/') ? '' : '/'}${url}`);
    for (const [name, value] of Object.entries(HEADERS)) response.setHeader(name, value);
    response.setHeader('x-request-id', this.requestId);
  }

  /** Once the response has gone, or the client has. Node tells a pipelined response nothing of the latter. */
  onClose(listener: () => void): void {
    const sources = [this.response, this.request.socket.setMaxListeners(0)];
    let isClosed = false;
    const close = (): void => {
      if (isClosed) return;
      isClosed = true;
      for (const source of sources) source.off('close', close);
      listener();
    };
    for (const source of sources) source.on('close', close);
  }

  send(status: number, headers: Record<string, string>, body: string | Uint8Array): void {
    this.response.statusCode = status;
    for (const [name, value] of Object.entries(headers)) this.response.setHeader(name, value);
    this.response.end(body);
  }

  sendJson(status: number, value: object): void {
    this.send(status, { 'content-type': JSON_TYPE }, JSON.stringify(value));
  }

  reject(rejection: Rejection): void {
    const { status, headers, body } = rejectionReply(rejection, this.requestId, this.capabilities);
    this.send(status, headers, body);
  }

  /** Undefined if it is too large, which is answered here, or if the client went away. */
  readBody(): Promise<Uint8Array<ArrayBuffer> | undefined> {
    const { request, response } = this;
    return new Promise((resolve) => {
      const chunks: Buffer[] = [];
      let size = 0;
      const refuse = (): void => {
        // The rest is read and dropped, since a client that is cut off mid-send never sees the answer.
        request.off('data', take).resume();
        this.reject(TOO_LARGE);
        resolve(undefined);
      };
      const take = (chunk: Buffer): void => {
        size += chunk.length;
        if (size > MAX_BODY_BYTES) refuse();
        else chunks.push(chunk);
      };
      if (Number(request.headers['content-length']) > MAX_BODY_BYTES) return refuse();
      if (request.headers.expect !== undefined) response.writeContinue();
      request.on('data', take);
      request.on('end', () => resolve(new Uint8Array(Buffer.concat(chunks))));
      request.on('close', () => resolve(undefined));
    });
  }
}
