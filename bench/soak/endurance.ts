// Ten thousand calls to one server, with a file edited every twenty.
import assert from 'node:assert/strict';
import { readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { at } from '../../src/model/collections.ts';
import { median } from '../contenders.ts';
import { Session } from '../session.ts';
import { usageOf } from './capped.ts';
import type { Scenario } from './interruptions.ts';
import { USERS, userSource } from './subject.ts';

const CALLS = 10_000;
/** The last quarter's median memory over the second quarter's. The first is warm-up. */
const MAX_GROWTH = 1.1;
const MAX_LOG_BYTES = 8 * 2 ** 20;

const QUESTIONS: ((name: string) => [string, Record<string, unknown>])[] = [
  (name) => ['search', { query: name }],
  (name) => ['read_code', { symbol: name }],
  (name) => ['trace', { id: name }],
  (name) => ['context_for_task', { task: `what does ${name} return` }],
  (name) => ['navigate', { action: 'references', symbol: name }],
  (name) => ['search', { query: name, mode: 'text' }],
  (name) => ['query', { query: `MATCH ({name: "${name}"})-[:CALLS]->(g) RETURN g.name` }],
  (name) => ['plan_change', { target: name }],
  (name) => ['navigate', { action: 'type_info', symbol: name }],
];

function longestLog(store: string): number {
  const logs = readdirSync(store, { recursive: true, encoding: 'utf8' }).filter((path) => path.endsWith('-wal'));
  return Math.max(0, ...logs.map((path) => statSync(join(store, path)).size));
}

export const tenThousandCalls: Scenario = async (subject, _, random) => {
  const session = await Session.open(subject);
  const [memory, logs] = [[], []] as [number[], number[]];
  try {
    for (let call = 0; call < CALLS; call++) {
      const n = Math.floor(random() * USERS);
      if (call % 20 === 0) writeFileSync(join(subject.root, 'users', `user${n}.ts`), `${userSource(n)}// ${call}\n`);
      await session.call(...at(QUESTIONS, call % QUESTIONS.length)(`user${n}`));
      if (call % 50 !== 0) continue;
      memory.push(usageOf(session.pid).memory);
      logs.push(longestLog(subject.store));
    }
  } finally {
    await session.close();
  }
  const quarter = (which: number): number =>
    median(memory.slice((which * memory.length) / 4, ((which + 1) * memory.length) / 4));
  const report = `memory ${quarter(1).toFixed(0)} MB in the second quarter and ${quarter(3).toFixed(0)} in the last; longest log ${(Math.max(...logs) / 1024).toFixed(0)} KB`;
  assert.ok(quarter(3) / quarter(1) <= MAX_GROWTH && Math.max(...logs) <= MAX_LOG_BYTES, report);
  await subject.expectCleanIndex();
  return report;
};
