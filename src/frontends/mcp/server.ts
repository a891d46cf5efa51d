// The tool registry as an MCP server. One is made for each connection, on any transport.

import { setTimeout as sleep } from 'node:timers/promises';
import {
  type Tool as McpTool,
  ProtocolError,
  ProtocolErrorCode,
  Server,
  type ServerContext,
} from '@modelcontextprotocol/server';
import { buildInfo } from '../../model/assets.ts';
import { didYouMean, quote } from '../../model/text.ts';
import type { Connection, Tool } from '../../tools/kit/tool.ts';
import { findTool, TOOLS } from '../../tools/registry.ts';
import type { Engine } from '../../tools/runtime/engine.ts';
import { execute } from '../../tools/runtime/execute.ts';
import type { CallOptions } from '../../tools/runtime/running-call.ts';
import { inputSchema } from '../../tools/runtime/schemas.ts';
import { instructions } from './instructions.ts';

export function describeTool(tool: Tool): McpTool {
  const isReadOnly = tool.effect === 'reads';
  return {
    name: tool.name,
    description: tool.description,
    inputSchema: { ...inputSchema(tool, 'brief') },
    annotations: isReadOnly
      ? { readOnlyHint: true, idempotentHint: true, openWorldHint: false }
      : { openWorldHint: tool.effect === 'runs' },
    ...(tool.loadsUpFront && { _meta: { 'anthropic/alwaysLoad': true } }),
  };
}

/** The handshake must not wait on a large or slow tree, so past this the line is left out. */
const TOOLCHAIN_WAIT_MS = 300;

/** Over HTTP a server is made for each request, and only a handshake needs the toolchain's `detection`. */
export async function createMcpServer(
  engine: Engine,
  connection: Connection,
  origin: CallOptions,
  detection?: Promise<string>,
): Promise<Server> {
  const toolchain = detection ? await Promise.race([detection, sleep(TOOLCHAIN_WAIT_MS, '', { ref: false })]) : '';
  const server = new Server(
    { name: 'sextant', version: buildInfo().version },
    { capabilities: { tools: {} }, instructions: instructions(toolchain) },
  );
  server.setRequestHandler('tools/list', () => ({
    tools: TOOLS.filter(({ name }) => connection.offered.has(name)).map(describeTool),
  }));
  server.setRequestHandler('tools/call', async ({ params }, context) => {
    const tool = findTool(params.name);
    if (!tool || !connection.offered.has(tool.name)) {
      throw new ProtocolError(
        ProtocolErrorCode.InvalidParams,
        `There is no tool ${quote(params.name)}.${didYouMean(params.name, connection.offered)}`,
      );
    }
    const { signal, _meta: { traceparent, tracestate } = {} } = context.mcpReq;
    const options: CallOptions = {
      ...origin,
      ...(typeof traceparent === 'string' && { traceparent, tracestate: String(tracestate ?? '') }),
      signal,
      onProgress: progressSender(context),
    };
    const { json, text, error, format } = await execute(engine, connection, tool, params.arguments, options);
    return {
      content: [{ type: 'text', text: format === 'json' ? JSON.stringify(json) : text }],
      ...(error && { isError: true }),
      _meta: json._meta,
    };
  });
  return server;
}

function progressSender({ mcpReq }: ServerContext): CallOptions['onProgress'] {
  const progressToken = mcpReq._meta?.progressToken;
  if (progressToken === undefined) return undefined;
  // The protocol wants a number that only rises, and an update counts files once for each of its phases.
  let progress = 0;
  return (message) => {
    mcpReq
      .notify({ method: 'notifications/progress', params: { progressToken, progress: ++progress, message } })
      .catch(() => undefined);
  };
}
