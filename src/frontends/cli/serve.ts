import { resolve } from 'node:path';
import { SextantError } from '../../model/errors.ts';
import type { HttpOptions } from '../http/settings.ts';
import { readFlags, readToolSet, UsageError, wholeNumber } from './command.ts';

const HTTP_FLAGS = {
  port: { type: 'string' },
  host: { type: 'string' },
  root: { type: 'string', multiple: true },
  'allow-write': { type: 'boolean' },
  'allow-host': { type: 'string', multiple: true },
  'rate-limit': { type: 'string' },
  'drain-seconds': { type: 'string' },
} as const;

const SHORT_KEY = 16;

export async function serveCommand(words: string[]): Promise<number> {
  const flags = readFlags(words, {
    tools: { type: 'string' },
    project: { type: 'string' },
    http: { type: 'boolean' },
    ...HTTP_FLAGS,
  });
  const { project } = flags;
  const tools = readToolSet(flags.tools);
  if (flags.http) {
    return serveHttp({
      port: wholeNumber('port', flags.port, 0, 65_535),
      host: flags.host,
      roots: [...(project === undefined ? [] : [project]), ...(flags.root ?? [])],
      toolSet: tools,
      allowWrite: flags['allow-write'],
      allowedHosts: flags['allow-host'],
      rateLimit: wholeNumber('rate-limit', flags['rate-limit'], 1, 1_000_000),
      drainSeconds: wholeNumber('drain-seconds', flags['drain-seconds'], 0, 86_400),
    });
  }
  const stray = Object.keys(HTTP_FLAGS).find((name) => name in flags);
  if (stray !== undefined) throw new UsageError(`--${stray} goes with --http.`);
  const { mcpConnection, serveOnStdio } = await import('../mcp/stdio.ts');
  await serveOnStdio(mcpConnection(tools, resolve(project ?? '.')));
  return 0;
}

/** Serves until it is signalled, with the key from the environment. `onListening` gets the URL and that key. */
export async function serveHttp(
  options: Omit<HttpOptions, 'key'>,
  onListening?: (url: string, key: string | undefined) => void,
): Promise<number> {
  const { startHttpServer, stopOnSignals } = await import('../http/start.ts');
  const fromEnvironment = process.env.SEXTANT_HTTP_KEY;
  // A project's commands and language servers inherit the environment.
  delete process.env.SEXTANT_HTTP_KEY;
  const server = await startHttpServer({ ...options, key: fromEnvironment }).catch((error: unknown) => {
    throw error instanceof SextantError && error.code === 'invalid_argument' ? new UsageError(error.message) : error;
  });
  const stopped = stopOnSignals(server);
  const { key, roots, allowWrite, isLoopback } = server.service.settings;
  const access = `${allowWrite ? 'writes allowed' : 'read-only'}, ${key === undefined ? 'no key' : 'key required'}`;
  console.error(`Sextant is listening on ${server.url} (${access}), serving ${roots.join(', ')}`);
  if (key !== undefined && key.length < SHORT_KEY)
    console.error(`warning: SEXTANT_HTTP_KEY is under ${SHORT_KEY} characters, which is short enough to guess.`);
  if (!isLoopback) console.error('warning: this is plain HTTP. Put a TLS proxy in front unless you trust the network.');
  onListening?.(server.url, key);
  await stopped;
  return 0;
}
