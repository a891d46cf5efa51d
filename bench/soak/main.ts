// npm run bench -- soak [SCENARIO...] [--rounds N] [--seed N]
// Faults at random moments. Each must end with a right answer or a clear error, and nothing lost. It needs Linux.
import { spawnSync } from 'node:child_process';
import { parseArgs } from 'node:util';
import { messageOf } from '../../src/model/errors.ts';
import * as disks from './disks.ts';
import * as endurance from './endurance.ts';
import * as interruptions from './interruptions.ts';
import * as limits from './limits.ts';
import { randomFrom, Subject } from './subject.ts';

const { values, positionals } = parseArgs({
  args: process.argv.slice(3),
  allowPositionals: true,
  options: {
    rounds: { type: 'string', default: '20' },
    seed: { type: 'string', default: '1' },
    'in-namespace': { type: 'boolean' },
  },
});

if (!values['in-namespace']) {
  const again = [process.execPath, ...process.execArgv, ...process.argv.slice(1), '--in-namespace'];
  const { status, error } = spawnSync('unshare', ['--map-root-user', '--mount', ...again], { stdio: 'inherit' });
  if (error) throw new Error(`This benchmark needs util-linux's unshare: ${error.message}`);
  process.exit(status ?? 1);
}

console.log('| Fault | Result |\n|---|---|');
for (const [name, scenario] of Object.entries({ ...interruptions, ...disks, ...endurance, ...limits })) {
  if (positionals.length > 0 && !positionals.includes(name)) continue;
  const subject = new Subject();
  try {
    const result = await scenario(subject, Number(values.rounds), randomFrom(Number(values.seed)));
    await subject.expectNoProcess();
    console.log(`| ${name} | held: ${result} |`);
  } catch (error) {
    console.log(`| ${name} | FAILED: ${messageOf(error).replaceAll('\n', ' ').slice(0, 600)} |`);
    process.exitCode = 1;
  } finally {
    subject.remove();
  }
}
