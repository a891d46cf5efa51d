// npm run bench -- hook [CORPUS...] [--rounds N] [--node PROGRAM] [--home DIR]
// Sizes on each corpus, and times on the last. `--home` keeps the indexes between runs.
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { Home } from '../../src/store/home.ts';
import { Engine } from '../../src/tools/runtime/engine.ts';
import { django, effect, gostd, rxjs } from '../corpora.ts';
import { folderOf } from '../corpus.ts';
import { measureSizes, SIZE_HEADER, type Sizes } from './sizes.ts';
import { measureTimes } from './times.ts';

const MOST_TIME_RATIO = 1.4;
const LEAST_CUT = 0.85;

const { values, positionals } = parseArgs({
  args: process.argv.slice(3),
  allowPositionals: true,
  options: { rounds: { type: 'string', default: '101' }, node: { type: 'string' }, home: { type: 'string' } },
});
const corpora = [rxjs, effect, django, gostd].filter(
  ({ name }) => positionals.length === 0 || positionals.includes(name),
);
if (corpora.length < positionals.length) throw new Error('The corpora are rxjs, effect, django and gostd.');
const home = new Home(values.home ?? mkdtempSync(join(tmpdir(), 'sextant-bench-')));

async function sizesOf(name: string, root: string): Promise<Sizes> {
  const engine = new Engine(home);
  try {
    const project = engine.project(root);
    await project.indexer.refresh();
    const index = project.store.snapshot();
    return await measureSizes(name, home, root, index).finally(index.close);
  } finally {
    await engine.close();
  }
}

const misses: string[] = [];
try {
  console.log(SIZE_HEADER);
  for (const corpus of corpora) {
    const root = realpathSync(folderOf(corpus));
    const sizes = await sizesOf(corpus.name, root);
    console.log(sizes.row);
    if (sizes.least < LEAST_CUT) misses.push(`An outline in ${corpus.name} is less than ${100 * LEAST_CUT}% smaller.`);
    if (corpus !== corpora.at(-1)) continue;
    console.log(`\n| On ${corpus.name} | Median, ms | Ratio |\n|---|---|---|`);
    for (const { label, ms, ratio } of measureTimes(
      values.node ?? process.execPath,
      home,
      root,
      sizes,
      Number(values.rounds),
    )) {
      console.log(`| ${label} | ${ms.toFixed(1)} | ${ratio.toFixed(2)} |`);
      if (ratio > MOST_TIME_RATIO) misses.push(`${label}: over ${MOST_TIME_RATIO} times an empty process.`);
    }
  }
} finally {
  if (values.home === undefined) rmSync(home.path, { recursive: true, force: true, maxRetries: 5 });
}
for (const miss of misses) console.error(miss);
process.exitCode = misses.length > 0 ? 1 : 0;
