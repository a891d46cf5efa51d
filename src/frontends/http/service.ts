// What the routes share: the engine, the settings, and a connection for each client.
import { at, RecentCache } from '../../model/collections.ts';
import type { Connection, Tool } from '../../tools/kit/tool.ts';
import { TOOLS } from '../../tools/registry.ts';
import { capabilitiesOf } from '../../tools/runtime/capabilities.ts';
import type { Engine } from '../../tools/runtime/engine.ts';
import type { CallOptions } from '../../tools/runtime/running-call.ts';
import { mcpConnection } from '../mcp/stdio.ts';
import { type Rejection, rejectionReply } from './errors.ts';
import { MAX_SESSIONS } from './limits.ts';
import type { Settings } from './settings.ts';

export class Service {
  readonly capabilities: string[];
  readonly tools: Tool[];
  private readonly sessions = new RecentCache<string, Connection>(MAX_SESSIONS);
  /** For all the callers that give no session. */
  private readonly anonymous: Connection;

  constructor(
    readonly engine: Engine,
    readonly settings: Settings,
  ) {
    this.anonymous = { ...this.connect(), isShared: true };
    this.capabilities = capabilitiesOf(engine, this.anonymous);
    this.tools = TOOLS.filter(({ name }) => this.anonymous.offered.has(name));
  }

  /** A session only tells clients apart. It grants nothing, so a client may choose its own. */
  connectionFor({ headers }: Request): Connection {
    const session = headers.get('x-session-id') || headers.get('mcp-session-id');
    return session ? this.sessions.get(session, () => this.connect()) : this.anonymous;
  }

  /** The usual error shape, for a request that reaches no tool. */
  reject({ headers }: Request, rejection: Rejection): Response {
    const { body, ...head } = rejectionReply(rejection, headers.get('x-request-id') ?? '', this.capabilities);
    return new Response(body, head);
  }

  private connect(): Connection {
    const { roots, key, allowWrite, toolSet } = this.settings;
    const base = mcpConnection(toolSet, at(roots, 0));
    const switchedOn = ['streamable_http', ...(key === undefined ? [] : ['http_auth'])];
    return { ...base, roots, isReadOnly: !allowWrite, capabilities: [...base.capabilities, ...switchedOn] };
  }
}

export function callOptions({ headers, signal }: Request, frontEnd: 'rest' | 'mcp_http'): CallOptions {
  const header = (name: string): string | undefined => headers.get(name) ?? undefined;
  return {
    frontEnd: header('x-sextant-client') === 'dashboard' ? 'dashboard' : frontEnd,
    signal,
    requestId: header('x-request-id'),
    traceparent: header('traceparent'),
    tracestate: header('tracestate'),
  };
}
