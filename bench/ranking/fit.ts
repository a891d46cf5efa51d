// Fits the ranker's weights: softmax regression over each task's candidates.
import type { Candidates, Columns } from '../../src/graph/ranking/features.ts';
import {
  softmax,
  symbolLikelihoods,
  type WeightSets,
  type Weights,
  type WeightTable,
  weightedSums,
  withSymbolScores,
} from '../../src/graph/ranking/rank.ts';
import type { TaskText } from '../../src/graph/ranking/task-text.ts';
import { at, compareText, groupBy } from '../../src/model/collections.ts';
import { isAt, type Report } from './reports.ts';

export interface Example {
  report: Report;
  task: TaskText;
  candidates: Candidates;
}

/** Positions of candidates. Each list has to be hit, and any one of its members will do. */
type Answers = number[][];

/** One task. It calls `learn` with how much likelier each candidate is than it should be. */
type Problem = (weights: WeightTable, learn: (columns: Columns, errors: Float64Array) => void) => void;

const EPOCHS = 6;
const STEP = 0.25;
/** How strongly each weight is drawn towards its prior. */
const SHRINKAGE = 0.012;

/** Evidence never counts against a candidate. A fit that says otherwise has learned a quirk of its reports. */
function mayBeNegative(feature: string): boolean {
  return /^(is|prior)[A-Z]/.test(feature);
}

function positionsWhere<Item>(items: Item[], isRight: (item: Item) => boolean): number[] {
  return [...items.keys()].filter((position) => isRight(at(items, position)));
}

function answersOf({ any_of }: Report, each: Answers): Answers {
  return (any_of ? [each.flat()] : each).filter((positions) => positions.length > 0);
}

function errorsOf(likelihoods: Float64Array, answers: Answers): Float64Array {
  const errors = likelihoods.slice();
  for (const positions of answers) {
    const whole = positions.reduce((sum, position) => sum + at(likelihoods, position), 0);
    for (const position of positions)
      errors[position] = at(errors, position) - at(likelihoods, position) / whole / answers.length;
  }
  return errors;
}

function symbolProblems({ report, candidates }: Example): Problem[] {
  const { symbols, files, ofSymbols, ofFiles, filePositions } = candidates;
  const { gold_symbols = [], gold_files } = report;
  const named = answersOf(
    report,
    gold_symbols.map((place) => positionsWhere(symbols, (symbol) => isAt(symbol, place))),
  );
  // Where only the files are known, any symbol of theirs may be the one.
  const inFiles = answersOf(
    report,
    gold_files.map((path) => positionsWhere(symbols, ({ file }) => file.path === path)),
  );
  const answers = named.length > 0 ? named : inFiles;
  const problem: Problem = (weights, learn) => {
    const errors = errorsOf(symbolLikelihoods(candidates, weights), answers);
    const fileErrors = new Float64Array(files.length);
    filePositions.forEach((file, position) => {
      fileErrors[file] = at(fileErrors, file) + at(errors, position);
    });
    learn(ofSymbols, errors);
    learn(ofFiles, fileErrors);
  };
  return answers.length > 0 ? [problem] : [];
}

function fileProblems({ report, candidates }: Example, symbolWeights: WeightTable): Problem[] {
  const { files } = candidates;
  const columns = withSymbolScores(candidates, symbolLikelihoods(candidates, symbolWeights));
  const answers = answersOf(
    report,
    report.gold_files.map((path) => positionsWhere(files, (file) => file.path === path)),
  );
  const problem: Problem = (weights, learn) =>
    learn(columns, errorsOf(softmax(weightedSums(columns, weights, files.length)), answers));
  return answers.length > 0 ? [problem] : [];
}

function dot(column: Float32Array, errors: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < column.length; i++) sum += (column[i] as number) * (errors[i] as number);
  return sum;
}

/** Adagrad in a fixed order, averaged over the later epochs, so that a run can be repeated. */
function regress(problems: Problem[], start: WeightTable): WeightTable {
  const [weights, squares, mean]: [WeightTable, WeightTable, WeightTable] = [{ ...start }, {}, {}];
  const order = problems
    .map((problem, position) => ({ problem, turn: (position * 0.618034) % 1 }))
    .sort((a, b) => a.turn - b.turn);
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    const share = epoch < EPOCHS / 2 ? 0 : 2 / (problems.length * EPOCHS);
    const learn = (columns: Columns, errors: Float64Array): void => {
      for (const [name, column] of Object.entries(columns)) {
        const weight = weights[name] ?? 0;
        const gradient = dot(column, errors) + SHRINKAGE * (weight - (start[name] ?? 0));
        squares[name] = (squares[name] ?? 0.1) + gradient ** 2;
        const next = weight - (STEP * gradient) / Math.sqrt(squares[name]);
        weights[name] = next < 0 && !mayBeNegative(name) ? 0 : next;
        mean[name] = (mean[name] ?? 0) + share * weights[name];
      }
    };
    for (const { problem } of order) problem(weights, learn);
  }
  const rounded = Object.entries(mean).map(([name, weight]) => [name, Math.round(weight * 100) / 100]);
  return Object.fromEntries(rounded.filter(([, weight]) => weight !== 0));
}

/** What is believed before any report is read. It holds where the reports have too few cases to say. */
function priorOf(examples: Example[]): WeightTable {
  const { ofSymbols, ofFiles } = examples[0]?.candidates ?? {};
  const evidence = Object.keys({ ...ofSymbols, ...ofFiles }).filter((name) => !mayBeNegative(name));
  return {
    ...Object.fromEntries(evidence.map((name) => [name, 0.2])),
    ...{ framed: 1, linked: 2, quoted: 1, message: 1, pathNamed: 1 },
    ...{ isTestCode: -2, isTestFile: -1, isInTestFolder: -1, isAside: -2, isAbstract: -1, isData: -1, isModule: -1 },
  };
}

function fitWeights(examples: Example[]): Weights {
  const symbol = regress(examples.flatMap(symbolProblems), priorOf(examples));
  const problems = examples.flatMap((example) => fileProblems(example, symbol));
  return { symbol, file: regress(problems, { allSymbols: 1.5 }) };
}

export function fitWeightSets(examples: Example[]): WeightSets {
  return {
    report: fitWeights(examples.filter(({ task }) => !task.isSentence)),
    sentence: fitWeights(examples.filter(({ task }) => task.isSentence)),
  };
}

/** Whole repositories, the largest first, each into the fold that has least so far. */
export function foldsOf(examples: Example[], count: number): Example[][] {
  const folds = Array.from({ length: count }, (): Example[] => []);
  const byRepository = [...groupBy(examples, ({ report }) => report.repo)];
  for (const [, own] of byRepository.sort(([a, ofA], [b, ofB]) => ofB.length - ofA.length || compareText(a, b)))
    folds.reduce((least, fold) => (fold.length < least.length ? fold : least)).push(...own);
  return folds.filter((fold) => fold.length > 0);
}
