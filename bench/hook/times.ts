// The hook as a host runs it, against an empty Node process. The cases take turns, so all meet the same load.
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Payload } from '../../src/hosts/hook/event.ts';
import { assetPath } from '../../src/model/assets.ts';
import { at } from '../../src/model/collections.ts';
import type { Home } from '../../src/store/home.ts';
import { readTextFile } from '../../src/workspace/disk.ts';
import { median } from '../contenders.ts';
import { readPayload, shellPayload } from './payloads.ts';
import type { Sizes } from './sizes.ts';

interface Case {
  label: string;
  args: string[];
  payload(round: number): Payload;
  speaks?: boolean;
}

export interface Timing {
  label: string;
  ms: number;
  ratio: number;
}

export function measureTimes(
  node: string,
  home: Home,
  root: string,
  { files, names }: Sizes,
  rounds: number,
): Timing[] {
  const empty = join(home.path, 'empty.cjs');
  writeFileSync(empty, '');
  const pick = (items: string[], round: number): string => at(items, Math.floor((round * items.length) / rounds));
  const other = (): Payload => shellPayload(root, 'go test ./...');
  const search = (round: number): Payload => shellPayload(root, `grep -rn ${pick(names, round)} .`);
  const read = (round: number): Payload =>
    readPayload(root, pick(files, round), readTextFile(pick(files, round)) ?? '');
  const hook = [assetPath('hook.cjs')];
  const cases: Case[] = [
    { label: 'An empty Node process', args: [empty], payload: other },
    { label: 'A call that proceeds', args: hook, payload: other },
    { label: 'A search, answered', args: hook, payload: search, speaks: true },
    { label: 'A read, outlined', args: hook, payload: read, speaks: true },
    {
      label: 'A search, through `sextant hook-check`',
      args: [assetPath('bin.cjs'), 'hook-check'],
      payload: search,
      speaks: true,
    },
  ];
  const times = cases.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [position, { label, args, payload, speaks = false }] of cases.entries()) {
      const input = JSON.stringify(payload(round));
      const startedAt = performance.now();
      // A bare environment: extra CA certificates alone add 60 ms to every start of Node.
      const { stdout, status } = spawnSync(node, args, { cwd: root, input, env: { SEXTANT_HOME: home.path } });
      at(times, position).push(performance.now() - startedAt);
      if (status !== 0 || stdout.length > 0 !== speaks) throw new Error(`${label}: the hook did not do its work.`);
    }
  }
  const medians = times.map(median);
  return cases.map(({ label }, position) => ({
    label,
    ms: at(medians, position),
    ratio: at(medians, position) / at(medians, 0),
  }));
}
