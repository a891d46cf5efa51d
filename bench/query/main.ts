// npm run bench -- query [CORPUS] [--symbols N]
// One-hop queries and depth-5 traces in a warm process, on an index that has already been found fresh.
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { Accounting } from '../../src/graph/accounting.ts';
import type { Graph } from '../../src/graph/graph.ts';
import { prepareQuery, runQuery } from '../../src/graph/query/run.ts';
import { trace } from '../../src/graph/trace.ts';
import { Home } from '../../src/store/home.ts';
import { symbolsOfKind } from '../../src/store/query/counts.ts';
import type { IndexedSymbol } from '../../src/store/rows.ts';
import { Engine } from '../../src/tools/runtime/engine.ts';
import { median, percentile } from '../contenders.ts';
import { corpusNamed } from '../corpora.ts';
import { folderOf } from '../corpus.ts';

const { values, positionals } = parseArgs({
  args: process.argv.slice(3),
  allowPositionals: true,
  options: { symbols: { type: 'string' } },
});
const corpus = corpusNamed(positionals[0] ?? 'gostd');
const home = mkdtempSync(join(tmpdir(), 'sextant-bench-'));
const engine = new Engine(new Home(home));
const project = engine.project(realpathSync(folderOf(corpus)));

function ask(graph: Graph, text: string): Promise<unknown> {
  return runQuery(graph, project.store.file, prepareQuery(text), 60_000);
}

function open(): Graph {
  return project.openGraph({ precise: false, signal: new AbortController().signal, warn: () => undefined });
}

const CASES: Record<string, (graph: Graph, symbol: IndexedSymbol) => Promise<unknown>> = {
  'Callers by name': (graph, { name }) =>
    ask(graph, `MATCH (f)-[:CALLS]->({name: ${JSON.stringify(name)}}) RETURN f.name`),
  'Callees by id': (graph, { id }) => ask(graph, `MATCH ({id: ${JSON.stringify(id)}})-[:CALLS]->(g) RETURN g`),
  'Callers by CONTAINS': (graph, { name }) =>
    ask(
      graph,
      `MATCH (f:Function)-[:CALLS]->(g) WHERE g.qualified_name CONTAINS ${JSON.stringify(name)} RETURN f.name`,
    ),
  'Inbound trace, depth 5': (graph, symbol) =>
    trace(graph, new Accounting(graph), [symbol], { direction: 'inbound', depth: 5 }),
  'Outbound trace, depth 5': (graph, symbol) =>
    trace(graph, new Accounting(graph), [symbol], { direction: 'outbound', depth: 5 }),
};

try {
  await project.indexer.refresh();
  const first = open();
  const called = symbolsOfKind(first.index, 'Function').filter(
    ({ key }) => first.index.sourcesOf(key, 'call').length > 0,
  );
  const stride = Math.ceil(called.length / Number(values.symbols ?? 100));
  const sample = called.filter((_, position) => position % stride === 0);
  await ask(first, 'RETURN 1');
  first.index.close();
  console.log(
    `${corpus.name}, ${sample.length} called functions\n\n| Case | Median, ms | 95th percentile, ms |\n|---|---|---|`,
  );
  for (const [name, run] of Object.entries(CASES)) {
    const times: number[] = [];
    for (const symbol of sample) {
      const startedAt = performance.now();
      const graph = open();
      await run(graph, symbol);
      graph.index.close();
      times.push(performance.now() - startedAt);
    }
    console.log(`| ${name} | ${median(times).toFixed(1)} | ${percentile(times, 0.95).toFixed(1)} |`);
  }
} finally {
  await engine.close();
  rmSync(home, { recursive: true, force: true, maxRetries: 5 });
}
