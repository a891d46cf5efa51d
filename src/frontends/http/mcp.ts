// `/mcp`: streamable HTTP, in both revisions of the protocol. Each request gets a server of its own.
import { randomUUID } from 'node:crypto';
import { createMcpHandler, ProtocolErrorCode, type Server } from '@modelcontextprotocol/server';
import { isRecord } from '../../model/collections.ts';
import { detectToolchain } from '../mcp/instructions.ts';
import { createMcpServer } from '../mcp/server.ts';
import { callOptions, type Service } from './service.ts';

const HANDSHAKES: unknown[] = ['initialize', 'server/discover'];

export class McpEndpoint {
  /** The 2025 revisions cancel a call from another request, which names it by session and id. */
  private readonly cancellable = new Map<string, () => void>();

  constructor(private readonly service: Service) {}

  async answer(request: Request): Promise<Response> {
    const message = request.method === 'POST' ? parseJson(await request.text()) : {};
    if (message === undefined) return protocolError(ProtocolErrorCode.ParseError, 'The body is not JSON.');
    // A batch would get round the limit on concurrent work, and the protocol dropped them in 2025-06-18.
    if (!isRecord(message)) return protocolError(ProtocolErrorCode.InvalidRequest, 'Send one message in each request.');
    const { method, params } = message;
    if (method === 'notifications/cancelled' && isRecord(params))
      this.cancellable.get(callKey(request, params.requestId))?.();
    const handler = createMcpHandler(() => this.serverFor(request, message));
    const response = await handler.fetch(request, { parsedBody: message });
    // A client of the 2025 revisions sends this back, which also gives it an `undo` and savings of its own.
    if (method === 'initialize' && response.ok) response.headers.set('mcp-session-id', randomUUID());
    return response;
  }

  private async serverFor(request: Request, { id, method }: Record<string, unknown>): Promise<Server> {
    const { service, cancellable } = this;
    const [connection, options] = [service.connectionFor(request), callOptions(request, 'mcp_http')];
    const detection = HANDSHAKES.includes(method) ? detectToolchain(service.engine, connection) : undefined;
    const server = await createMcpServer(service.engine, connection, options, detection);
    if (method === 'tools/call' && request.headers.has('mcp-session-id')) {
      const key = callKey(request, id);
      cancellable.set(key, () => void server.close().catch(() => undefined));
      server.onclose = (): void => void cancellable.delete(key);
    }
    return server;
  }
}

function callKey({ headers }: Request, id: unknown): string {
  return JSON.stringify([headers.get('mcp-session-id'), id]);
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function protocolError(code: ProtocolErrorCode, message: string): Response {
  return Response.json({ jsonrpc: '2.0', id: null, error: { code, message } }, { status: 400 });
}
