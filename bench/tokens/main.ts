// npm run bench -- tokens [CORPUS...] [--only KIND,...] [--show WAY,...]
// The tokens and steps of 30 scripted jobs, with Sextant and without. `--show` prints a way's calls and results.
import { parseArgs } from 'node:util';
import { groupBy } from '../../src/model/collections.ts';
import { countTokens } from '../../src/tools/runtime/tokens.ts';
import { corpusNamed } from '../corpora.ts';
import { Session } from '../session.ts';
import { Baseline } from './baseline.ts';
import { missingFacts } from './facts.ts';
import { editedFiles, type Job } from './job.ts';
import { EDIT_JOBS } from './jobs/edits.ts';
import { FAILURE_JOBS } from './jobs/failures.ts';
import { SYMBOL_JOBS } from './jobs/symbols.ts';
import { TEST_JOBS } from './jobs/tests.ts';
import { type Cost, type Outcome, tablesOf, WAYS, type Way } from './tables.ts';
import { Transcript } from './transcript.ts';
import { WithSextant } from './with-sextant.ts';
import { Workbench } from './workbench.ts';

const { values, positionals } = parseArgs({
  args: process.argv.slice(3),
  allowPositionals: true,
  options: { only: { type: 'string' }, show: { type: 'string' } },
});
const corpora = positionals.map((name) => corpusNamed(name).name);
const all = [...SYMBOL_JOBS, ...FAILURE_JOBS, ...EDIT_JOBS, ...TEST_JOBS];
const jobs = all.filter(
  ({ corpus, kind }) => (corpora.length === 0 || corpora.includes(corpus)) && (values.only?.includes(kind) ?? true),
);
if (jobs.length === 0)
  throw new Error(`No job matches. The kinds are ${[...new Set(all.map(({ kind }) => kind))].join(', ')}.`);

async function doInEveryWay(job: Job, bench: Workbench, sessions: Record<'full' | 'core', Session>): Promise<Outcome> {
  if (job.kind === 'rename' || job.kind === 'move') bench.excuseErrors(editedFiles(job));
  const costs = {} as Record<Way, Cost>;
  for (const way of WAYS) {
    const transcript = new Transcript();
    const attempt = { bench, transcript };
    if (way === 'full' || way === 'core') await new WithSextant(attempt, sessions[way], way === 'core').do(job);
    else new Baseline(attempt, job.corpus, way === 'careful').do(job);
    costs[way] = { tokens: transcript.tokens, steps: transcript.steps.length, missing: missingFacts(attempt, job) };
    if (values.show?.includes(way))
      console.log(`=== ${way}, ${job.name}: ${transcript.tokens} tokens\n${transcript}\n`);
    bench.restore();
  }
  return { job, costs };
}

const outcomes: Outcome[] = [];
const lists = { full: 0, core: 0 };
for (const [corpus, inCorpus] of groupBy(jobs, (job) => job.corpus)) {
  // Set up for all its jobs, so that a job costs the same when it is run alone.
  const bench = new Workbench(
    corpus,
    all.filter((job) => job.corpus === corpus),
  );
  const sessions = {
    full: await Session.open(bench.contender),
    core: await Session.open(bench.contender, ['--tools', 'core']),
  };
  try {
    for (const set of ['full', 'core'] as const)
      lists[set] = Math.max(lists[set], countTokens(sessions[set].introduction));
    for (const job of inCorpus) outcomes.push(await doInEveryWay(job, bench, sessions));
  } finally {
    for (const session of Object.values(sessions)) await session.close();
    bench.contender.remove();
  }
}
outcomes.sort((a, b) => jobs.indexOf(a.job) - jobs.indexOf(b.job));
console.log(tablesOf(outcomes, lists).join('\n\n'));

const misses = outcomes.flatMap(({ job, costs }) =>
  WAYS.filter((way) => costs[way].missing.length > 0).map(
    (way) => `${way}, ${job.name}: ${costs[way].missing.join(', ')}`,
  ),
);
console.log(misses.length === 0 ? '\nEvery way reached every fact.' : `\nFacts not reached:\n${misses.join('\n')}`);
if (misses.length > 0) process.exitCode = 1;
