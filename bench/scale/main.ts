// npm run bench -- scale
// A cold index of the Linux kernel, beside one of a tenth of it.
import { createHash } from 'node:crypto';
import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { Contender } from '../contenders.ts';
import { linux } from '../corpora.ts';
import { type Corpus, folderOf } from '../corpus.ts';

const MOST_MEMORY_MB = 4096;
const MOST_SLOWDOWN = 1.5;

/** The shared headers, without which little would link, and one in fifteen of the other folders. */
const tenth: Corpus = {
  name: 'linux-tenth',
  download(into): void {
    const whole = folderOf(linux);
    for (const entry of readdirSync(whole, { recursive: true, withFileTypes: true })) {
      const folder = entry.parentPath.slice(whole.length + 1);
      const isDrawn = createHash('sha256').update(folder).digest().readUInt32BE() % 15 === 0;
      if (entry.isFile() && (isDrawn || /^(arch\/x86\/)?include\//.test(folder)))
        cpSync(join(entry.parentPath, entry.name), join(into, folder, entry.name));
    }
  },
};

function measure(corpus: Corpus): { perLine: number; memory: number } {
  const sextant = new Contender('sextant', corpus);
  try {
    const { cpu, wall, memory } = sextant.coldIndex();
    const answer = sextant.measure(
      'query',
      'MATCH (f:Module) WHERE f.qualified_name = "<module>" RETURN count(f), sum(f.lines)',
      '--json',
    );
    const [[files, lines]] = JSON.parse(answer.stdout).rows;
    const perLine = (1e6 * cpu) / lines;
    const figures = [files, lines, cpu, wall, memory, sextant.indexSize()].map((each) => each.toFixed(0));
    const search = sextant.measure('search', 'kmalloc').wall.toFixed(1);
    console.log(`| ${[corpus.name, ...figures, perLine.toFixed(1), search].join(' | ')} |`);
    return { perLine, memory };
  } finally {
    sextant.remove();
  }
}

console.log(
  '| Corpus | Files | Lines | CPU, s | Elapsed, s | Peak memory, MB | Index, MB | CPU per line, µs | One-shot `search`, s |',
);
console.log(`${'|---'.repeat(9)}|`);
const [small, large] = [measure(tenth), measure(linux)];
const slowdown = large.perLine / small.perLine;
console.log(`\nA line of the whole costs ${slowdown.toFixed(2)} times a line of the tenth.`);
if (slowdown > MOST_SLOWDOWN || large.memory > MOST_MEMORY_MB) process.exitCode = 1;
