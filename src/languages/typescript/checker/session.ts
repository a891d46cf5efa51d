// Our questions, put to the TypeScript compiler.
import { sep } from 'node:path';
import { type Node, SyntaxKind } from 'typescript/ast';
import {
  API,
  DiagnosticCategory,
  flattenDiagnosticMessage,
  type NodeHandle,
  type Project,
  SymbolFlags,
  TypeFormatFlags,
} from 'typescript/async';
import { groupBy } from '../../../model/collections.ts';
import type {
  Channel,
  CompilerSession,
  Diagnosis,
  Diagnostic,
  Location,
  Place,
  Question,
  Renaming,
  Sources,
} from '../../../model/compiling.ts';
import { Lines } from '../../../model/lines.ts';
import type { OpenSite } from '../../../model/settling.ts';
import { declarationsBehind, nameOf, original } from './meanings.ts';
import { isJavaScript, Programs } from './programs.ts';
import { nameAt, referencesTo, replacementsFor } from './rename.ts';
import { transportOver } from './transport.ts';

export async function openSession(channel: Channel): Promise<CompilerSession> {
  const api = new API({ transport: transportOver(channel) });
  // The first request also settles how file names are compared.
  await api.parseCommandLine([]);
  return new TypeScriptSession(api);
}

class TypeScriptSession implements CompilerSession {
  private readonly programs: Programs;

  constructor(private readonly api: API) {
    this.programs = new Programs(api);
  }

  definitions(
    { sources }: Question,
    path: string,
    sites: readonly OpenSite[],
    isExact = false,
  ): Promise<(Location[] | undefined)[]> {
    const lines = sources.lines(path);
    const offsets = sites.map((site) => lines.offsetAt(site));
    const [root, file] = [this.keyOf(sources.root), this.keyOf(sources.onDisk(path))];
    // Fetching a library's syntax tree would cost more than everything else.
    const isOurs = (key: string): boolean => key.startsWith(root) && !key.includes('/node_modules/', root.length);
    const locate = async (handle: NodeHandle): Promise<Location> => {
      const node = isExact || isOurs(handle.path) ? await handle.resolve() : undefined;
      return node ? locationOf(node.kind === SyntaxKind.SourceFile ? node : nameOf(node)) : wholeFile(handle.path);
    };
    return this.programs.use(sources, path, 'names', [], async ({ checker }) => {
      const symbols = await checker.getSymbolAtPosition(sources.onDisk(path), offsets);
      return Promise.all(
        sites.map(async ({ name, role }, position) => {
          const site = { file, offset: offsets[position] ?? 0, name, role };
          const declarations = await declarationsBehind(checker, symbols[position], site);
          if (declarations?.length === 0) return [wholeFile(NOWHERE)];
          return declarations && Promise.all(declarations.map(locate));
        }),
      );
    });
  }

  references({ sources }: Question, place: Place, mentions: readonly string[]): Promise<Location[]> {
    return this.atName(sources, place, mentions, async (project, name) =>
      (await referencesTo(project, name)).map(locationOf),
    );
  }

  rename({ sources }: Question, place: Place, newName: string, mentions: readonly string[]): Promise<Renaming> {
    return this.atName(sources, place, mentions, async (project, name) => ({
      replacements: await replacementsFor(project, sources, name, newName),
      moves: [],
    }));
  }

  describe({ sources }: Question, place: Place): Promise<string | undefined> {
    return this.atName(sources, place, [], async ({ checker }, name) => {
      const found = await checker.getSymbolAtLocation(name);
      const symbol = found && (await original(checker, found));
      if (!symbol) return undefined;
      const isType = (symbol.flags & SymbolFlags.Type) !== 0 && !(symbol.flags & SymbolFlags.Variable);
      const type = await (isType
        ? checker.getDeclaredTypeOfSymbol(symbol)
        : checker.getTypeOfSymbolAtLocation(symbol, name));
      const flags =
        TypeFormatFlags.InTypeAlias | TypeFormatFlags.NoTruncation | TypeFormatFlags.UseAliasDefinedOutsideCurrentScope;
      const [written, doc] = await Promise.all([
        checker.typeToString(type, undefined, flags),
        symbol.getDocumentationComment(checker),
      ]);
      const isNominal = isType && !(symbol.flags & SymbolFlags.TypeAlias);
      return `${isNominal ? written : `${symbol.name}${isType ? ' =' : ':'} ${written}`}\n${doc.split(/\n\s*\n/)[0]}`.trim();
    });
  }

  async diagnose({ sources }: Question, paths: readonly string[], isThorough: boolean): Promise<Diagnosis> {
    const diagnostics: Diagnostic[] = [];
    const limits = new Set<string>();
    for (const [first = '', ...rest] of groupBy(paths, (path) => this.programs.groupOf(sources, path)).values()) {
      const group = [first, ...rest];
      await this.programs.use(sources, first, isThorough ? 'thorough' : 'errors', [], async ({ program }) => {
        const { checkJs, declaration } = program.getCompilerOptions();
        if (!checkJs && group.some(isJavaScript))
          limits.add('JavaScript is checked only for syntax, as `checkJs` is off.');
        const files = group.map((path) => sources.onDisk(path));
        const found = [
          ...(await program.getSyntacticDiagnostics(files)),
          ...(await program.getSemanticDiagnostics(files)),
          ...(declaration ? await program.getDeclarationDiagnostics(files) : []),
        ];
        for (const each of found) {
          const path = sources.pathOf(each.fileName ?? '');
          const isError = each.category === DiagnosticCategory.Error;
          if (path === undefined || !(isError || each.category === DiagnosticCategory.Warning)) continue;
          diagnostics.push({
            path,
            ...sources.lines(path).positionAt(each.pos),
            severity: isError ? 'error' : 'warning',
            code: `TS${each.code}`,
            message: flattenDiagnosticMessage(each, '\n'),
          });
        }
      });
    }
    return { diagnostics, limits: [...limits] };
  }

  private atName<T>(
    sources: Sources,
    place: Place,
    mentions: readonly string[],
    work: (project: Project, name: Node) => Promise<T>,
  ): Promise<T> {
    const offset = sources.lines(place.path).offsetAt(place);
    return this.programs.use(sources, place.path, 'names', mentions, async (project) =>
      work(project, await nameAt(project, sources.onDisk(place.path), offset)),
    );
  }

  private keyOf(file: string): string {
    return this.api.getCanonicalFileName(file.replaceAll(sep, '/'));
  }
}

/** Where a name is declared that has no declaration. */
const NOWHERE = 'typescript:intrinsic';

function wholeFile(file: string): Location {
  return { file, line: 0, column: 0 };
}

/** Our own lines, since the compiler also breaks them at U+2028 and U+2029. */
const linesOf = new WeakMap<object, Lines>();

function locationOf(node: Node): Location {
  const source = node.getSourceFile();
  if (node === source) return wholeFile(source.fileName);
  const lines = linesOf.get(source) ?? new Lines(source.text);
  linesOf.set(source, lines);
  return { file: source.fileName, ...lines.positionAt(node.getStart()) };
}
