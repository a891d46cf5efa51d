// What every action of `navigate` comes to: places in files, and how they were found.
import { isAbsolute, sep } from 'node:path';
import type { Inquiry } from '../../compiler/inquiry.ts';
import type { Accounting, Coverage } from '../../graph/accounting.ts';
import type { Graph } from '../../graph/graph.ts';
import { linesOf } from '../../graph/patterns.ts';
import type { Use } from '../../graph/references.ts';
import { symbolAtLine } from '../../graph/symbols.ts';
import { getOrAdd } from '../../model/collections.ts';
import type { Location } from '../../model/compiling.ts';
import { Lines } from '../../model/lines.ts';
import { clip } from '../../model/text.ts';
import type { IndexedFile } from '../../store/catalog.ts';
import type { IndexedSymbol } from '../../store/rows.ts';
import { readTextFile, realPath, toProjectPath } from '../../workspace/disk.ts';
import { dependencyFolderOf, skipByName } from '../../workspace/skip-rules.ts';
import type { EmptyReason } from '../kit/empty-reasons.ts';
import { excerpt, type SiteResult, toCalleeResult, toSiteResult } from '../kit/shapes.ts';
import type { Call } from '../kit/tool.ts';

export interface Details {
  kind?: string;
  end_line?: number;
  severity?: string;
  code?: string;
  message?: string;
}

/** Its source is read only if it is shown. */
export interface Hit {
  path: string;
  line: number;
  site(): SiteResult & Details;
  lines(): Lines;
}

export interface Found {
  /** One sentence. */
  summary: string;
  hits: Hit[];
  unproven?: Hit[];
  backend: 'language_server' | 'graph' | 'text_search';
  coverage: Coverage;
  /** `declarations` are shown with the start of their source, and `list` with no lines around them. */
  layout: 'uses' | 'callees' | 'declarations' | 'list';
  typeInfo?: string;
  whenEmpty?: EmptyReason;
}

export const FROM_GRAPH = {
  backend: 'graph',
  coverage: { complete: true, unproven: 0, checked_by: ['linker'] },
} satisfies Partial<Found>;

export function fromAccounting(accounting: Accounting, unproven: number): Pick<Found, 'backend' | 'coverage'> {
  const coverage = accounting.coverage(unproven);
  return { backend: coverage.checked_by.length > 1 ? 'language_server' : 'graph', coverage };
}

export function fromCompiler(compiler: string, unproven = 0): Pick<Found, 'backend' | 'coverage'> {
  return { backend: 'language_server', coverage: { complete: unproven === 0, unproven, checked_by: [compiler] } };
}

export function fromText(matches: number): Pick<Found, 'backend' | 'coverage'> {
  return { backend: 'text_search', coverage: { complete: false, unproven: matches, checked_by: ['text_search'] } };
}

/** One call's means of finding things. */
export class Navigator {
  private readonly texts = new Map<string, Lines>();

  /** `inquiry` is undefined when the call keeps to the linker. */
  constructor(
    readonly call: Call,
    readonly graph: Graph,
    readonly inquiry: Inquiry | undefined,
  ) {}

  linesOf(file: IndexedFile): Lines {
    return getOrAdd(this.texts, file.path, () => linesOf(this.graph, file));
  }

  atUse(use: Use, isCallee = false): Hit {
    const { graph } = this;
    return {
      path: use.file.path,
      line: use.line,
      site: () => (isCallee ? toCalleeResult : toSiteResult)(graph, use),
      lines: () => graph.index.lines(use.file),
    };
  }

  atSymbol(symbol: IndexedSymbol, evidence: string, more: Partial<SiteResult> = {}): Hit {
    const { id, name, kind, file, nameStart, endLine } = symbol;
    const { line, column } = this.linesOf(file).positionAt(nameStart);
    return this.inFile(file, line, column, evidence, { id, name, kind, end_line: endLine, ...more });
  }

  inFile(
    file: IndexedFile,
    line: number,
    column: number,
    evidence: string,
    more: Partial<SiteResult> & Details = {},
  ): Hit {
    const around = (): Partial<SiteResult> => {
      const symbol = symbolAtLine(this.graph.index, file, line);
      return symbol ? { id: symbol.id, name: symbol.name } : {};
    };
    return hitIn(
      file.path,
      line,
      column,
      () => this.linesOf(file),
      () => ({ evidence, ...around(), ...more }),
    );
  }

  /** A file outside the project keeps its absolute path. */
  atLocation({ file, line, column }: Location, name: string): Hit {
    const isFile = isAbsolute(file);
    const path = isFile ? toProjectPath(this.graph.workspace.root, file) : undefined;
    const indexed = path === undefined ? undefined : this.graph.index.file(path);
    const [row, place] = [Math.max(1, line), Math.max(1, column)];
    if (indexed && !indexed.skip) return this.inFile(indexed, row, place, 'compiler');
    const shown = path ?? (isFile ? file.replaceAll(sep, '/') : clip(file.replace(/\?.*/, ''), 200));
    const isReadable = isFile && skipByName(shown) !== 'secret' && this.isServed(file);
    const read = (): Lines => new Lines((isReadable && readTextFile(file)) || '');
    return hitIn(
      shown,
      row,
      place,
      () => getOrAdd(this.texts, shown, read),
      () => ({ evidence: 'dependency', name }),
    );
  }

  /** Of what is not indexed, a server that keeps to its roots shows only the dependencies installed in them. */
  private isServed(file: string): boolean {
    const { roots } = this.call.connection;
    const paths = roots?.flatMap((root) => toProjectPath(root, realPath(file)) ?? []);
    return paths?.some((path) => dependencyFolderOf(path) !== undefined) ?? true;
  }
}

function hitIn(
  path: string,
  line: number,
  column: number,
  lines: () => Lines,
  rest: () => Partial<SiteResult> & Details & { evidence: string },
): Hit {
  return {
    path,
    line,
    lines,
    site: () => ({
      id: '',
      name: '',
      file_path: path,
      line,
      column,
      text: excerpt(lines().line(line), column),
      ...rest(),
    }),
  };
}
