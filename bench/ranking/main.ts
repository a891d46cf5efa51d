// npm run bench -- ranking REPORTS.jsonl... --clones DIR [--write] [--explain]
// Scores what `context_for_task` returns, with weights that were fitted on other repositories.
// `--write` then fits on all and saves the weights.
import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { Evidence } from '../../src/graph/ranking/evidence.ts';
import { describeCandidates } from '../../src/graph/ranking/features.ts';
import type { WeightSets } from '../../src/graph/ranking/rank.ts';
import { chooseLeads, MAX_FILES } from '../../src/graph/ranking/shortlist.ts';
import { readTask } from '../../src/graph/ranking/task-text.ts';
import { WEIGHTS } from '../../src/graph/ranking/weights.ts';
import { packageRoot } from '../../src/model/assets.ts';
import { groupBy } from '../../src/model/collections.ts';
import { Bm25 } from './bm25.ts';
import { type Example, fitWeightSets, foldsOf } from './fit.ts';
import { buildIndexes, openIndex } from './past-indexes.ts';
import { type Report, readReports, titleOf } from './reports.ts';
import { judge, type Outcome, tableOf } from './score.ts';

const FOLDS = 5;

const { values, positionals } = parseArgs({
  args: process.argv.slice(3),
  allowPositionals: true,
  options: { clones: { type: 'string' }, write: { type: 'boolean' }, explain: { type: 'boolean' } },
});
if (values.clones === undefined || positionals.length === 0)
  throw new Error('Give one or more files of reports, and --clones DIR.');

function gather(reports: Report[]): { examples: Example[]; peer: Outcome[] } {
  const [examples, peer]: [Example[], Outcome[]] = [[], []];
  for (const [repo, own] of groupBy(reports, (report) => report.repo)) {
    console.error(`Ranking ${own.length} tasks in ${repo}`);
    const bm25 = new Bm25();
    for (const [commit, atCommit] of groupBy(own, (report) => report.base_commit)) {
      const { index, history } = openIndex(commit);
      bm25.read(index);
      for (const report of atCommit.flatMap((each) => [each, ...titleOf(each)])) {
        const task = readTask(report.problem_statement);
        examples.push({ report, task, candidates: describeCandidates(new Evidence(index, task, history)) });
        peer.push(judge(report, bm25.answer(report.problem_statement)));
      }
      index.close();
    }
  }
  return { examples, peer };
}

function outcomeOf({ report, task, candidates }: Example, weights: WeightSets, explains = false): Outcome {
  const answer = chooseLeads(candidates, task, weights);
  const outcome = judge(report, answer);
  if (explains && outcome.file > MAX_FILES) {
    const [title] = report.problem_statement.split('\n');
    console.log(
      `${report.instance_id} (${report.set}): ${title}\n  wanted ${report.gold_files}\n  got ${answer.files}`,
    );
  }
  return outcome;
}

const reports = positionals.flatMap(readReports);
await buildIndexes(reports, resolve(values.clones));
const { examples, peer } = gather(reports);
const heldOut = foldsOf(examples, FOLDS).flatMap((fold) => {
  const weights = fitWeightSets(examples.filter((example) => !fold.includes(example)));
  return fold.map((example) => outcomeOf(example, weights, values.explain));
});
const shipped = values.write ? fitWeightSets(examples) : WEIGHTS;
console.log(
  tableOf({
    'Plain BM25': peer,
    'Cross-validated': heldOut,
    'Shipped weights': examples.map((example) => outcomeOf(example, shipped)),
  }),
);
if (values.write) {
  const lines = [
    '// Written by `npm run bench -- ranking --write`. docs/figures.md says what they were fitted on.',
    "import type { WeightSets } from './rank.ts';",
    '',
    `export const WEIGHTS: WeightSets = ${JSON.stringify(shipped, null, 2)};`,
  ];
  writeFileSync(join(packageRoot(), 'src/graph/ranking/weights.ts'), `${lines.join('\n')}\n`);
}
