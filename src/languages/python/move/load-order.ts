// Refuses a move after which importing some module first would read a name before it is bound.
import { refusal } from '../../../model/edit-plan.ts';
import type { ProjectView } from '../../../model/linking.ts';
import type { MoveContext } from '../../../model/moving.ts';
import type { Parse } from '../../tree-sitter/parse.ts';
import { type EarlyRead, Script, StartUp } from './start-up.ts';

function startAt(script: Script, entry: string): StartUp {
  const run = new StartUp(script);
  run.load(entry);
  return run;
}

export function checkLoadOrder(parse: Parse, { plan, before }: MoveContext, after: ProjectView): void {
  const [old, now] = [new Script(parse, before), new Script(parse, after)];
  const edited = [...plan.files.values()].filter(({ to }) => to?.endsWith('.py'));
  const oldPaths = new Map(edited.map(({ from, to = '', like }) => [to, from ?? like ?? to]));
  // A cycle is entered at one of its modules, so those are tried as they come to light.
  const entries = new Set(oldPaths.keys());
  for (const entry of entries) {
    const { earlyReads, exposed } = startAt(now, entry);
    for (const path of exposed) entries.add(path);
    if (earlyReads.length === 0) continue;
    const known = new Set(startAt(old, oldPaths.get(entry) ?? entry).earlyReads.map(({ key }) => key));
    const fresh = earlyReads.find(({ key }) => !known.has(key));
    if (fresh) throw refusalOf(fresh);
  }
}

function refusalOf({ name, cycle: route }: EarlyRead): Error {
  const cycle = [...route, ...route.slice(0, 1)];
  const cause =
    route.length > 1
      ? `in the import cycle ${cycle.join(' -> ')}. Move what both sides use to a file of its own first`
      : 'before it is defined';
  return refusal('import_cycle', `${route.at(-1)} would need \`${name}\` while it loads, ${cause}.`, { cycle, name });
}
