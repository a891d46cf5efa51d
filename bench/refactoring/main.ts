// Makes seeded random edits in real projects. The language's own tools judge them, and each is undone.
import { createHash } from 'node:crypto';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { at, groupBy, uniqueBy } from '../../src/model/collections.ts';
import type { ExportLine } from '../../src/model/export-line.ts';
import { Product } from '../accuracy/product.ts';
import type { Edit, EditKind, Material } from './case.ts';
import type { Site } from './judges.ts';
import { localSubject, SUBJECTS, type Subject } from './subjects.ts';
import { Trial } from './trial.ts';

const { values: options } = parseArgs({
  args: process.argv.slice(3),
  options: {
    corpus: { type: 'string', multiple: true },
    folder: { type: 'string', multiple: true },
    kind: { type: 'string', multiple: true },
    count: { type: 'string' },
    /** Keeps only the drawn edits whose arguments hold this text. */
    only: { type: 'string', default: '' },
    batch: { type: 'string', default: '1' },
    seed: { type: 'string', default: '1' },
  },
});

const product = new Product();
const kinds = readdirSync(new URL('cases', import.meta.url))
  .map((file) => file.replace(/\.ts$/, ''))
  .filter((name) => options.kind?.includes(name) ?? true);

function picker(seed: string): Material['pick'] {
  let drawn = 0;
  return (items) => at(items, createHash('sha256').update(`${seed} ${drawn++}`).digest().readUInt32BE() % items.length);
}

function materialIn(folder: string): Omit<Material, 'pick'> {
  const texts = product.command(folder, ['export']).trim().split('\n');
  const lines = texts.map((text): ExportLine => JSON.parse(text));
  const targets = lines.flatMap(({ to }) => to ?? []);
  return { symbols: uniqueBy(targets, ({ id }) => id), files: [...new Set(lines.map(({ file_path }) => file_path))] };
}

function draw(kind: EditKind, material: Material, wanted: number): Edit[] {
  const drawn = Array.from({ length: 5 * wanted }, () => kind.next(material));
  return uniqueBy(drawn, ({ args }) => JSON.stringify(args))
    .slice(0, wanted)
    .filter(({ args }) => Object.values(args).some((value) => value.includes(options.only)));
}

function refusalsByVariant(edits: readonly Edit[], refusals: readonly Edit[]): string[] {
  return [...groupBy(edits, ({ variant }) => variant)].flatMap(([variant, group]) =>
    variant ? `${variant}: ${group.filter((edit) => refusals.includes(edit)).length} of ${group.length} refused.` : [],
  );
}

async function* measure(subject: Subject, site: Site): AsyncGenerator<{ passes: boolean }> {
  const material = materialIn(site.folder);
  for (const name of kinds) {
    const kind: EditKind = (await import(`./cases/${name}.ts`)).default;
    const pick = picker(`${options.seed} ${subject.name} ${name}`);
    const edits = draw(kind, { ...material, pick }, Number(options.count ?? subject.count));
    const { tally, known, refusals } = await product.serving(site.folder, async (ask) => {
      const trial = new Trial(ask, subject.judge, site);
      const size = Math.max(1, Number(options.batch) || 1);
      for (let first = 0; first < edits.length; first += size) {
        await trial.run(edits.slice(first, first + size));
        console.error(
          `${subject.name} ${name}, so far: ${JSON.stringify(trial.tally)}`,
          ...refusalsByVariant(edits.slice(0, first + size), trial.refusals),
        );
      }
      return trial;
    });
    const passes = tally.broken === 0 && edits.length - tally.refused >= kind.leastApplied * edits.length;
    const row = { corpus: subject.name, kind: name, edits: edits.length, ...tally, oldFaults: known.length, passes };
    console.error(JSON.stringify(row), ...refusalsByVariant(edits, refusals));
    yield row;
  }
}

const subjects = [
  ...SUBJECTS.filter(({ name }) => options.corpus?.includes(name) ?? options.folder === undefined),
  ...(options.folder ?? []).map(localSubject),
];
const rows: { passes: boolean }[] = [];
for (const subject of subjects) {
  const work = realpathSync(mkdtempSync(join(tmpdir(), 'sextant-edits-')));
  const site = { folder: join(work, subject.name), scratch: join(work, '.scratch') };
  try {
    mkdirSync(site.scratch);
    cpSync(subject.original(), site.folder, {
      recursive: true,
      verbatimSymlinks: true,
      filter: (path) => basename(path) !== '.git',
    });
    subject.judge.prepare?.(site);
    for await (const row of measure(subject, site)) rows.push(row);
  } finally {
    rmSync(work, { recursive: true, force: true });
  }
}
console.table(rows);
if (rows.some(({ passes }) => !passes)) process.exitCode = 1;
