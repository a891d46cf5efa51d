import { PassThrough } from 'node:stream';
import type { Connection } from '../../tools/kit/tool.ts';
import { TOOLS } from '../../tools/registry.ts';
import { Engine } from '../../tools/runtime/engine.ts';
import { detectToolchain } from './instructions.ts';
import { readLines } from './lines.ts';

/** Well inside the shortest time limit that a host is known to put on a call. */
const PATIENCE_MS = 20_000;

export function mcpConnection(toolSet: 'all' | 'core', cwd = process.cwd()): Connection {
  return {
    cwd,
    offered: new Set(TOOLS.filter(({ isCore }) => toolSet === 'all' || isCore).map(({ name }) => name)),
    patienceMs: Number(process.env.SEXTANT_PATIENCE_MS) || PATIENCE_MS,
    capabilities: toolSet === 'all' ? ['operator_tools_on_mcp'] : [],
    credited: new Set(),
    changeIds: [],
  };
}

/** Serves until the host closes standard input. Nothing is indexed before the first call. */
export async function serveOnStdio(connection: Connection): Promise<void> {
  const engine = new Engine();
  // Git lists the files while the SDK loads.
  const detection = detectToolchain(engine, connection);
  const [{ StdioServerTransport, serveStdio }, { createMcpServer }] = await Promise.all([
    import('@modelcontextprotocol/server/stdio'),
    import('./server.ts'),
  ]);
  const closed = new Promise((resolve) => {
    process.stdin.once('end', resolve).once('close', resolve);
    process.stdout.on('error', resolve);
  });
  const input = new PassThrough();
  readLines(
    process.stdin,
    (line) => input.write(`${line}\n`),
    (answer) => process.stdout.write(answer),
  );
  const handle = serveStdio(() => createMcpServer(engine, connection, { frontEnd: 'mcp_stdio' }, detection), {
    transport: new StdioServerTransport(input, process.stdout, { maxBufferSize: Number.POSITIVE_INFINITY }),
    onerror: (error) => console.error(`sextant: ${error.message}`),
  });
  await closed;
  await handle.close();
  await engine.close();
}
