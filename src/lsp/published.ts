// Diagnostics from a server that publishes them, and never says when it has finished.
import { setTimeout as sleep } from 'node:timers/promises';
import type * as lsp from 'vscode-languageserver-protocol';
import type { Channel, Question } from '../model/compiling.ts';
import { fileOf } from './conversions.ts';

const POLL_MS = 25;
/** A report of syntax errors may be followed by one of type errors. */
const QUIET_MS = 400;

export class PublishedDiagnostics {
  private reports: lsp.PublishDiagnosticsParams[] | undefined;
  private heardAt = 0;

  constructor(private readonly channel: Channel) {
    channel.onNotification((method, parameters) => {
      if (method !== 'textDocument/publishDiagnostics') return;
      this.reports?.push(parameters as lsp.PublishDiagnosticsParams);
      this.heardAt = performance.now();
    });
  }

  /** The reports that follow from now on for these versions of files. Silence is never taken for a clean file. */
  async next(
    { sources, signal }: Question,
    versions: ReadonlyMap<string, number>,
    provoke: () => Promise<unknown>,
  ): Promise<Map<string, lsp.Diagnostic[]>> {
    const latest = new Map<string, lsp.Diagnostic[]>();
    const reports: lsp.PublishDiagnosticsParams[] = [];
    this.reports = reports;
    try {
      await provoke();
      while (latest.size < versions.size || performance.now() - this.heardAt < QUIET_MS) {
        await sleep(POLL_MS);
        signal.throwIfAborted();
        this.channel.ended.throwIfAborted();
        for (const { uri, version, diagnostics } of reports.splice(0)) {
          const path = sources.pathOf(fileOf(uri)) ?? '';
          if (versions.has(path) && (version ?? versions.get(path)) === versions.get(path))
            latest.set(path, diagnostics);
        }
      }
      return latest;
    } finally {
      if (this.reports === reports) this.reports = undefined;
    }
  }
}
