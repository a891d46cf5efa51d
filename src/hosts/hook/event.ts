// A host's hook payload in the hook's own terms, and what a dialect must do to get there and back.
import type { Identifier } from './search-pattern.ts';

/** Paths are absolute. */
export type Action =
  | Search
  | Read
  | { kind: 'overwrite'; file: string; length: number }
  | { kind: 'sextant'; tool: string; words: string; isCommand?: boolean };

export interface Search extends Identifier {
  kind: 'search';
  ignoresCase: boolean;
  paths: string[];
}

export interface Read {
  kind: 'read';
  file: string;
  /** `insisted` is a whole read by a model that says it knows the size. */
  extent: 'whole' | 'part' | 'insisted';
  /** Whether the call's output is this file and nothing else. */
  isAlone: boolean;
}

export type Moment = 'before' | 'after';

export interface HookEvent {
  moment: Moment | 'start' | 'compacted';
  /** A subagent has its own, where the host tells. Empty if there is no id. */
  conversation: string;
  cwd: string;
  /** Empty for a call that is not fully understood, or that failed. */
  actions: Action[];
  /** After a call, what the model is about to get. */
  output?: string;
  /** The host is answering a repeated read with a note that the file has not changed. */
  isWithheld?: boolean;
  /** At a start: the model no longer has what was said before. */
  hasForgotten?: boolean;
}

/** There is no verdict that allows a call, since that would skip the host's permission prompt. */
export interface Verdict {
  kind: 'context' | 'replace' | 'deny';
  text: string;
  /** The text is a file's own, and has been counted as such. */
  isSource?: boolean;
}

export type Payload = Record<string, unknown>;

export interface Dialect {
  host: string;
  recognises(payload: Payload): boolean;
  /** Undefined for an event that the hook has no use for. */
  read(payload: Payload): HookEvent | undefined;
  /** When added context reaches the model. The hook is installed for the first. */
  showsContext: readonly [Moment, ...Moment[]];
  canReplace: boolean;
  reply(verdict: Verdict, payload: Payload): object;
}
