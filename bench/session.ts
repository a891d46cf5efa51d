// A contender's MCP server, driven by the official client.
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import type { Contender } from './contenders.ts';

export interface Reply {
  text: string;
  ms: number;
}

export class Session {
  private constructor(
    private readonly client: Client,
    readonly pid: number,
    /** From starting the process to holding its tool list. */
    readonly handshakeMs: number,
    /** The tool list and instructions, as a model would be sent them. */
    readonly introduction: string,
  ) {}

  static async open(
    { name, command: [program = '', ...start], root, env }: Contender,
    flags: string[] = [],
  ): Promise<Session> {
    const args = [...start, 'serve', ...(name === 'codegraph' ? ['--mcp'] : []), ...flags];
    const client = new Client({ name: 'bench', version: '1' });
    const startedAt = performance.now();
    const transport = new StdioClientTransport({ command: program, args, cwd: root, env, stderr: 'ignore' });
    await client.connect(transport);
    const { tools } = await client.listTools();
    return new Session(
      client,
      transport.pid ?? 0,
      performance.now() - startedAt,
      JSON.stringify(tools) + client.getInstructions(),
    );
  }

  async call(name: string, args: Record<string, unknown>): Promise<Reply> {
    const startedAt = performance.now();
    const { content, isError } = await this.client.callTool({ name, arguments: args }, { timeout: 600_000 });
    const ms = performance.now() - startedAt;
    const text = content.map((block) => (block.type === 'text' ? block.text : '')).join('\n');
    if (isError) throw new Error(`${name} ${JSON.stringify(args)}: ${text}`);
    return { text, ms };
  }

  async json<Result>(name: string, args: Record<string, unknown>): Promise<Result> {
    return JSON.parse((await this.call(name, { ...args, format: 'json' })).text);
  }

  close(): Promise<void> {
    return this.client.close();
  }
}
