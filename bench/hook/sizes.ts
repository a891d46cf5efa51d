// The size of what the hook says, in real o200k tokens, and how near its estimates come.
import { decide } from '../../src/hosts/hook/decide.ts';
import { ownTokens, sourceTokens } from '../../src/hosts/hook/estimate.ts';
import type { Payload } from '../../src/hosts/hook/event.ts';
import type { Home } from '../../src/store/home.ts';
import { symbolsOfKind } from '../../src/store/query/counts.ts';
import type { Snapshot } from '../../src/store/snapshot.ts';
import { countTokens } from '../../src/tools/runtime/tokens.ts';
import { onDisk, readTextFile } from '../../src/workspace/disk.ts';
import { largeFileTokens } from '../../src/workspace/hook-settings.ts';
import { median } from '../contenders.ts';
import { readPayload, shellPayload, textIn } from './payloads.ts';

const SEARCHES = 200;

export const SIZE_HEADER = [
  '| Corpus | Large files | Outlined | Smaller by: all, median, least | Searches answered | Answer tokens: median, most | Estimate / real: source, outlines, answers |',
  '|---|---|---|---|---|---|---|',
].join('\n');

export interface Sizes {
  row: string;
  /** The share by which the worst outline is smaller than its file. */
  least: number;
  /** What the hook has something to say about. */
  files: string[];
  names: string[];
}

export async function measureSizes(corpus: string, home: Home, root: string, index: Snapshot): Promise<Sizes> {
  const say = async (payload: Payload): Promise<string | undefined> =>
    textIn(await decide(payload, { home, advisesOnly: false, describeProject: async () => undefined }));

  const threshold = largeFileTokens(home.path, root);
  const large = index
    .files()
    .filter(({ corpus, content, stamp }) => corpus === 'code' && content && sourceTokens(stamp.size) > threshold);
  const reads: { file: string; whole: number; outline: number; wholeGuess: number; outlineGuess: number }[] = [];
  for (const { path } of large) {
    const file = onDisk(root, path);
    const text = readTextFile(file) ?? '';
    const outline = await say(readPayload(root, file, text));
    if (outline === undefined) continue;
    const guesses = { wholeGuess: sourceTokens(text.length), outlineGuess: ownTokens(outline) };
    reads.push({ file, whole: countTokens(text), outline: countTokens(outline), ...guesses });
  }

  const all = [...new Set(symbolsOfKind(index, 'Function').flatMap(({ name, isTest }) => (isTest ? [] : name)))];
  const sample = all.filter((_, position) => position % Math.ceil(all.length / SEARCHES) === 0);
  const answers: { name: string; tokens: number; guess: number }[] = [];
  for (const name of sample) {
    const answer = await say(shellPayload(root, `grep -rn ${name} .`));
    if (answer !== undefined) answers.push({ name, tokens: countTokens(answer), guess: ownTokens(answer) });
  }

  const ratio = <Key extends string>(rows: Record<Key, number>[], top: Key, bottom: Key): number =>
    rows.reduce((sum, row) => sum + row[top], 0) / rows.reduce((sum, row) => sum + row[bottom], 0);
  const cuts = reads.map(({ whole, outline }) => 1 - outline / whole);
  const lengths = answers.map(({ tokens }) => tokens);
  const estimates = [
    ratio(reads, 'wholeGuess', 'whole'),
    ratio(reads, 'outlineGuess', 'outline'),
    ratio(answers, 'guess', 'tokens'),
  ];
  const cells = [
    corpus,
    large.length,
    reads.length,
    [1 - ratio(reads, 'outline', 'whole'), median(cuts), Math.min(...cuts)].map((cut) => `${(100 * cut).toFixed(1)}%`),
    `${answers.length} of ${sample.length}`,
    [median(lengths), Math.max(...lengths)],
    estimates.map((each) => each.toFixed(2)),
  ];
  return {
    row: `| ${cells.map((cell) => [cell].flat().join(', ')).join(' | ')} |`,
    least: Math.min(...cuts),
    files: reads.map(({ file }) => file),
    names: answers.map(({ name }) => name),
  };
}
