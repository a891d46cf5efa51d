// The projects that are edited.
import { readdirSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { at } from '../../src/model/collections.ts';
import { goModule } from '../accuracy/oracles/go.ts';
import { crate } from '../accuracy/oracles/rust.ts';
import { effect, rxjs } from '../corpora.ts';
import { type Corpus, folderOf, run } from '../corpus.ts';
import { filesIn, go, JUDGES, type Judge, python, rust, typescript } from './judges.ts';

export interface Subject {
  name: string;
  /** The folder to copy. */
  original(): string;
  judge: Judge;
  /** Edits of each kind. */
  count: number;
}

const toolz: Corpus = {
  name: 'toolz',
  download(into, scratch): void {
    run('python3', ['-m', 'pip', 'download', '--quiet', '--no-deps', 'toolz==0.12.1'], scratch);
    run('python3', ['-m', 'zipfile', '-e', at(readdirSync(scratch), 0), into], scratch);
  },
};

function published(corpus: Corpus, judge: Judge, count: number): Subject {
  return { name: corpus.name, original: () => folderOf(corpus), judge, count };
}

export const SUBJECTS: readonly Subject[] = [
  published(rxjs, typescript, 100),
  published(effect, typescript, 100),
  published(toolz, python, 30),
  published(goModule('cobra', 'github.com/spf13/cobra@v1.8.1'), go, 30),
  published(crate('semver', '1.0.23'), rust, 30),
];

export function localSubject(path: string): Subject {
  const folder = resolve(path);
  const judge = JUDGES.find(({ marker }) => filesIn(folder, marker).length > 0);
  if (!judge) throw new Error(`${folder} holds no project that the benchmark can judge.`);
  return { name: basename(folder), original: () => folder, judge, count: 30 };
}
