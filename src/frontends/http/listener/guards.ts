// Who may ask: the Host, Origin and key checks. docs/security.md gives the reasons.
import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { quote } from '../../../model/text.ts';
import type { Rejection } from '../errors.ts';
import type { Settings } from '../settings.ts';

type Access = Pick<Settings, 'host' | 'isLoopback' | 'allowedHosts' | 'key'>;

const LOOPBACK_NAMES = ['localhost', '127.0.0.1', '[::1]'];

/** A GET of these needs no key, so they must hold nothing of any project: the probes, and static files. */
const OPEN_PATHS = /^\/(v1\/health|v1\/ready|assets\/[\w-][\w.-]*)?$/;

export class Guards {
  private readonly ownNames: string[];
  private readonly keyDigest: Buffer | undefined;

  constructor(private readonly access: Access) {
    const { host, key } = access;
    this.ownNames = [...LOOPBACK_NAMES, host.includes(':') ? `[${host}]` : host.toLowerCase()];
    this.keyDigest = key === undefined ? undefined : digest(key);
  }

  /** Stops a web page from reaching the server, directly or by pointing its own name at this machine. */
  checkSite({ host = '', origin }: IncomingHttpHeaders): Rejection | undefined {
    const target = /^[\w.:[\]-]+$/.test(host) ? parse(`http://${host}`) : undefined;
    if (!target || !this.answersTo(target.hostname)) {
      const message = `This server does not answer to the host ${quote(host)}. Start it with --allow-host to add a name.`;
      return { code: 'forbidden', message, details: { reason: 'host' } };
    }
    if (origin === undefined || this.isOwnOrigin(parse(origin), target)) return undefined;
    const message = `Pages from ${quote(origin)} may not call this server. Call it from a program, or from its own origin.`;
    return { code: 'forbidden', message, details: { reason: 'origin' } };
  }

  checkKey(method: string, path: string, headers: IncomingHttpHeaders): Rejection | undefined {
    if (this.isTrusted(headers) || (method === 'GET' && OPEN_PATHS.test(path))) return undefined;
    const problem = headers.authorization === undefined ? 'This server needs a key' : 'The key is wrong';
    return {
      code: 'unauthorized',
      message: `${problem}. Send "Authorization: Bearer KEY" with the server's SEXTANT_HTTP_KEY.`,
      headers: { 'www-authenticate': 'Bearer realm="sextant"' },
    };
  }

  /** Digests are compared, so the time taken tells neither the key's length nor how much of it matched. */
  isTrusted({ authorization = '' }: IncomingHttpHeaders): boolean {
    const [, offered = ''] = /^Bearer +(\S+)$/i.exec(authorization) ?? [];
    return this.keyDigest === undefined || timingSafeEqual(digest(offered), this.keyDigest);
  }

  /** Off loopback the machine's names are unknown, and the key already stops a page that has borrowed one. */
  private answersTo(name: string): boolean {
    const { isLoopback, allowedHosts } = this.access;
    return this.ownNames.includes(name) || allowedHosts.includes(name) || (!isLoopback && allowedHosts.length === 0);
  }

  private isOwnOrigin(origin: URL | undefined, target: URL): boolean {
    if (!origin || !/^https?:$/.test(origin.protocol)) return false;
    const isLocal = [origin, target].every(({ hostname }) => LOOPBACK_NAMES.includes(hostname));
    const isSame = (isLocal || origin.hostname === target.hostname) && origin.port === target.port;
    return isSame || this.access.allowedHosts.includes(origin.hostname);
  }
}

function digest(text: string): Buffer {
  return createHash('sha256').update(text).digest();
}

function parse(url: string): URL | undefined {
  return URL.canParse(url) ? new URL(url) : undefined;
}
