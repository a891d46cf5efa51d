// What `sextant init` prints.
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import type { Change } from '../../hosts/files/draft.ts';
import type { Action, Outcome } from '../../hosts/setup/installer.ts';
import type { Spot } from '../../hosts/setup/record.ts';
import type { Site } from '../../hosts/site.ts';

const VERBS: Record<Action['verb'], [done: string, planned: string]> = {
  added: ['added', 'would add'],
  updated: ['updated', 'would update'],
  removed: ['removed', 'would remove'],
  unchanged: ['already has', 'already has'],
  shared: ['kept, for another host or project,', 'would keep, for another host or project,'],
};

function nameOf({ kind, at }: Spot): string {
  if (kind === 'ignore') return `the line ${at[0]}`;
  return { server: 'the server', hooks: 'the hook', plugin: 'the hook', rule: 'the usage rule' }[kind];
}

export function outcomeText({ host, actions, notes }: Outcome, site: Site, isDryRun: boolean): string {
  const lines = actions.map(
    ({ spot, verb }) => `${site.show(spot.file)}: ${VERBS[verb][isDryRun ? 1 : 0]} ${nameOf(spot)}`,
  );
  return lines.length === 0 ? '' : [host.title, ...[...lines, ...notes].map((line) => `  ${line}`)].join('\n');
}

export function stepsText(outcomes: readonly Outcome[]): string {
  const steps = outcomes.flatMap(({ host, actions }) => {
    const written = actions.filter(({ verb }) => verb === 'added' || verb === 'updated').map(({ spot }) => spot.kind);
    const hasNewHook = written.includes('hooks') || written.includes('plugin');
    return [
      ...(hasNewHook || written.includes('server') ? host.steps : []),
      ...(hasNewHook && typeof host.hooks !== 'string' ? (host.hooks.steps ?? []) : []),
    ];
  });
  if (steps.length === 0) return '';
  return ['Left for you to do', ...[...steps, 'Check it all with `sextant doctor`.'].map((step) => `  - ${step}`)].join(
    '\n',
  );
}

/** With no lines of context, which in a host's settings may be the user's keys. */
export function diffText(changes: readonly Change[], site: Site): string {
  const options = { context: 0, headerOptions: FILE_HEADERS_ONLY };
  const patches = changes.map(({ file, before, after }) => {
    const label = (text: string | undefined): string => (text === undefined ? '/dev/null' : site.show(file));
    return createTwoFilesPatch(label(before), label(after), before ?? '', after ?? '', undefined, undefined, options);
  });
  return patches.join('').trimEnd();
}
