// As much of JSON-RPC on stdio as the supervisor must understand. Everything else passes through untouched.
import { randomUUID } from 'node:crypto';
import type { Readable } from 'node:stream';
import { bareEnvelope } from '../../tools/runtime/bare-envelope.ts';
import { readLines } from '../mcp/lines.ts';

export type RequestId = string | number;

export interface Message {
  id?: RequestId;
  method?: string;
  params?: { _meta?: Record<string, unknown>; requestId?: RequestId; arguments?: { format?: unknown } };
  result?: { _meta?: Record<string, unknown>; capabilities?: Record<string, object> };
}

export type Request = Message & { id: RequestId; method: string };

const VERSION_KEY = 'io.modelcontextprotocol/protocolVersion';
const INTERNAL_ERROR = -32_603;

export function isRequest(message: Message): message is Request {
  return message.id !== undefined && message.method !== undefined;
}

/** Only a tool call can have an effect. Any other request is safe to send again. */
export function isToolCall({ method }: Message): boolean {
  return method === 'tools/call';
}

/** From revision 2026-07-28 on there is no `initialize`, and each request says who sends it. */
export function isSelfDescribing({ params }: Message): boolean {
  return params?._meta?.[VERSION_KEY] !== undefined;
}

export function encode(message: object): string {
  return `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`;
}

/** `refuse` gets the answer to a request that is too long to read. */
export function readMessages(
  stream: Readable,
  receive: (message: Message) => void,
  refuse: (answer: string) => void = () => undefined,
): void {
  const receiveLine = (line: string): void => {
    const message = parse(line);
    if (message) receive(message);
    else console.error('sextant: ignored a line that is not a JSON-RPC message.');
  };
  readLines(stream, receiveLine, refuse);
}

function parse(line: string): Message | undefined {
  try {
    const value: unknown = JSON.parse(line);
    return typeof value === 'object' && value !== null && !Array.isArray(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** For a tool call, the error that any tool gives, since a model is not always shown a protocol error. */
export function failureOf(request: Request, reason: string, message: string): object {
  const { id, params } = request;
  if (!isToolCall(request)) return { id, error: { code: INTERNAL_ERROR, message } };
  const _meta = bareEnvelope(randomUUID(), ['supervised', 'standardized_error_envelope']);
  const text =
    params?.arguments?.format === 'json'
      ? JSON.stringify({ error: { code: 'internal', message, details: { reason } }, _meta })
      : `Error (internal): ${message}\n_meta ${JSON.stringify({ complexity_tier: _meta.complexity_tier })}`;
  const result = { content: [{ type: 'text', text }], isError: true, _meta };
  return { id, result: isSelfDescribing(request) ? { ...result, resultType: 'complete' } : result };
}
