import * as z from 'zod/mini';
import { pathFilter } from '../graph/find-file.ts';
import { auditUnused as audit, NEEDED, NO_USE, UNREACHED } from '../investigate/unused/audit.ts';
import { CONFIDENCES } from '../investigate/unused/doubt.ts';
import { languageNamed } from '../languages/registry.ts';
import { groupBy } from '../model/collections.ts';
import { notice } from '../model/notice.ts';
import { count } from '../model/text.ts';
import { type IndexedFile, isParsed } from '../store/catalog.ts';
import { knownLanguage } from './kit/filters.ts';
import { integer, PRECISE, text, withDefault } from './kit/parameters.ts';
import { SymbolShape, toSymbolResult } from './kit/shapes.ts';
import { emptyProject } from './kit/targets.ts';
import { lineSpan, nameInId, section } from './kit/text-forms.ts';
import { type Call, defineTool, type NextStep, NoAnswer } from './kit/tool.ts';

const CandidateShape = z.extend(SymbolShape, {
  confidence: z.enum(CONFIDENCES),
  reasons: z.array(z.string()),
  test_only: z.boolean(),
});

const HEADINGS = {
  high: 'high, safe to delete together',
  medium: 'medium, see the reason first',
  low: 'low, may be in use',
};

export const auditUnused = defineTool({
  name: 'audit_unused',
  description: 'Dead code: what no entry point reaches, cycles included. `high` confidence is safe to delete.',
  details:
    'Every candidate is checked against each mention of its name, in strings, templates and config too. Code that only tests reach has `test_only`. [Unused code](unused-code.md) says what counts as an entry point and what lowers the confidence.',
  tier: 'heavy',
  effect: 'reads',
  isComposite: true,
  parameters: {
    path: text('Only this file, folder or pattern. A leading `!` leaves it out.', {
      aliases: ['directory', 'file', 'file_path'],
    }),
    language: text('Only files in this language.', { aliases: ['lang'] }),
    limit: withDefault(100, integer('Candidates on a page.', 1, 100_000, { aliases: ['max_results'] })),
    offset: withDefault(0, integer('Candidates to skip, for the next page.', 0, 10_000_000, { unlisted: true })),
    precise: { ...PRECISE, unlisted: true },
  },
  result: z.object({
    candidates: z.array(CandidateShape),
    totals: z.object({ high: z.number(), medium: z.number(), low: z.number(), test_only: z.number() }),
    checked_by: z.array(z.string()),
  }),
  async run({ path, language: typed, limit, offset, precise }, call) {
    const graph = await call.graph({ precise });
    const nothing = emptyProject(graph);
    if (nothing) throw nothing;
    const language = knownLanguage(call, typed);
    const isInPath = path === undefined ? (): boolean => true : pathFilter(graph, path);
    const code = graph.index.files().filter((file) => file.corpus === 'code' && isParsed(file));
    const scope = new Set(filesInScope(call, code, isInPath, language));
    const { candidates: all, elsewhere, entryPoints, checkedBy } = await audit(graph, ({ file }) => scope.has(file));
    if (entryPoints === 0 && all.length > 0)
      call.warn(
        notice(
          'no_entry_points',
          'No main, script or public API was found, so only top-level code and tests count as users.',
        ),
      );
    const byConfidence = groupBy(all, ({ confidence }) => confidence);
    const [high = 0, medium = 0, low = 0] = CONFIDENCES.map((each) => byConfidence.get(each)?.length);
    const totals = { high, medium, low, test_only: all.filter(({ isTestOnly }) => isTestOnly).length };
    const page = all.slice(offset, offset + limit);
    const checked = `${count(scope.size, 'file')} checked from ${count(entryPoints, 'entry point')}, by ${checkedBy.join(', ')} and a search of all text.`;
    return (fit) => {
      const candidates = fit.take('candidates', page).map(({ symbol, confidence, reasons, isTestOnly }) => ({
        ...toSymbolResult(symbol),
        confidence,
        reasons,
        test_only: isTestOnly,
      }));
      const next = offset + candidates.length;
      fit.offersRest = candidates.length > 0;
      return {
        payload: { candidates, totals, checked_by: checkedBy },
        text: [
          all.length === 0 ? `No unused code. ${checked}` : `${count(all.length, 'candidate')}. ${checked}`,
          ...CONFIDENCES.flatMap((confidence) => {
            const shown = candidates.filter((each) => each.confidence === confidence);
            return section(HEADINGS[confidence], shown.length, totals[confidence], candidateLines(shown));
          }),
        ],
        emptyReason: all.length === 0 ? 'nothing_found' : page.length === 0 ? 'query_too_narrow' : undefined,
        nextSteps: [
          candidates.length > 0 &&
            next < all.length && {
              tool: 'audit_unused',
              args: { ...call.given, offset: next },
              why: 'the next candidates',
            },
          all.length > 0 && page.length === 0 && without(call, ['offset'], `offset skips all ${all.length}`),
          all.length === 0 &&
            elsewhere > 0 &&
            without(call, ['path', 'language'], `${count(elsewhere, 'candidate')} elsewhere`),
        ],
      };
    };
  },
});

/** Never empty: an audit of no files must not read as a clean one. */
function filesInScope(
  call: Call,
  code: IndexedFile[],
  isInPath: (path: string) => boolean,
  language: string | undefined,
): IndexedFile[] {
  const inPath = code.filter(({ path }) => isInPath(path));
  const chosen = inPath.filter((file) => language === undefined || file.language === language);
  if (chosen.length === 0 && code.length > 0) {
    const filter = inPath.length === 0 ? 'path' : 'language';
    throw new NoAnswer('query_too_narrow', `No source file passes the \`${filter}\` filter.`, [
      without(call, [filter], `without ${filter}`),
    ]);
  }
  const linked = chosen.filter((file) => languageNamed(file.language ?? '')?.depth === 'linked');
  const others = [...new Set(chosen.map((file) => file.language))].filter(
    (name) => languageNamed(name ?? '')?.depth !== 'linked',
  );
  const message = `Not audited, since uses in other files cannot be proven: ${others.join(', ')}.`;
  if (linked.length === 0)
    throw new NoAnswer('unsupported_language', others.length > 0 ? message : 'The project has no source file.');
  if (others.length > 0) call.warn(notice('not_audited', message, { languages: others }));
  return linked;
}

function without({ given }: Call, names: readonly string[], why: string): NextStep {
  const args = Object.fromEntries(Object.entries(given).filter(([name]) => !names.includes(name)));
  return { tool: 'audit_unused', args, why };
}

type CandidateResult = z.infer<typeof CandidateShape>;

/** Candidates of one file that have the same reason share a line. */
function candidateLines(candidates: readonly CandidateResult[]): string[] {
  const label = ({ id, kind, start_line, end_line }: CandidateResult): string =>
    `${nameInId(id)}#${kind} ${lineSpan(start_line, end_line)}`;
  return [...groupBy(candidates, ({ file_path }) => file_path)].flatMap(([path, inFile]) => [
    path,
    ...[...groupBy(inFile, (each) => notesOn(each) || each)].map(
      ([notes, alike]) => ` ${alike.map(label).join(', ')}${typeof notes === 'string' ? `: ${notes}` : ''}`,
    ),
  ]);
}

/** One sign of a use is reason enough to keep a `low` candidate, so the text leaves the others to the JSON form. */
function notesOn({ confidence, reasons: [finding = NO_USE, ...doubts] }: CandidateResult): string {
  const shown = confidence === 'low' ? doubts.slice(0, 1) : doubts;
  const isImplied = finding === NO_USE || (finding.startsWith(UNREACHED) && shown[0]?.startsWith(NEEDED));
  return [...(isImplied ? [] : [finding]), ...shown].join(' ');
}
