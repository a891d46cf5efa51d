// `/v1/metrics`. Every label's value comes from a fixed list, never from a request.
import { Counter, Gauge, Histogram, Registry } from 'prom-client';
import type { CallReport, EngineEvent } from '../../../tools/runtime/events.ts';
import type { ListenerData } from '../messages.ts';

const ROUTES = ['/mcp', '/v1/capabilities', '/v1/events', '/v1/health', '/v1/metrics', '/v1/openapi.json', '/v1/ready'];
const SECONDS = [0.005, 0.025, 0.1, 0.25, 1, 2.5, 10, 60];

export type Gauges = Record<string, [help: string, read: () => number]>;

const PROCESS: Gauges = {
  process_resident_memory_bytes: ['Resident memory, without child processes.', () => process.memoryUsage.rss()],
  process_start_time_seconds: ['When the process started.', () => Math.round(Date.now() / 1000 - process.uptime())],
};

export class Metrics {
  readonly registry = new Registry();
  private readonly routes: Set<string>;
  private readonly requests = this.counter(
    'http_requests',
    'HTTP requests. Status 499: the client left.',
    'route',
    'method',
    'status',
  );
  private readonly calls = this.counter('tool_calls', 'Tool calls.', 'tool', 'front_end', 'outcome');
  private readonly tokensUsed = this.counter('tokens_used', 'Tokens in the answers.', 'tool');
  private readonly updates = this.counter('index_updates', 'Index updates that changed something or failed.', 'status');
  private readonly changedFiles = this.counter('index_changed_files', 'Files that index updates found changed.');
  private readonly edits = this.counter('edits', 'Edits written.', 'tool');
  private readonly tokensSaved = new Gauge({
    name: 'sextant_tokens_saved',
    help: 'Tokens saved since the start. A gauge, since one call can save less than nothing.',
    labelNames: ['tool'],
    registers: [this.registry],
  });
  private readonly durations = new Histogram({
    name: 'sextant_tool_call_duration_seconds',
    help: 'How long tool calls took, once it was their turn.',
    labelNames: ['tool'],
    buckets: SECONDS,
    registers: [this.registry],
  });

  constructor({ tools, version }: Pick<ListenerData, 'tools' | 'version'>, gauges: Gauges) {
    const registers = [this.registry];
    this.routes = new Set([...ROUTES, ...tools.map((name) => `/v1/${name}`)]);
    new Gauge({ name: 'sextant_build_info', help: 'The release.', labelNames: ['version'], registers }).set(
      { version },
      1,
    );
    for (const [name, [help, read]] of Object.entries({ ...gauges, ...PROCESS })) {
      const gauge: Gauge = new Gauge({ name, help, registers, collect: () => gauge.set(read()) });
    }
  }

  countRequest(method: string, path: string, status: number): void {
    const route = this.routes.has(path) ? path : 'other';
    this.requests.inc({ route, method: method === 'GET' || method === 'POST' ? method : 'other', status });
  }

  countCall({ tool, frontEnd, outcome, tokensUsed, tokensSaved, latencyMs }: CallReport): void {
    this.calls.inc({ tool, front_end: frontEnd, outcome });
    this.durations.observe({ tool }, latencyMs / 1000);
    this.tokensUsed.inc({ tool }, tokensUsed);
    this.tokensSaved.inc({ tool }, tokensSaved);
  }

  countEvent(event: EngineEvent): void {
    if (event.type === 'edit') this.edits.inc({ tool: event.tool });
    if (event.type !== 'index') return;
    if (event.status === 'failed') this.updates.inc({ status: 'failed' });
    if (event.status !== 'current' || event.changed === 0) return;
    this.updates.inc({ status: 'ok' });
    this.changedFiles.inc(event.changed);
  }

  private counter(name: string, help: string, ...labelNames: string[]): Counter {
    return new Counter({ name: `sextant_${name}_total`, help, labelNames, registers: [this.registry] });
  }
}
