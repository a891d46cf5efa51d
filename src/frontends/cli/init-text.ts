// What `sextant init` prints.
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import type { Change } from '../../hosts/files/draft.ts';
import type { Action, Outcome } from '../../hosts/setup/installer.ts';
import type { Spot } from '../../hosts/setup/record.ts';
import type { Site } from '../../hosts/site.ts';
import { at, groupBy } from '../../model/collections.ts';

const VERBS: Record<Action['verb'], [done: string, planned: string, remark?: string]> = {
  added: ['added', 'would add'],
  replaced: ['replaced your entry with', 'would replace your entry with', ' (--remove puts yours back)'],
  updated: ['updated', 'would update'],
  removed: ['removed', 'would remove'],
  unchanged: ['already has', 'already has'],
  shared: ['kept', 'would keep', ', which another host or project uses'],
};

function nameOf({ kind, at: [pattern = ''] }: Spot): string {
  return { server: 'the server', hooks: 'the hook', plugin: 'the hook', rule: 'the usage rule', ignore: pattern }[kind];
}

export function outcomeText({ host, actions, notes }: Outcome, site: Site, isDryRun: boolean): string {
  const ignoresLast = actions.toSorted((a, b) => Number(a.spot.kind === 'ignore') - Number(b.spot.kind === 'ignore'));
  const lines = [...groupBy(ignoresLast, ({ spot, verb }) => `${verb} ${spot.file}`).values()].map((group) => {
    const { spot, verb } = at(group, 0);
    const [done, planned, remark = ''] = VERBS[verb];
    const names = group.map((action) => nameOf(action.spot)).join(' and ');
    return `${site.show(spot.file)}: ${isDryRun ? planned : done} ${names}${remark}`;
  });
  return lines.length === 0 ? '' : [host.title, ...[...lines, ...notes].map((line) => `  ${line}`)].join('\n');
}

export function stepsText(outcomes: readonly Outcome[]): string {
  const steps = outcomes.flatMap(({ host, actions }) => {
    const written = actions
      .filter(({ verb }) => verb === 'added' || verb === 'replaced' || verb === 'updated')
      .map(({ spot }) => spot.kind);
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
