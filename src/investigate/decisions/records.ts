// Reads the architecture decision records that a repository keeps as Markdown.
import type { Graph } from '../../graph/graph.ts';
import { compareText, groupBy } from '../../model/collections.ts';
import { baseName, directoryOf } from '../../model/paths.ts';
import { wordsOf } from '../../model/words.ts';
import { readTextFile } from '../../workspace/disk.ts';

export interface DecisionRecord {
  /** Its file's name without the extension. */
  key: string;
  number: number | undefined;
  /** The key without its prefix and number. */
  slug: string;
  title: string;
  status: string;
  date: string;
  path: string;
  text: string;
}

const RECORD_FOLDER = /(^|\/)(adrs?|decisions|decision[-_](records|log)|architecture[-_]decisions?([-_]records)?)$/i;
const NOT_A_RECORD = /^(readme|index|_index|.*template.*)\.mdx?$/i;
export const RECORD_NAME = /^(?<prefix>[a-z]{2,4}[-_]?)?(?<digits>\d+)(?:(?<separator>[-_ ]+)(?<slug>.*))?$/i;
export const DEFAULT_FOLDER = 'docs/adr';

/** In the order of their folders and names. */
export function readRecords(graph: Graph): DecisionRecord[] {
  const declared = declaredFolder(graph);
  const holdsRecords = (folder: string): boolean => RECORD_FOLDER.test(folder) || folder === declared;
  return graph.index
    .files()
    .filter(
      ({ path, isTest, content }) =>
        content !== undefined && !isTest && /\.mdx?$/i.test(path) && !NOT_A_RECORD.test(baseName(path)),
    )
    .filter(({ path }) => {
      const folder = directoryOf(path);
      // Numbered records may be sorted into one level of categories.
      return holdsRecords(folder) || (/^(adr[-_]?)?\d/i.test(baseName(path)) && holdsRecords(directoryOf(folder)));
    })
    .sort((a, b) => compareText(a.path, b.path))
    .map((file) => parseRecord(file.path, graph.index.lines(file).text));
}

/** `adr-tools` notes its folder in `.adr-dir`. */
function declaredFolder({ index, workspace }: Graph): string | undefined {
  const folder =
    index.file('.adr-dir') && !index.file('.adr-dir')?.skip
      ? readTextFile(workspace.onDisk('.adr-dir'))?.trim()
      : undefined;
  return folder ? workspace.confine(folder) : undefined;
}

/** Where a new record goes: the declared folder, else the one with the most records, else one that awaits its first. */
export function folderForRecords(graph: Graph, records: readonly DecisionRecord[]): string {
  const [fullest] = [...groupBy(records, ({ path }) => directoryOf(path))].sort(([, a], [, b]) => b.length - a.length);
  const awaiting = graph.index
    .files()
    .find(({ path, isTest }) => !isTest && /^docs?\//.test(path) && RECORD_FOLDER.test(directoryOf(path)));
  return declaredFolder(graph) ?? fullest?.[0] ?? (awaiting ? directoryOf(awaiting.path) : DEFAULT_FOLDER);
}

export function parseRecord(path: string, text: string): DecisionRecord {
  const key = baseName(path).replace(/\.mdx?$/i, '');
  const { digits, slug = digits ? '' : key } = RECORD_NAME.exec(key)?.groups ?? {};
  const heading = /^# +(.+)/m.exec(text)?.[1] ?? field(text, 'title') ?? slug.replace(/[-_]/g, ' ');
  return {
    key,
    number: digits === undefined ? undefined : Number(digits),
    slug,
    title: heading.replace(/^\[?([a-z]{2,4}[- ]?)?\d+\]?\s*[.:–-]\s*/i, '').trim(),
    status: field(text, 'status') ?? '',
    date: field(text, 'date') ?? '',
    path,
    text,
  };
}

/** `Status: x` in front matter, a list or bold type, or the first line under a heading of that name. */
function field(text: string, name: string): string | undefined {
  const inline = new RegExp(`^[-* \\t]*${name}\\**:\\**[ \\t]*(\\S.*)`, 'im');
  const headed = new RegExp(`^#+ *${name} *[\\r\\n]\\s*([^#\\s].*)`, 'im');
  return (inline.exec(text) ?? headed.exec(text))?.[1]?.replace(/^["'*]+|["'*]+\s*$/g, '').trim();
}

/** Those that a key may mean: a path, a file name, a number, a slug or a title. */
export function recordsCalled(records: readonly DecisionRecord[], key: string): DecisionRecord[] {
  const words = (text: string): string => wordsOf(text).join('');
  const number = /^(?:[a-z]{2,4}[-_ ]?)?(\d+)$/i.exec(key)?.[1];
  const tests: ((record: DecisionRecord) => boolean)[] = [
    (record) => [record.path, baseName(record.path), record.key].includes(key),
    (record) => number !== undefined && record.number === Number(number),
    (record) => words(key) !== '' && [record.key, record.slug].some((name) => words(name) === words(key)),
    (record) => words(key) !== '' && words(record.title) === words(key),
  ];
  return tests.map((test) => records.filter(test)).find((found) => found.length > 0) ?? [];
}
