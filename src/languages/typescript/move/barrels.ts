// A barrel's re-export is ready as soon as its own file has loaded. A declaration there waits for all the barrel's imports.
import { refusal } from '../../../model/edit-plan.ts';
import { isSourcePath } from '../resolve/files.ts';
import type { Passage } from './dependencies.ts';
import { moduleAt } from './module.ts';

/** Refuses a move into a barrel from which one of the files that it loads already reads the symbol. */
export function refuseIfReadBack({ context, name, source, target }: Passage): void {
  if (!target.module.links.some(({ kind, specifier }) => kind === 'export' && specifier)) return;
  const names = [...source.module.exports()].flatMap(([exported, local]) => (local === name ? exported : []));
  const loaded = new Set([target.path]);
  for (const path of loaded) {
    const { loads, needs } = moduleAt(context.after, path).loading();
    if (needs.some((need) => need.from === target.path && names.includes(need.name)))
      throw refusal('import_cycle', `${path} reads \`${name}\` from ${target.path} while that is still loading it.`, {
        name,
      });
    for (const next of loads.filter(isSourcePath)) loaded.add(next);
  }
}
