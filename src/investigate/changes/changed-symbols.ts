// From git's view of what changed to the symbols that did.
import type { Graph } from '../../graph/graph.ts';
import type { ExtractionPool } from '../../indexer/extraction-pool.ts';
import { isTestPath, languageNamed, languageOf } from '../../languages/registry.ts';
import { compareText } from '../../model/collections.ts';
import { notice } from '../../model/notice.ts';
import { localId } from '../../model/symbol-id.ts';
import { unpackFacts } from '../../store/blobs.ts';
import { isParsed } from '../../store/catalog.ts';
import type { IndexedSymbol } from '../../store/rows.ts';
import { type FileChange, gitChanges, readBlobs, type Scope } from '../../workspace/git-changes.ts';
import { dependencyFolderOf, skipByName } from '../../workspace/skip-rules.ts';
import { diffSymbols, type Placed, type SymbolDifference, type Version } from './symbol-diff.ts';
import { reboundNames } from './top-level.ts';

export interface ChangedSymbol extends SymbolDifference {
  /** The side that describes it: the new one, unless it was deleted. */
  shown: Placed;
  language: string;
  isCode: boolean;
  isTest: boolean;
  /** As it is on disk now. Undefined if it is gone. */
  symbol: IndexedSymbol | undefined;
}

export interface ChangeSet {
  files: FileChange[];
  /** Code before settings and prose, and production code before tests. */
  symbols: ChangedSymbol[];
  /** By path: the names that the file now imports from somewhere else. */
  rebound: Map<string, string[]>;
}

const MAX_COMPARED_FILES = 1_000;

/** Undefined where there is no git. `only` keeps the work to the files that matter to the caller. */
export async function changedSymbols(
  graph: Graph,
  pool: ExtractionPool,
  scope: Scope,
  only?: ReadonlySet<string>,
): Promise<ChangeSet | undefined> {
  const { index, workspace, signal } = graph;
  const changes = await gitChanges(workspace.root, scope, signal, only && [...only]);
  if (!changes) return undefined;
  for (const note of changes.notes) graph.warn(notice('no_merge_base', note));
  const { selects } = workspace.config();
  const listed = changes.files.filter(
    ({ path }) => selects(path) && !dependencyFolderOf(path) && (only?.has(path) ?? true),
  );
  const parsable = listed.filter(
    ({ path }) => languageAt(graph, path) !== undefined && !skipByName(path) && !index.file(path)?.skip,
  );
  if (parsable.length > MAX_COMPARED_FILES) {
    graph.warn(
      notice(
        'too_many_changes',
        `${parsable.length} source files changed; only ${MAX_COMPARED_FILES} were compared symbol by symbol.`,
      ),
    );
  }
  const compared = parsable.slice(0, MAX_COMPARED_FILES);
  const { versions, unchanged } = await versionsOf(graph, pool, compared);
  const symbols = withoutImplied(diffSymbols(versions)).flatMap((difference) => describe(graph, difference) ?? []);
  const groupOf = ({ isCode, isTest }: ChangedSymbol): number => 2 * Number(!isCode) + Number(isTest);
  symbols.sort(
    (a, b) =>
      groupOf(a) - groupOf(b) || compareText(a.shown.path, b.shown.path) || a.shown.draft.start - b.shown.draft.start,
  );
  const rebound = new Map<string, string[]>();
  for (const { before, after } of versions)
    if (before && after) rebound.set(after.path, reboundNames(unpackFacts(before.facts), unpackFacts(after.facts)));
  return { files: listed.filter((change) => !unchanged.has(change)), symbols, rebound };
}

/** Both sides of each file, parsed, and the files whose two sides are the same. */
async function versionsOf(
  graph: Graph,
  pool: ExtractionPool,
  compared: readonly FileChange[],
): Promise<{ versions: { before?: Version; after?: Version }[]; unchanged: Set<FileChange> }> {
  const { index, workspace } = graph;
  const blobs = await readBlobs(
    workspace.root,
    compared.flatMap(({ oldBlob, newBlob }) => [oldBlob ?? [], newBlob ?? []].flat()),
    workspace.config().limits.max_file_bytes,
  );
  const unchanged = new Set<FileChange>();
  const versions = await Promise.all(
    compared.map(async (change) => {
      const { path, oldPath, status, oldBlob, newBlob } = change;
      const file = index.file(path);
      const before = blobs.get(oldBlob ?? '');
      const after =
        status === 'deleted'
          ? undefined
          : newBlob
            ? blobs.get(newBlob)
            : file && isParsed(file)
              ? index.lines(file).text
              : undefined;
      // Git also lists a file whose times alone have changed.
      if (status === 'modified' && before?.replaceAll('\r\n', '\n') === after?.replaceAll('\r\n', '\n')) {
        unchanged.add(change);
        return {};
      }
      const language = languageAt(graph, path) ?? '';
      return { before: await parse(pool, oldPath, language, before), after: await parse(pool, path, language, after) };
    }),
  );
  return { versions, unchanged };
}

function languageAt({ index }: Graph, path: string): string | undefined {
  return index.file(path)?.language ?? languageOf(path)?.name;
}

async function parse(
  pool: ExtractionPool,
  path: string,
  language: string,
  text: string | undefined,
): Promise<Version | undefined> {
  if (text === undefined) return undefined;
  const result = await pool.extract({ path, language, text });
  return 'skip' in result ? undefined : { path, text, symbols: result.symbols, facts: result.facts };
}

/** A file that came or went is told by its symbols, and a type's fields and a key's keys by what holds them. */
function withoutImplied(differences: SymbolDifference[]): SymbolDifference[] {
  const sideOf = ({ before, after }: SymbolDifference): Placed | undefined => after ?? before;
  const whole = differences.filter(({ change }) => change === 'added' || change === 'deleted');
  const places = new Set(whole.map((each) => `${each.change} ${sideOf(each)?.path} ${sideOf(each)?.draft.index}`));
  const parents = new Set(whole.map((each) => `${each.change} ${sideOf(each)?.path} ${sideOf(each)?.draft.parent}`));
  return differences.filter((difference) => {
    const { path, draft } = sideOf(difference) ?? {};
    if (draft?.index === 0) return !parents.has(`${difference.change} ${path} 0`);
    const isPart = draft?.kind === 'Field' || draft?.kind === 'Setting' || draft?.kind === 'Section';
    return !(isPart && draft.parent > 0 && places.has(`${difference.change} ${path} ${draft.parent}`));
  });
}

function describe(graph: Graph, difference: SymbolDifference): ChangedSymbol | undefined {
  const { before, after } = difference;
  const shown = after ?? before;
  if (!shown) return undefined;
  const file = after && graph.index.file(after.path);
  const symbol = file && graph.index.symbolsIn(file).find((each) => localId(each) === localId(shown.draft));
  const language = languageNamed(languageAt(graph, shown.path) ?? '');
  const isTest = symbol?.isTest ?? isTestPath(shown.path, language);
  return { ...difference, shown, symbol, language: language?.name ?? '', isCode: language?.corpus === 'code', isTest };
}
