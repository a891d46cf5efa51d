// Starts the conversation with a language server, answers what it asks, and knows when it is ready.
import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import type * as lsp from 'vscode-languageserver-protocol';
import type { Channel } from '../model/compiling.ts';
import type { LanguageServer, Launch } from '../model/language-server.ts';
import { unlessAborted } from '../model/waiting.ts';

const CAPABILITIES: lsp.ClientCapabilities = {
  general: { positionEncodings: ['utf-16'] },
  window: { workDoneProgress: true },
  workspace: {
    configuration: true,
    workspaceFolders: true,
    didChangeWatchedFiles: { dynamicRegistration: true },
    workspaceEdit: { documentChanges: true, resourceOperations: ['create', 'rename', 'delete'] },
  },
  textDocument: {
    definition: { linkSupport: true },
    diagnostic: { dynamicRegistration: true },
    documentSymbol: { hierarchicalDocumentSymbolSupport: true },
    hover: { contentFormat: ['plaintext', 'markdown'] },
    implementation: { linkSupport: true },
    publishDiagnostics: { versionSupport: true },
    references: {},
    rename: {},
  },
  experimental: { serverStatusNotification: true },
};

const PING_PATIENCE_MS = 1_000;

export class Handshake {
  /** Otherwise it publishes them when it sees fit. */
  givesDiagnosticsOnRequest = false;
  /** How often it has said that it is not ready. rust-analyzer may first say that it is, before it begins to load. */
  retractions = 0;
  private readonly work = new Set<unknown>();
  private answersPings = false;
  private saidReady = false;
  private readonly waiting: (() => void)[] = [];
  private readonly folders: lsp.WorkspaceFolder[];

  constructor(
    private readonly channel: Channel,
    private readonly server: LanguageServer,
    private readonly launch: Launch,
    root: string,
  ) {
    const folder = launch.folder ?? root;
    this.folders = [{ uri: pathToFileURL(folder).href, name: basename(folder) }];
    channel.onRequest((method, parameters) => this.answer(method, parameters));
    channel.onNotification((method, parameters) => this.note(method, parameters as Record<string, unknown>));
  }

  async perform(): Promise<void> {
    const { channel, folders, launch } = this;
    const { capabilities } = await channel.request<lsp.InitializeResult>('initialize', {
      processId: process.pid,
      clientInfo: { name: 'sextant' },
      rootUri: folders[0]?.uri ?? null,
      workspaceFolders: folders,
      capabilities: CAPABILITIES,
      initializationOptions: launch.initializationOptions,
    } satisfies lsp.InitializeParams);
    this.givesDiagnosticsOnRequest ||= Boolean(capabilities?.diagnosticProvider);
    channel.notify('initialized', {});
    if (launch.settings) channel.notify('workspace/didChangeConfiguration', { settings: launch.settings });
    await this.catchUp();
  }

  /** Waits until the server has read all that was sent. It must refuse a request that it does not know, but some ignore it. */
  async catchUp(): Promise<void> {
    const note = (): void => {
      this.answersPings = true;
    };
    const answered = this.channel.request('$/sextant/ping', {}).then(note, note);
    await (this.answersPings ? answered : Promise.race([answered, sleep(PING_PATIENCE_MS, undefined, { ref: false })]));
  }

  async whenReady(signal: AbortSignal): Promise<void> {
    while (this.server.readiness ? !this.saidReady : this.work.size > 0) {
      const news = new Promise<void>((resolve) => this.waiting.push(resolve));
      await unlessAborted(unlessAborted(news, this.channel.ended), signal);
    }
  }

  private note(method: string, parameters: Record<string, unknown>): void {
    if (method === '$/progress') {
      const { token, value } = parameters as { token: unknown; value?: { kind?: string } };
      if (value?.kind === 'begin') this.work.add(token);
      if (value?.kind === 'end') this.work.delete(token);
    }
    const isReady = this.server.readiness?.(method, parameters);
    if (isReady === false) this.retractions++;
    this.saidReady = isReady ?? this.saidReady;
    for (const wake of this.waiting.splice(0)) wake();
  }

  private answer(method: string, parameters: unknown): unknown {
    switch (method) {
      case 'workspace/configuration':
        return (parameters as lsp.ConfigurationParams).items.map(({ section }) => this.setting(section));
      case 'workspace/workspaceFolders':
        return this.folders;
      case 'workspace/applyEdit':
        return { applied: false };
      case 'client/registerCapability':
        this.givesDiagnosticsOnRequest ||= (parameters as lsp.RegistrationParams).registrations.some(
          (each) => each.method === 'textDocument/diagnostic',
        );
        return null;
      default:
        return null;
    }
  }

  private setting(section: string | undefined): unknown {
    let value: unknown = this.launch.settings;
    for (const key of section ? section.split('.') : []) value = (value as Record<string, unknown> | undefined)?.[key];
    return value ?? null;
  }
}
