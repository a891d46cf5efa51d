// What the listener's thread and the engine's say to each other.
import type { CallReport, EngineEvent } from '../../tools/runtime/events.ts';
import type { Settings } from './settings.ts';

export interface ListenerData {
  settings: Settings;
  version: string;
  capabilities: string[];
  /** Every tool's name, which with the fixed routes bounds the metrics' labels. */
  tools: string[];
}

/** A request that has passed every guard. Its headers hold a valid `x-request-id`, and no key. */
export interface RelayedRequest {
  id: number;
  method: string;
  url: string;
  headers: Record<string, string>;
  body: Uint8Array<ArrayBuffer>;
}

export type ToEngine =
  | { kind: 'listening'; port: number }
  | { kind: 'cannot_listen'; code: string | undefined; message: string }
  | { kind: 'request'; request: RelayedRequest }
  | { kind: 'cancel'; id: number }
  | { kind: 'closed' };

/** A reply is one `reply`, then if it has no `body`, any number of `chunk`s and an `end`. */
export type ReplyPart =
  | { kind: 'reply'; id: number; status: number; headers: Record<string, string>; body?: Uint8Array | string }
  | { kind: 'chunk'; id: number; bytes: Uint8Array }
  | { kind: 'end'; id: number };

export type ToListener =
  | ReplyPart
  | { kind: 'event'; event: EngineEvent }
  | { kind: 'call'; call: CallReport }
  /** Take no more requests, and close once those under way are answered or `graceMs` has passed. */
  | { kind: 'drain'; graceMs: number };
