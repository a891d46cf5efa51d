// What `sextant init` prints.
import { FILE_HEADERS_ONLY, formatPatch, type StructuredPatchHunk, structuredPatch } from 'diff';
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

/** A string of JSON or TOML, with the sign that follows if it is a key. */
const QUOTED = /(?:"[^"\\]*(?:\\.[^"\\]*)*"|'[^']*')(?:\s*[:=])?/g;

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
  const patches = changes.map(({ file, before, after }) => {
    const label = (text: string | undefined): string => (text === undefined ? '/dev/null' : site.show(file));
    const patch = structuredPatch(label(before), label(after), before ?? '', after ?? '', undefined, undefined, {
      context: 0,
    });
    return formatPatch(
      { ...patch, hunks: /\.mdc?$/.test(file) ? patch.hunks : masked(patch.hunks) },
      FILE_HEADERS_ONLY,
    );
  });
  return patches.join('').trimEnd();
}

/** A changed line may hold the user's keys too, as when it only gains a comma. Values on both sides are left out. */
function masked(hunks: StructuredPatchHunk[]): StructuredPatchHunk[] {
  const stringsOn = (side: string): string[] =>
    hunks.flatMap(({ lines }) => lines.flatMap((line) => (line.startsWith(side) && line.match(QUOTED)) || []));
  // A TOML string may be written back in other quotes.
  const unquoted = (text: string): string => text.replace(/["'\\]/g, '');
  const added = new Set(stringsOn('+').map(unquoted));
  const kept = new Set(
    stringsOn('-')
      .filter((text) => !/[:=]$/.test(text))
      .map(unquoted)
      .filter((text) => added.has(text)),
  );
  const mask = (line: string): string => line.replace(QUOTED, (text) => (kept.has(unquoted(text)) ? '"…"' : text));
  return hunks.map((hunk) => ({ ...hunk, lines: hunk.lines.map(mask) }));
}
