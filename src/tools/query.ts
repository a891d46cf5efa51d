import * as z from 'zod/mini';
import type { Cell, QueryResult } from '../graph/query/run.ts';
import { SextantError } from '../model/errors.ts';
import { Lines } from '../model/lines.ts';
import { notice } from '../model/notice.ts';
import { QueryError } from '../model/query.ts';
import { count } from '../model/text.ts';
import { integer, required, text, withDefault } from './kit/parameters.ts';
import { emptyProject } from './kit/targets.ts';
import { sectionHeading } from './kit/text-forms.ts';
import { type Call, defineTool, NoAnswer } from './kit/tool.ts';

const ATTEMPTS = 3;
const SHOWN_SITES = 3;

export const query = defineTool({
  name: 'query',
  description:
    'Read-only Cypher over the code graph, for questions that no other tool answers. `schema` gives the vocabulary. Example: `MATCH (f:Function)-[:CALLS]->(g {name: "retry"}) RETURN f.id`.',
  details:
    '`rows` are arrays in the order of `columns`, and a node is given as its id. `total` counts all rows, shown or not. See [The query language](query.md).',
  tier: 'standard',
  effect: 'reads',
  parameters: {
    query: required(text("Such as `MATCH (f)-[:CALLS]->(g {name: 'save'}) RETURN f`.", { aliases: ['cypher', 'q'] })),
    timeout_ms: withDefault(10_000, integer('How long the query may run.', 100, 120_000, { unlisted: true })),
  },
  result: z.object({ columns: z.array(z.string()), rows: z.array(z.array(z.unknown())), total: z.number() }),
  async run({ query, timeout_ms }, call) {
    const result = await answer(call, query, timeout_ms).catch((error) => {
      throw error instanceof QueryError ? positioned(call, query, error) : error;
    });
    const { columns, rows, total } = result;
    warnOfDoubts(call, result);
    if (total > rows.length)
      call.warn(
        notice(
          'row_limit',
          `Only the first ${rows.length} of ${total} rows were read. Page with ORDER BY, SKIP and LIMIT.`,
          { total },
        ),
      );
    return (fit) => {
      const shown = fit.take('rows', rows);
      return {
        payload: { columns, rows: shown, total },
        text:
          total === 0
            ? ['No rows.']
            : [
                sectionHeading('rows', shown.length, total),
                columns.join('\t'),
                ...shown.map((row) => row.map(cellText).join('\t')),
              ],
        emptyReason: total === 0 ? 'no_results_in_corpus' : undefined,
        nextSteps: [total === 0 && { tool: 'schema', args: {}, why: 'see which nodes and edges this project has' }],
      };
    };
  },
});

async function answer(call: Call, text: string, deadlineMs: number): Promise<QueryResult> {
  const { prepareQuery, runQuery } = await import('../graph/query/run.ts');
  const compiled = prepareQuery(text);
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const graph = await call.graph();
    const nothing = emptyProject(graph);
    if (nothing) throw nothing;
    const result = await runQuery(graph, call.project().store.file, compiled, deadlineMs);
    if (result) return result;
  }
  throw new NoAnswer('stale_index', 'The index kept changing while the query ran. Send it again.');
}

function positioned(call: Call, text: string, { at, message, code }: QueryError): SextantError {
  const { line, column } = new Lines(text).positionAt(at);
  const details = { position: at + 1, line, column };
  call.diagnose({ code, severity: 'error', message, data: details });
  return new SextantError('invalid_query', `Line ${line}, column ${column}: ${message}`, details);
}

function warnOfDoubts(call: Call, { doubts, hasMoreDoubts }: QueryResult): void {
  if (doubts.length === 0 && !hasMoreDoubts) return;
  const sites = doubts
    .slice(0, SHOWN_SITES)
    .map(({ file, line, name }) => `${name} in ${file.path}${line > 0 ? `:${line}` : ''}`);
  const amount = hasMoreDoubts ? 'Many unproven sites' : count(doubts.length, 'unproven site');
  const examples = sites.length > 0 ? ` (${sites.join(', ')})` : '';
  call.warn(
    notice('unproven_sites', `${amount} could change this answer${examples}. trace asks the compiler about them.`, {
      sites,
    }),
  );
}

function cellText(cell: Cell): string {
  return Array.isArray(cell)
    ? `[${cell.map(cellText).join(', ')}]`
    : cell === ''
      ? '""'
      : String(cell).replace(/\s+/g, ' ');
}
