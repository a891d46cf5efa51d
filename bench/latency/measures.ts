// Each measure gives Sextant's figure, the peer's, and the most that their ratio should be.
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { at, groupBy } from '../../src/model/collections.ts';
import { wordsOf } from '../../src/model/words.ts';
import { countTokens } from '../../src/tools/runtime/tokens.ts';
import { type Contender, median, percentile } from '../contenders.ts';
import { type Reply, Session } from '../session.ts';

export interface Figure {
  measure: string;
  ours: number;
  theirs: number;
  peer: string;
  /** Absent for a figure that is only published. */
  target?: number;
}

/** A function that another one calls. */
export interface Sample {
  id: string;
  name: string;
  path: string;
}

export interface Field {
  sextant: Contender;
  codegraph: Contender;
  session: Session;
  samples: Sample[];
  runs: number;
}

/** Long enough that file stamps can be trusted, as they can in a tree that is not being written. */
export const SETTLE_MS = 2_500;

function timeOf(work: () => unknown): number {
  const startedAt = performance.now();
  work();
  return performance.now() - startedAt;
}

export async function warmCalls({ sextant, session, samples }: Field): Promise<Figure[]> {
  const calls: [string, (sample: Sample) => Record<string, unknown>][] = [
    ['search', ({ name }) => ({ query: name })],
    ['read_code', ({ id }) => ({ symbol: id })],
    ['trace', ({ id }) => ({ id, precise: false })],
  ];
  const [times, status] = [calls.map((): number[] => []), [] as number[]];
  for (const sample of samples) {
    status.push(timeOf(() => sextant.git('status', '--porcelain')));
    for (const [position, [tool, argsOf]] of calls.entries())
      at(times, position).push((await session.call(tool, argsOf(sample))).ms);
  }
  const theirs = percentile(status, 0.95) + 10;
  return calls.map(([tool], position) => ({
    measure: `Warm \`${tool}\`, p95 ms`,
    ours: percentile(at(times, position), 0.95),
    theirs,
    peer: '`git status` + 10',
    target: 1,
  }));
}

export async function tasks({ codegraph, session, samples }: Field): Promise<Figure[]> {
  const questions = samples
    .filter(({ name }) => wordsOf(name).length > 1)
    .slice(0, 21)
    .map(({ name }) => `how does ${wordsOf(name).join(' ')} work and what calls ${name}`);
  const peer = await Session.open(codegraph);
  try {
    const pairs: Reply[][] = [];
    for (const task of questions)
      pairs.push([
        await session.call('context_for_task', { task, precise: false }),
        await peer.call('codegraph_explore', { query: task }),
      ]);
    // The first of each is the cold one.
    const side = (which: number): Reply[] => pairs.slice(1).map((pair) => at(pair, which));
    const [ms, tokens] = [
      (which: number): number => median(side(which).map((reply) => reply.ms)),
      (which: number): number => median(side(which).map(({ text }) => countTokens(text))),
    ];
    return [
      { measure: 'Warm `context_for_task`, ms', ours: ms(0), theirs: ms(1), peer: '`explore`', target: 1 },
      { measure: 'Its tokens', ours: tokens(0), theirs: tokens(1), peer: '`explore`', target: 0.5 },
    ];
  } finally {
    await peer.close();
  }
}

export async function starts({ sextant, codegraph, samples, runs }: Field): Promise<Figure[]> {
  const rounds: number[][] = [];
  for (const { name } of samples.slice(0, 2 * runs + 1)) {
    const round = [timeOf(() => sextant.measure('search', name)), timeOf(() => codegraph.measure('query', name))];
    for (const contender of [sextant, codegraph]) {
      const session = await Session.open(contender);
      round.push(session.handshakeMs);
      await session.close();
    }
    rounds.push(round);
  }
  const column = (position: number): number => median(rounds.map((round) => at(round, position)));
  return [
    { measure: 'One-shot `search`, ms', ours: column(0), theirs: column(1), peer: '`query`', target: 1 },
    { measure: 'MCP handshake, ms', ours: column(2), theirs: column(3), peer: '`serve --mcp`', target: 1 },
  ];
}

/** Traces that the linker cannot complete. The first that goes to each compiler starts it. */
export async function compiler({ session, samples }: Field): Promise<Figure[]> {
  const rounds: { name: string; alone: number; precise: number }[] = [];
  for (const { id } of samples) {
    const alone = await session.call('trace', { id, precise: false, format: 'json' });
    if (JSON.parse(alone.text).coverage.unproven === 0) continue;
    const precise = await session.call('trace', { id, format: 'json' });
    const name = JSON.parse(precise.text).coverage.checked_by.at(-1);
    if (name !== 'linker') rounds.push({ name, alone: alone.ms, precise: precise.ms });
  }
  const figure = (measure: string, some: typeof rounds): Figure => ({
    measure,
    ours: median(some.map(({ precise }) => precise)),
    theirs: median(some.map(({ alone }) => alone)),
    peer: 'the linker alone',
  });
  return [...groupBy(rounds, ({ name }) => name)].flatMap(([name, all]) => [
    figure(`\`trace\` with ${name} cold, ms`, all.slice(0, 1)),
    ...(all.length > 1 ? [figure(`With it warm, median of ${all.length - 1}, ms`, all.slice(1))] : []),
  ]);
}

const FUNCTIONS: Record<string, (name: string) => string> = {
  '.go': (name) => `\nfunc ${name}() {}\n`,
  '.py': (name) => `\n\ndef ${name}():\n    pass\n`,
  '.ts': (name) => `\nexport function ${name}(): void {}\n`,
};

function insertLine(file: string, word: string): void {
  writeFileSync(file, `${extname(file) === '.py' ? '#' : '//'} ${word}\n\n${readFileSync(file, 'utf8')}`);
}

/** Each makes `word` appear in the tree. */
const EDITS: Record<string, (file: string, word: string) => void> = {
  'a line is inserted': insertLine,
  'an exported name is added': (file, word) => appendFileSync(file, FUNCTIONS[extname(file)]?.(word) ?? ''),
  'a file is added': (file, word) => {
    const [header = ''] = /^package \w+$/m.exec(readFileSync(file, 'utf8')) ?? [];
    writeFileSync(
      join(dirname(file), `${word.toLowerCase()}${extname(file)}`),
      header + FUNCTIONS[extname(file)]?.(word),
    );
  },
};

export async function edits({ sextant, codegraph, session, samples, runs }: Field): Promise<Figure[]> {
  const figures: Figure[] = [];
  const paths = [...new Set(samples.map(({ path }) => path))].filter((path) => extname(path) in FUNCTIONS);
  for (const [kind, [label, edit]] of Object.entries(EDITS).entries()) {
    const [ours, theirs] = [[], []] as [number[], number[]];
    for (let round = 0; round < runs; round++) {
      const path = at(paths, Math.floor(((round * 3 + kind) * paths.length) / (3 * runs)));
      const word = `Freshly${'abc'[kind]}${round}`;
      edit(join(sextant.root, path), word);
      const { text, ms } = await session.call('search', { query: word });
      if (!text.includes(dirname(path))) throw new Error(`The answer after an edit of ${path} was stale: ${text}`);
      ours.push(ms);
      edit(join(codegraph.root, path), word);
      theirs.push(1000 * codegraph.measure('sync', '.').wall);
      await sleep(SETTLE_MS);
    }
    figures.push({
      measure: `Next answer after ${label}, ms`,
      ours: median(ours),
      theirs: median(theirs),
      peer: '`sync`',
      // On a small tree the peer's sync is little more than its start.
      target: basename(sextant.root) === 'gostd' ? 1 / 30 : undefined,
    });
  }
  return figures;
}

export async function checkouts({ sextant, samples }: Field): Promise<Figure[]> {
  const paths = [...new Set(samples.map(({ path }) => path))].filter((path) => extname(path) in FUNCTIONS);
  const update = (measure: string, root: string): Figure => {
    const { stdout, wall } = sextant.measure('index', root, '--json');
    const ours = JSON.parse(stdout).parsed;
    return { measure: `Files parsed ${measure} (${wall} s)`, ours, theirs: paths.length, peer: 'differ', target: 1 };
  };
  sextant.git('checkout', '--quiet', '-b', 'other');
  for (const path of paths) insertLine(join(sextant.root, path), 'Other');
  sextant.commit();
  const second = `${sextant.root}-second`;
  sextant.git('worktree', 'add', '--quiet', second);
  const inWorktree = update('in a second worktree', second);
  sextant.measure('index', '.');
  sextant.git('checkout', '--quiet', '-');
  return [inWorktree, update('on switching back', '.')];
}
