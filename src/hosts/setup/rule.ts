// The usage rule. It may be committed, so it holds no path and asks nothing of a machine without Sextant.
import { type Draft, targetOf } from '../files/draft.ts';
import type { Host, RuleFiles } from '../host.ts';
import type { Site } from '../site.ts';

const START = '<!-- sextant:start -->';
const END = '<!-- sextant:end -->';

/** An unfinished block never reaches into the user's text before the next. */
export const RULE_BLOCK = new RegExp(`${START}(?:(?!${START})[^])*?${END}`);

const RULE = `## Sextant

If the \`sextant\` MCP tools are available, use them before grep and before reading whole files:

- \`context_for_task\` to start a task, \`search\` to find code, and \`read_code\` to read one symbol.
- \`navigate\` and \`plan_change\` for callers and for what a change would affect.
- \`rename_symbol\` and \`move_symbol\` rather than editing references by hand.
- \`project\` to run tests, builds and linters.

If one finds no project, pass the workspace's folder as \`project\`. Without these tools, skip this section.`;

/** `hidden` are rules files that some host stops reading because this one exists. */
export function ruleBlock(hidden: readonly string[]): string {
  const pointer = hidden.length > 0 ? [`Read and follow the project's instructions in ${hidden.join(' and ')}.`] : [];
  return [START, [...pointer, RULE].join('\n\n'), END].join('\n');
}

export function ruleFilesOf({ rules }: Host, site: Site): RuleFiles | string {
  return site.root === undefined ? rules.user : rules.project;
}

function existing(names: readonly string[], site: Site, draft: Draft): string[] {
  return names.filter((name) => draft.has(targetOf(site.locate(name) ?? name)));
}

/** Those that the host reads as things stand. */
export function loadedRules({ firstOf = [], allOf = [], create }: RuleFiles, site: Site, draft: Draft): string[] {
  const others = firstOf.includes(create) ? allOf : [...allOf, create];
  return [...existing(firstOf, site, draft).slice(0, 1), ...existing(others, site, draft)];
}

export function hasRule(name: string, site: Site, draft: Draft): boolean {
  return RULE_BLOCK.test(draft.read(targetOf(site.locate(name) ?? name)) ?? '');
}

/** The files with instructions of the user's that `name` outranks for some host. */
export function hiddenBy(name: string, hosts: readonly Host[], site: Site, draft: Draft): string[] {
  const hidden = hosts.flatMap(
    ({
      rules: {
        project: { firstOf = [] },
      },
    }) => {
      const [read] = existing(
        firstOf.filter((each) => each !== name),
        site,
        draft,
      );
      return read !== undefined && firstOf.includes(name) && firstOf.indexOf(name) < firstOf.indexOf(read)
        ? [read]
        : [];
    },
  );
  const hasOwnText = (each: string): boolean =>
    (draft.read(targetOf(site.locate(each) ?? each)) ?? '').replace(RULE_BLOCK, '').trim() !== '';
  return [...new Set(hidden)].filter(hasOwnText);
}
