// `/mcp`: streamable HTTP, in both revisions of the protocol. Each request gets a server of its own.
import { randomUUID } from 'node:crypto';
import { createMcpHandler, ProtocolErrorCode } from '@modelcontextprotocol/server';
import { isRecord } from '../../workspace/jsonc-file.ts';
import { createMcpServer } from '../mcp/server.ts';
import { callOptions, type Service } from './service.ts';

const HANDSHAKES: unknown[] = ['initialize', 'server/discover'];

export async function answerMcp(service: Service, request: Request): Promise<Response> {
  const message = request.method === 'POST' ? parseJson(await request.text()) : {};
  if (message === undefined) return protocolError(ProtocolErrorCode.ParseError, 'The body is not JSON.');
  // A batch would get round the limit on concurrent work, and the protocol dropped them in 2025-06-18.
  if (!isRecord(message)) return protocolError(ProtocolErrorCode.InvalidRequest, 'Send one message in each request.');
  const [connection, options] = [service.connectionFor(request), callOptions(request, 'mcp_http')];
  const handler = createMcpHandler(() =>
    createMcpServer(service.engine, connection, options, HANDSHAKES.includes(message.method)),
  );
  const response = await handler.fetch(request, { parsedBody: message });
  // A client of the 2025 revisions sends this back, which gives it an `undo` and savings of its own.
  if (message.method === 'initialize' && response.ok) response.headers.set('mcp-session-id', randomUUID());
  return response;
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
