// An architecture as text, and as a Mermaid diagram.
import { groupBy } from '../../model/collections.ts';
import { count } from '../../model/text.ts';
import { entryPointLine, section } from '../kit/text-forms.ts';
import type { Architecture } from './result.ts';

export function architectureLines(result: Architecture): (string | false)[] {
  const { directory, languages, packages, cycles, entry_points, most_depended_on, most_changed, totals } = result;
  const byLanguage = languages.map(({ language, lines }) => `${language} ${lines}`).join(', ');
  return [
    `${directory}: ${count(totals.files, 'source file')} (${totals.test_files} of tests), ${count(totals.lines, 'line')}: ${byLanguage}.`,
    result.toolchain !== '' && `toolchain: ${result.toolchain}`,
    ...section('packages, each -> what it uses and how often', packages.length, totals.packages, packageLines(result)),
    packages.some(({ name }) => name.endsWith('/*')) && "`/*` is a folder's own files, without its subfolders.",
    result.mermaid !== undefined && `\`\`\`mermaid\n${result.mermaid}\n\`\`\``,
    ...section('cycles', cycles.length, totals.cycles, cycles.map(cycleLine)),
    totals.cycles === 0 && totals.packages > 1 && 'No cycle among the proven references between packages.',
    ...section('entry points', entry_points.length, totals.entry_points, entry_points.map(entryPointLine)),
    most_depended_on.length > 0 && 'most depended on, by files that use it:',
    ...most_depended_on.map(({ id, dependent_files }) => `${id} ${dependent_files}`),
    most_changed.length > 0 && `changed most in the last ${count(totals.commits, 'commit')}:`,
    most_changed.map(({ file_path, commits }) => `${file_path} ${commits}`).join(', '),
  ];
}

function packageLines({ packages, dependencies, languages, mermaid }: Architecture): string[] {
  // The diagram already holds the arrows.
  const byUser = groupBy(mermaid === undefined ? dependencies : [], ({ from }) => from);
  return packages.map(({ name, path, language, files, lines }) => {
    const uses = (byUser.get(name) ?? []).map(({ to, references }) => `${to} ${references}`).join(', ');
    const facts = [count(files, 'file'), count(lines, 'line'), language !== languages[0]?.language && language];
    return `${path}${name.endsWith('/*') ? '/*' : ''} (${facts.filter(Boolean).join(', ')})${uses && ` -> ${uses}`}`;
  });
}

function cycleLine({ level, size, path, lightest }: Architecture['cycles'][number]): string {
  const others = size - (path.length - 1);
  return [
    `${level === 'file' ? 'imports' : 'between folders'}: ${path.join(' -> ')}`,
    others > 0 && `tangled with ${others} more`,
    lightest &&
      `the first link is the lightest: ${count(lightest.references, 'reference')}, as in ${lightest.file_path}`,
  ]
    .filter(Boolean)
    .join('; ');
}

export function mermaidOf({ packages, dependencies }: Pick<Architecture, 'packages' | 'dependencies'>): string {
  const ids = new Map(packages.map(({ name }, position) => [name, `p${position}`]));
  return [
    'flowchart LR',
    ...packages.map(({ name }) => `  ${ids.get(name)}["${escapeLabel(name)}"]`),
    ...dependencies.map(({ from, to, references }) => `  ${ids.get(from)} -->|${references}| ${ids.get(to)}`),
  ].join('\n');
}

/** A label may hold HTML and Markdown, so all but plain characters become Mermaid's entity codes. */
function escapeLabel(name: string): string {
  return name.replace(/[^\p{L}\p{N} ./@-]/gu, (character) => `#${character.codePointAt(0)};`);
}
