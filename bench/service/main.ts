// npm run bench -- service [--seconds N] [--clients N] [--corpus NAME] [--slow NAME]
// The HTTP server under load while files change, until SIGTERM; then its probe during a slow call.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { Contender, median, percentile } from '../contenders.ts';
import { corpusNamed } from '../corpora.ts';
import type { Corpus } from '../corpus.ts';
import { keepAsking, keepRenaming, mcpClient, restClient, Tally } from './clients.ts';
import { Editor } from './editor.ts';
import { type Started, sampleDuring, start, startBare, timeOf } from './servers.ts';

const EDIT_PAUSE_MS = 100;
const PROBE_PAUSE_MS = 20;
/** The last quarter's median memory over the second quarter's. The first is warm-up. */
const MAX_GROWTH = 1.1;
/** The slowest probe during a slow call, over that call's own time. */
const MAX_HOLD_UP = 0.1;

const { values } = parseArgs({
  args: process.argv.slice(3),
  options: {
    seconds: { type: 'string', default: '60' },
    clients: { type: 'string', default: '32' },
    corpus: { type: 'string', default: 'rxjs' },
    slow: { type: 'string', default: 'effect' },
  },
});
const key = randomUUID();

function row(measure: string, result: string, isMet?: boolean): void {
  console.log(`| ${measure} | ${result} | ${isMet === undefined ? '' : isMet ? 'met' : 'MISSED'} |`);
  if (isMet === false) process.exitCode = 1;
}

function spread(times: number[]): string {
  return [0.5, 0.99, 1].map((share) => percentile(times, share).toFixed(1)).join(' / ');
}

async function get(url: string): Promise<string> {
  const response = await fetch(url, { headers: { authorization: `Bearer ${key}` } });
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  return response.text();
}

function probeDuring(work: Promise<unknown>, url: string): Promise<number[]> {
  return sampleDuring(work, PROBE_PAUSE_MS, () => timeOf(() => get(url)));
}

async function withServer(corpus: Corpus, use: (server: Started, root: string) => Promise<void>): Promise<void> {
  const copy = new Contender('sextant', corpus);
  let server: Started | undefined;
  try {
    const command = [...copy.command, 'serve', '--http', '--port', '0', '--root', copy.root, '--allow-write'];
    server = await start(command, { ...copy.env, SEXTANT_HTTP_KEY: key });
    await use(server, copy.root);
  } finally {
    server?.child.kill();
    await server?.exited;
    copy.remove();
  }
}

async function underLoad({ url, child, exited }: Started, root: string): Promise<void> {
  const [editor, tally, rest] = [new Editor(root), new Tally(), restClient(url, key)];
  await rest('index', {});
  const askers = await Promise.all(
    Array.from({ length: Number(values.clients) }, (_, n) => (n % 2 === 0 ? rest : mcpClient(url, key, n % 4 === 1))),
  );
  const editing = setInterval(editor.edit, EDIT_PAUSE_MS);
  const asking = Promise.all(askers.map((ask, seed) => keepAsking(ask, seed, editor, tally, () => child.killed)));
  const renaming = keepRenaming(rest, tally);
  const period = sleep(1000 * Number(values.seconds));
  const residentMb = async (): Promise<number> =>
    Number(/^process_resident_memory_bytes (\d+)/m.exec(await get(`${url}/v1/metrics`))?.[1]) / 2 ** 20;
  const [memory, probes, bareProbes] = await Promise.all([
    sampleDuring(period, 500, residentMb),
    probeDuring(period, `${url}/v1/health`),
    probeDuring(period, bare.url),
  ]).finally(() => clearInterval(editing));
  const [calls, errors] = [tally.latencies.length, tally.errors.length];
  child.kill('SIGTERM');
  const drainMs = await timeOf(() => exited);
  const [renames] = await Promise.all([renaming, asking]);

  const quarters = [0, 1, 2, 3].map((n) =>
    median(memory.slice((n * memory.length) / 4, ((n + 1) * memory.length) / 4)),
  );
  const growth = (quarters[3] ?? 0) / (quarters[1] ?? 0);
  const [finished, lost] = [tally.latencies.length - calls, tally.errors.length - errors];
  row(
    `${askers.length} clients for ${values.seconds} s on ${values.corpus}`,
    `${calls} calls, ${editor.edits} saves, ${renames} renames`,
  );
  row('Errors', `${errors}`, errors === 0);
  row('Stale answers', `${tally.stale} of ${tally.checked} checked`, tally.stale === 0 && tally.checked > 0);
  row('A call, ms', spread(tally.latencies));
  row('Memory by quarter, MB', `${quarters.map(Math.round).join(', ')} (${growth.toFixed(2)})`, growth <= MAX_GROWTH);
  row('`/v1/health` under load, ms', `${spread(probes)}; a bare server: ${spread(bareProbes)}`);
  row(
    'SIGTERM',
    `${finished} calls finished, ${lost} lost, exit ${child.exitCode} after ${Math.round(drainMs)} ms`,
    lost === 0 && child.exitCode === 0,
  );
  for (const message of new Set(tally.errors)) console.error(message.slice(0, 400));
}

async function duringSlowCall({ url }: Started): Promise<void> {
  const call = timeOf(async () => {
    let answer: string;
    do answer = await restClient(url, key)('index', {});
    while (answer.includes('"stale_index"'));
  });
  const [callMs, probes, bareProbes, engineProbes] = await Promise.all([
    call,
    probeDuring(call, `${url}/v1/health`),
    probeDuring(call, bare.url),
    probeDuring(call, `${url}/v1/capabilities`),
  ]);
  row(`A cold index of ${values.slow}, ms`, callMs.toFixed(0));
  row(
    '`/v1/health` meanwhile, ms',
    `${spread(probes)}; a bare server: ${spread(bareProbes)}`,
    Math.max(...probes) <= MAX_HOLD_UP * callMs,
  );
  row("A route on the engine's thread meanwhile, ms", spread(engineProbes));
}

const bare = await startBare();
try {
  console.log('Times are median / 99th percentile / slowest.\n\n| Measure | Result | Target |\n|---|---|---|');
  await withServer(corpusNamed(values.corpus), underLoad);
  await withServer(corpusNamed(values.slow), duringSlowCall);
} finally {
  bare.child.kill();
}
