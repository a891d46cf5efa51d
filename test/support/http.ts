// HTTP servers for tests, always on loopback and a free port.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import { text } from 'node:stream/consumers';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { onTestFinished, vi } from 'vitest';
import type { HttpOptions } from '../../src/frontends/http/settings.ts';
import { startHttpServer } from '../../src/frontends/http/start.ts';
import { Database } from '../../src/store/sqlite.ts';
import type { REVISIONS } from './mcp.ts';
import { CLI, type TestProject } from './project.ts';

export const KEY = 'a-key-that-is-only-for-tests';
export const WRITABLE = { key: KEY, allowWrite: true };

interface RequestOptions {
  headers?: Record<string, string>;
  body?: string | Buffer;
  signal?: AbortSignal;
}

/** On `node:http`, since `fetch` will not send a Host header of its caller's choosing. */
export class HttpClient {
  readonly headers: Record<string, string>;

  constructor(
    readonly url: string,
    key?: string,
  ) {
    this.headers = key === undefined ? {} : { authorization: `Bearer ${key}` };
  }

  private async open(method: string, path: string, { headers, body, signal }: RequestOptions = {}) {
    const sent = request(this.url, { method, path, signal, headers: { ...this.headers, ...headers } }).end(body);
    return (await once(sent, 'response'))[0] as IncomingMessage;
  }

  async send(method: string, path: string, options?: RequestOptions) {
    const response = await this.open(method, path, options);
    const body = await text(response);
    const json = body && response.headers['content-type']?.includes('json') ? JSON.parse(body) : undefined;
    return { status: response.statusCode, headers: response.headers, body, json };
  }

  get(path: string, headers?: Record<string, string>) {
    return this.send('GET', path, { headers });
  }

  call(tool: string, args: object = {}, options: RequestOptions = {}) {
    return this.send('POST', `/v1/${tool}`, { body: JSON.stringify(args), ...options });
  }

  /** The events so far, in a list that goes on growing. */
  async events(headers?: Record<string, string>) {
    const response = await this.open('GET', '/v1/events', { headers });
    onTestFinished(() => void response.destroy());
    const events: Record<string, unknown>[] = [];
    let rest = '';
    response.setEncoding('utf8').on('data', (chunk) => {
      const frames = (rest + chunk).split('\n\n');
      rest = frames.pop() ?? '';
      for (const frame of frames) {
        const [, id, event, data] = /^(?:id: (.+)\n)?event: (.+)\ndata: (.+)$/.exec(frame) ?? [];
        if (data) events.push({ id, event, ...JSON.parse(data) });
      }
    });
    await once(response, 'data');
    return events;
  }

  /** The official MCP client. */
  async mcp(revision: (typeof REVISIONS)[number] = '2025-11-25', headers: Record<string, string> = {}) {
    const versionNegotiation = revision === '2025-11-25' ? undefined : { mode: { pin: revision } };
    const client = new Client({ name: 'test', version: '1' }, { versionNegotiation });
    const requestInit = { headers: { ...this.headers, ...headers } };
    await client.connect(new StreamableHTTPClientTransport(new URL('/mcp', this.url), { requestInit }));
    onTestFinished(() => client.close());
    return client;
  }
}

/** In this process, which is quicker and lets a test reach the engine. */
export async function serve(target: TestProject, options: HttpOptions = {}) {
  const server = await startHttpServer({ port: 0, roots: [target.root], ...options }, target.engine.home);
  onTestFinished(() => server.stop(0));
  return { server, http: new HttpClient(server.url, options.key) };
}

/** The built command, in the project's folder. */
export async function spawnServer(target: TestProject, flags: string[] = [], env: NodeJS.ProcessEnv = {}) {
  const child = spawn(process.execPath, [CLI, 'serve', '--http', '--port', '0', ...flags], {
    cwd: target.root,
    env: { ...target.env, ...env },
  });
  const exited = once(child, 'close');
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await exited;
  });
  let stderr = '';
  const url = await new Promise<string>((resolve, reject) => {
    void exited.then(() => reject(new Error(stderr)));
    child.stderr.on('data', (chunk) => {
      stderr += chunk;
      const [, found] = /(http:\S+) /.exec(stderr) ?? [];
      if (found) resolve(found);
    });
  });
  return { child, exited, stderr: () => stderr, http: new HttpClient(url, env.SEXTANT_HTTP_KEY) };
}

/** Keeps every update of the index waiting, and so every call, until the result is called. Start the server after it. */
export function holdIndex({ engine, root }: TestProject) {
  const holder = new Database(engine.project(root).store.file);
  holder.exec('PRAGMA journal_mode = WAL; BEGIN IMMEDIATE');
  vi.stubEnv('SEXTANT_PATIENCE_MS', '600000');
  onTestFinished(() => {
    vi.unstubAllEnvs();
    holder.close();
  });
  return () => holder.rollBack();
}

/** For `expect.poll`, on a machine that may be busy. */
export const PATIENTLY = { timeout: 60_000, interval: 20 };
