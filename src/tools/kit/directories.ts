// Resolving the directory that a call names.
import type { Graph } from '../../graph/graph.ts';
import { compareText } from '../../model/collections.ts';
import { notice } from '../../model/notice.ts';
import { ancestorsOf, baseName } from '../../model/paths.ts';
import { closest, quote } from '../../model/text.ts';
import { type Call, NoAnswer } from './tool.ts';

const OTHERS_NAMED = 3;

/** The folder or file at this path, or else the shallowest folder whose path ends with it. A miss offers `tool` again. */
export function directoryToRead(call: Call, { index, workspace }: Graph, typed: string, tool: string): string {
  const path = workspace.confine(typed);
  const folders = new Set(index.files().flatMap((file) => ancestorsOf(file.path)));
  const exact = [path, path.normalize('NFC'), path.normalize('NFD')].find(
    (each) => each === '' || folders.has(each) || index.file(each),
  );
  if (exact !== undefined) return exact;
  const [best, ...others] = [...folders]
    .filter((each) => each.endsWith(`/${path}`))
    .sort((a, b) => a.length - b.length || compareText(a, b));
  if (best !== undefined) {
    const candidates = others.slice(0, OTHERS_NAMED);
    if (others.length > 0)
      call.warn(notice('ambiguous_match', `Took ${best}. Also matching: ${candidates.join(', ')}.`, { candidates }));
    return best;
  }
  const names = closest(baseName(path), new Set([...folders].map(baseName)));
  const suggestions = [
    ...new Set([...closest(path, folders), ...[...folders].filter((each) => names.includes(baseName(each)))]),
  ]
    .filter(Boolean)
    .slice(0, OTHERS_NAMED);
  if (suggestions.length > 0)
    call.diagnose(notice('not_found', `Did you mean ${suggestions.join(' or ')}?`, { suggestions }));
  throw new NoAnswer('target_not_resolved', `No directory matches ${quote(typed)}.`, [
    {
      tool,
      args: { directory: suggestions[0] ?? '.' },
      why: suggestions.length > 0 ? 'the closest path' : 'the whole project',
    },
  ]);
}
