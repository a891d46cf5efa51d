// npm run bench -- latency [CORPUS...] [--runs N] [--only warmCalls,starts,tasks,checkouts,edits,compiler]
// How long an agent waits for Sextant, beside git and codegraph on the same tree.
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { Contender } from '../contenders.ts';
import { corpusNamed } from '../corpora.ts';
import { Session } from '../session.ts';
import { checkouts, compiler, edits, type Sample, SETTLE_MS, starts, tasks, warmCalls } from './measures.ts';

const SAMPLES = 60;
const { values, positionals } = parseArgs({
  args: process.argv.slice(3),
  allowPositionals: true,
  options: { runs: { type: 'string', default: '9' }, only: { type: 'string' } },
});
// The edits come after the peer's server has gone, since it would watch and sync them by itself.
const measures = Object.entries({ warmCalls, starts, tasks, checkouts, edits, compiler }).filter(
  ([name]) => values.only?.includes(name) ?? true,
);

/** Called functions, chosen by the line that they start on, which has nothing to do with what they cost. */
async function samplesOf(session: Session): Promise<Sample[]> {
  const lines = Array.from({ length: 400 }, (_, n) => 11 * n);
  const query = `MATCH (f:Function) WHERE f.start_line IN [${lines}] AND NOT f.is_test AND (f)<-[:CALLS]-()
    RETURN f.id, f.name, f.file_path ORDER BY f.id`;
  const { rows } = await session.json<{ rows: string[][] }>('query', {
    query,
    timeout_ms: 120_000,
    max_tokens: 200_000,
  });
  const stride = Math.ceil(rows.length / SAMPLES);
  return rows.filter((_, n) => n % stride === 0).map(([id = '', name = '', path = '']) => ({ id, name, path }));
}

console.log('| Corpus | Measure | Sextant | Peer | Ratio | Target |\n|---|---|---|---|---|---|');
for (const corpus of (positionals.length > 0 ? positionals : ['effect', 'django', 'gostd']).map(corpusNamed)) {
  const [sextant, codegraph] = [new Contender('sextant', corpus), new Contender('codegraph', corpus)];
  let session: Session | undefined;
  try {
    await sleep(SETTLE_MS);
    sextant.coldIndex();
    if (measures.some(([name]) => ['starts', 'tasks', 'edits'].includes(name))) codegraph.coldIndex();
    session = await Session.open(sextant);
    const field = { sextant, codegraph, session, samples: await samplesOf(session), runs: Number(values.runs) };
    await warmCalls({ ...field, samples: field.samples.slice(0, 5) });
    for (const [, take] of measures) {
      for (const { measure, ours, theirs, peer, target } of await take(field)) {
        const verdict =
          target === undefined ? '' : `${target.toFixed(3)}, ${ours / theirs <= target ? 'met' : 'MISSED'}`;
        console.log(
          `| ${[corpus.name, measure, ours.toFixed(0), `${theirs.toFixed(0)} (${peer})`, (ours / theirs).toFixed(3), verdict].join(' | ')} |`,
        );
      }
    }
  } finally {
    await session?.close();
    for (const contender of [sextant, codegraph]) contender.remove();
  }
}
