import * as z from 'zod/mini';
import { Accounting } from '../graph/accounting.ts';
import { usesBy } from '../graph/references.ts';
import { isFileModule } from '../graph/symbols.ts';
import { at, uniqueBy } from '../model/collections.ts';
import { IN_FILE, PRECISE, required, symbolName } from './kit/parameters.ts';
import { CoverageShape, SiteShape, SymbolShape, toCalleeResult, toSiteResult, toSymbolResult } from './kit/shapes.ts';
import { restOfSource, withSource } from './kit/source.ts';
import { symbolToRead } from './kit/targets.ts';
import { coverageLine, lineSpan, section, symbolBlock, symbolLine } from './kit/text-forms.ts';
import { defineTool } from './kit/tool.ts';

export const context = defineTool({
  name: 'context',
  description: "A symbol's source with the signature and place of everything that it calls and imports.",
  details:
    "`imports` are the symbols from other files that it uses. `unproven` are its calls whose targets are not known. In the text form a long doc comment within the source, such as an overload's, is cut to its first paragraph.",
  tier: 'standard',
  effect: 'reads',
  parameters: { id: required(symbolName()), file: IN_FILE, precise: { ...PRECISE, unlisted: true } },
  result: z.object({
    symbol: z.nullable(SymbolShape),
    imports: z.array(SymbolShape),
    callees: z.array(SiteShape),
    unproven: z.array(SiteShape),
    coverage: CoverageShape,
  }),
  async run({ id, file, precise }, call) {
    const graph = await call.graph({ precise });
    const target = symbolToRead(call, graph, id, file);
    const accounting = new Accounting(graph);
    const uses = at(await usesBy(graph, accounting, [target]), 0);
    const symbolOf = ({ to }: { to: number | undefined }): typeof target => graph.index.symbol(to ?? target.key);
    const calls = uniqueBy(
      uses.proven.filter(({ role }) => role === 'call'),
      ({ to }) => to,
    );
    const imported = uniqueBy(uses.proven.map(symbolOf), ({ key }) => key).filter(
      (each) => each.file !== target.file && !isFileModule(each),
    );
    const doubts = uses.unproven.filter(({ role }) => role === 'call');
    const coverage = accounting.coverage(doubts.length);
    return (fit) => {
      const symbol = withSource(graph, target, fit);
      const shownCalls = fit.take('callees', calls, { weight: 0.2 });
      const shownImports = fit.take('imports', imported, { weight: 0.2 });
      const shownDoubts = fit.take('unproven calls', doubts, { weight: 0.2 });
      const called = new Set(shownCalls.map(({ to }) => to));
      const others = shownImports.filter(({ key }) => !called.has(key));
      return {
        payload: {
          symbol,
          imports: shownImports.map(toSymbolResult),
          callees: shownCalls.map((site) => toCalleeResult(graph, site)),
          unproven: shownDoubts.map((site) => toSiteResult(graph, site)),
          coverage,
        },
        text: [
          ...withDocsFolded(symbolBlock(symbol)),
          ...section(
            'calls',
            shownCalls.length,
            calls.length,
            shownCalls.map((site) => symbolLine(toSymbolResult(symbolOf(site)))),
          ),
          others.length > 0 && 'also uses, from other files:',
          ...others.map((each) => symbolLine(toSymbolResult(each))),
          shownDoubts.length > 0 &&
            `unproven calls: ${shownDoubts.map(({ name, line }) => `${name} (line ${line})`).join(', ')}`,
          coverageLine(coverage),
        ],
        shown: [target.file],
        nextSteps: [restOfSource(symbol)],
      };
    };
  },
});

/** Past this many lines, the rest of a doc comment is worth a line that says it was left out. */
const LEAST_FOLDED = 4;
/** Numbered lines of a `/**` comment: its first paragraph, then the rest from the blank line or tag that follows. */
const DOC_COMMENT = /^(\d+\t\s*\/\*\*\n(?:\d+\t\s*\* [^@\n].*\n)+)((?:\d+\t[ \t]*\*(?: .*)?\n)+)(?=\d+\t[ \t]*\*\/$)/gm;

/** Overloads repeat their examples and tags, often at several times the length of the body. */
function withDocsFolded(block: string[]): string[] {
  const fold = (whole: string, summary: string, rest: string): string => {
    const numbers = rest
      .trimEnd()
      .split('\n')
      .map((line) => Number.parseInt(line, 10));
    if (numbers.length < LEAST_FOLDED) return whole;
    return `${summary}… comment lines ${lineSpan(at(numbers, 0), at(numbers, numbers.length - 1))} not shown\n`;
  };
  return block.join('\n').replace(DOC_COMMENT, fold).split('\n');
}
