// What an engine tells whoever is watching. Fields are as `/v1/events` shows them.
import type { IndexProgress } from '../../indexer/progress.ts';

/** An update's event names no more of its files than this. */
export const MAX_EVENT_FILES = 100;

export type IndexEvent = { type: 'index'; project: string } & (
  | ({ status: 'running' } & IndexProgress)
  | { status: 'current'; changed: number; parsed: number; linked: number; files: string[] }
  | { status: 'failed'; message: string }
);

export interface EditEvent {
  type: 'edit';
  project: string;
  tool: string;
  request_id: string;
  /** Null for a decision record, which `undo` does not cover. */
  change_id: string | null;
  summary: string;
  files: string[];
}

/** The store was written by a newer release than the one running. */
export interface DriftEvent {
  type: 'drift';
  message: string;
}

export type EngineEvent = IndexEvent | EditEvent | DriftEvent;

/** A finished call, for metrics and traces. It holds no arguments and no source. */
export interface CallReport {
  tool: string;
  frontEnd: string;
  /** `ok`, `empty`, `failed` for a program that the tool ran, or an error's code. */
  outcome: string;
  tokensUsed: number;
  tokensSaved: number;
  latencyMs: number;
}

export class Topic<Message> {
  private readonly listeners = new Set<(message: Message) => void>();

  /** Call the result to stop listening. */
  subscribe(listener: (message: Message) => void): () => void {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }

  publish(message: Message): void {
    for (const listener of this.listeners) listener(message);
  }
}
