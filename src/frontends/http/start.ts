// Starts and stops the HTTP server: the engine and its routes on this thread, the listener on another.
import { setFlagsFromString } from 'node:v8';
import { Worker } from 'node:worker_threads';
import { assetPath, buildInfo } from '../../model/assets.ts';
import { SextantError } from '../../model/errors.ts';
import { Home } from '../../store/home.ts';
import { Engine, MAX_OPEN_PROJECTS } from '../../tools/runtime/engine.ts';
import type { ListenerData, ToEngine, ToListener } from './messages.ts';
import { Relay } from './relay.ts';
import { createRoutes } from './routes.ts';
import { Service } from './service.ts';
import { type HttpOptions, type Settings, settingsFrom } from './settings.ts';

export interface HttpServer {
  /** With no slash at the end. */
  readonly url: string;
  readonly service: Service;
  /** Takes no more requests, and cancels those not answered in time. Call it again to shorten the time. */
  stop(graceMs?: number): Promise<void>;
  /** Settles once everything is closed. Rejects if the listener failed. */
  readonly stopped: Promise<void>;
}

/** Resolves once the socket is listening. The roots are then indexed in the background. */
export async function startHttpServer(options: HttpOptions = {}, home = new Home()): Promise<HttpServer> {
  const settings = settingsFrom(options, home);
  // Left alone, V8 lets garbage reach three times the live heap, and a busy server's memory swings with it.
  setFlagsFromString('--heap-growing-percent=30');
  const engine = new Engine(home, Math.max(MAX_OPEN_PROJECTS, settings.roots.length));
  const service = new Service(engine, settings);
  const { post, listening, closed } = startListener(service);
  const stopping = new AbortController();
  const stopped = closed.finally(async () => {
    stopping.abort();
    await engine.close();
  });
  const port = await Promise.race([listening, stopped]);
  void warmUp(service, stopping.signal);
  return {
    url: `http://${settings.host.includes(':') ? `[${settings.host}]` : settings.host}:${port}`,
    service,
    stopped,
    stop(graceMs = settings.drainSeconds * 1000): Promise<void> {
      post({ kind: 'drain', graceMs });
      return stopped;
    },
  };
}

/** Drains on the first SIGTERM or SIGINT, and cancels what is left on the second. */
export function stopOnSignals(server: HttpServer): Promise<void> {
  let signals = 0;
  const stop = (): void => {
    signals++;
    if (signals > 2) process.exit(1);
    server.stop(signals === 1 ? undefined : 0).catch(() => undefined);
  };
  process.on('SIGTERM', stop).on('SIGINT', stop);
  return server.stopped;
}

interface ListenerThread {
  post(message: ToListener): void;
  /** Gives the port. */
  listening: Promise<number>;
  closed: Promise<void>;
}

function startListener(service: Service): ListenerThread {
  const { engine, settings, capabilities } = service;
  const tools = service.tools.map(({ name }) => name);
  const workerData: ListenerData = { settings, capabilities, tools, version: buildInfo().version };
  // It keeps next to nothing, but V8 would still double its nursery now and then, up to 32 MB.
  const resourceLimits = { maxYoungGenerationSizeMb: 3 };
  const worker = new Worker(assetPath('listener.js'), { workerData, resourceLimits, execArgv: [] });
  const post = (message: ToListener): void => worker.postMessage(message);
  const relay = new Relay(createRoutes(service).fetch, post, capabilities);
  engine.events.subscribe((event) => post({ kind: 'event', event }));
  engine.calls.subscribe((call) => post({ kind: 'call', call }));
  let onListening = (_port: number): void => undefined;
  const listening = new Promise<number>((resolve) => {
    onListening = resolve;
  });
  const closed = new Promise<void>((resolve, reject) => {
    worker.on('error', reject).on('message', (message: ToEngine) => {
      if (message.kind === 'request') void relay.answer(message.request);
      else if (message.kind === 'cancel') relay.cancel(message.id);
      else if (message.kind === 'listening') onListening(message.port);
      else if (message.kind === 'closed') resolve();
      else reject(cannotListen(settings, message));
    });
  });
  return { post, listening, closed: closed.finally(() => worker.terminate()) };
}

function cannotListen({ host, port }: Settings, { code, message }: { code?: string; message: string }): SextantError {
  const problem =
    code === 'EADDRINUSE'
      ? 'the port is in use. Choose another with --port, or 0 for any free one'
      : `${message}. Check --host and --port`;
  return new SextantError('refused', `Cannot listen on ${host} port ${port}: ${problem}.`, { reason: code });
}

/** One root at a time, to bound memory. A failure shows in `/v1/ready`, and in the first call about that root. */
async function warmUp({ engine, settings }: Service, signal: AbortSignal): Promise<void> {
  for (const root of settings.roots) {
    if (signal.aborted) return;
    await engine
      .project(root)
      .indexer.refresh()
      .catch(() => undefined);
  }
}
