// What a server is started with, checked before anything listens.
import { BlockList, isIP } from 'node:net';
import { resolve } from 'node:path';
import { SextantError } from '../../model/errors.ts';
import { quote } from '../../model/text.ts';
import type { Home } from '../../store/home.ts';
import { locateProject } from '../../tools/runtime/locate-project.ts';
import { realPath, statsOf } from '../../workspace/disk.ts';
import { DEFAULT_DRAIN_SECONDS, DEFAULT_RATE } from './limits.ts';

export const DEFAULT_PORT = 7398;

export interface HttpOptions {
  /** 0 picks a free one. */
  port?: number;
  host?: string;
  /** Directories. By default, the project around the working directory. */
  roots?: readonly string[];
  toolSet?: 'all' | 'core';
  key?: string;
  allowWrite?: boolean;
  /** Host names by which a proxy or the network reaches the server. */
  allowedHosts?: readonly string[];
  /** Requests a second from one address. */
  rateLimit?: number;
  drainSeconds?: number;
}

export type Settings = Required<Omit<HttpOptions, 'key'>> & { key: string | undefined; isLoopback: boolean };

const LOOPBACK = new BlockList();
LOOPBACK.addSubnet('127.0.0.0', 8);
LOOPBACK.addAddress('::1', 'ipv6');

export function settingsFrom(options: HttpOptions, home: Home): Settings {
  // What `localhost` resolves to is up to the machine, so it is not asked.
  const host = (options.host ?? 'localhost').replace(/^\[(.+)\]$/, '$1').replace(/^localhost$/i, '127.0.0.1');
  const isLoopback = isIP(host) !== 0 && LOOPBACK.check(host, isIP(host) === 6 ? 'ipv6' : 'ipv4');
  const key = options.key?.trim() || undefined;
  if (key === undefined && !isLoopback) throw needsKey(`${quote(host)} is not a loopback address, so it`);
  if (key === undefined && options.allowWrite) throw needsKey('--allow-write');
  if (key !== undefined && !/^[!-~]+$/.test(key)) {
    throw new SextantError('invalid_argument', 'SEXTANT_HTTP_KEY must be printable ASCII with no spaces.');
  }
  return {
    port: options.port ?? DEFAULT_PORT,
    host,
    isLoopback,
    key,
    roots: rootsFrom(options.roots ?? [], home),
    toolSet: options.toolSet ?? 'all',
    allowWrite: options.allowWrite ?? false,
    allowedHosts: (options.allowedHosts ?? []).map(hostName),
    rateLimit: options.rateLimit ?? DEFAULT_RATE[isLoopback ? 'loopback' : 'remote'],
    drainSeconds: options.drainSeconds ?? DEFAULT_DRAIN_SECONDS,
  };
}

function needsKey(subject: string): SextantError {
  return new SextantError(
    'invalid_argument',
    `${subject} needs a bearer key. Set SEXTANT_HTTP_KEY to a long random string.`,
  );
}

function rootsFrom(directories: readonly string[], home: Home): string[] {
  const from = { cwd: process.cwd() };
  if (directories.length === 0) {
    try {
      return [locateProject(home, from, undefined)];
    } catch {
      throw new SextantError('invalid_argument', `Found no project at or above ${from.cwd}. Pass --root DIR.`);
    }
  }
  const roots = directories.map((directory) => {
    if (directory === '' || !statsOf(realPath(resolve(directory)))?.isDirectory())
      throw new SextantError('invalid_argument', `--root ${quote(directory)} is not a directory.`);
    return locateProject(home, from, resolve(directory));
  });
  return [...new Set(roots)];
}

function hostName(typed: string): string {
  const url = `http://${typed}`;
  if (/^[\w.:[\]-]+$/.test(typed) && URL.canParse(url)) return new URL(url).hostname;
  throw new SextantError(
    'invalid_argument',
    `--allow-host takes a name such as code.example.com, not ${quote(typed)}.`,
  );
}
