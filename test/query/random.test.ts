import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseQuery } from '../../src/graph/query/parse.ts';
import { fuzzing } from '../support/fuzzing.ts';
import { project } from '../support/project.ts';
import { type Edge, evaluateNaively, type Node } from './naive.ts';

const NAMES = ['ab', 'abc', 'Ab', 'cab', 'x'];

function dice(seed: number) {
  const rolls = fc.sample(fc.noBias(fc.nat(9_999)), fuzzing(seed, 20_000));
  let next = 0;
  return <Item>(...items: Item[]) => items[rolls[next++ % rolls.length] % items.length];
}
type Pick = ReturnType<typeof dice>;

/** A graph, and source code that has just those symbols and edges. */
function randomGraph(pick: Pick) {
  const node = (name, kind, start_line, qualified = name): Node => ({
    ...{ id: `g.ts::${qualified}#${kind}`, name, kind, start_line, file_path: 'g.ts' },
    complexity: kind === 'Function' ? 1 : null,
  });
  const file = node('g.ts', 'Module', 1, '<module>');
  const functions = NAMES.map((name, position) => node(name, 'Function', position + 1));
  const classes = [node('Base', 'Class', 6), node('Sub', 'Class', 7)];
  const edges: Edge[] = [...functions, ...classes].map((to) => ({ from: file, to, kind: 'CONTAINS' }));
  edges.push({ from: classes[1], to: classes[0], kind: 'EXTENDS' });
  const lines = functions.map((from) => {
    const uses = Array.from({ length: pick(0, 1, 2, 3) }, () => ({
      from,
      to: pick(...functions),
      kind: pick('CALLS', 'CALLS', 'REFERENCES'),
    }));
    for (const use of uses)
      if (!edges.some(({ from, to, kind }) => from === use.from && to === use.to && kind === use.kind)) edges.push(use);
    return `function ${from.name}() { ${uses.map(({ to, kind }) => (kind === 'CALLS' ? `${to.name}();` : `void ${to.name};`)).join(' ')} }`;
  });
  return {
    nodes: [file, ...functions, ...classes],
    edges,
    source: `${lines.join('\n')}\nclass Base {}\nclass Sub extends Base {}\nexport {};\n`,
  };
}

function randomQuery(pick: Pick) {
  let bound: string[] = [];
  let edgeNames: string[] = [];
  let fresh = 0;
  const some = () => pick(...bound);
  const text = () => `'${pick(...NAMES, 'a', '')}'`;
  const node = (name: string) =>
    `(${name}${pick('', '', '', '', ':Function', ':Class|Function')}${pick('', '', '', '', '', '', ` {name: '${pick(...NAMES)}'}`, " {file_path: 'g.ts'}")})`;
  const edge = (mayName: boolean) => {
    const hops = pick('', '', '', '*1..3', '*0..2', '*2');
    const name = mayName && !hops && pick(true, false) ? `r${fresh++}` : '';
    if (name) edgeNames.push(name);
    const body = `[${name}${pick(':CALLS', ':CALLS', ':CALLS|REFERENCES', ':CONTAINS', ':EXTENDS|CALLS', hops ? ':REFERENCES' : '')}${hops}]`;
    return pick(`-${body}->`, `-${body}->`, `<-${body}-`, `-${body}-`);
  };
  const variable = () => {
    if (bound.length > 0 && pick(true, false, false)) return some();
    bound.push(`n${fresh++}`);
    return bound.at(-1);
  };
  const condition = (depth: number): string =>
    pick(
      () =>
        `${some()}.name ${pick('=', '<>', '<', 'CONTAINS', 'STARTS WITH', 'ENDS WITH')} ${pick(text(), `${some()}.name`)}`,
      () => `${some()}.complexity + 2 ${pick('<', '>=', '=')} ${some()}.start_line`,
      () => `${some()}.name ${pick("=~ 'a.|x'", `IN [${text()}, ${text()}]`, "IN ['ab', null]")}`,
      () =>
        `${some()}${pick(' IS NULL', '.complexity IS NOT NULL', ':Function', ` <> ${some()}`, ".id = 'g.ts::ab#Function'")}`,
      () => `${pick('', 'NOT ')}(${some()})${edge(false)}${node(pick('', some()))}`,
      () => `EXISTS { (${some()})${edge(false)}(z) WHERE z.start_line >= ${some()}.start_line }`,
      ...(depth < 2
        ? [1, 2].map(
            () => () =>
              `${pick('', 'NOT ')}(${condition(depth + 1)} ${pick('AND', 'OR', 'XOR')} ${condition(depth + 1)})`,
          )
        : []),
    )();
  const match = (steps: number) => {
    const chain = (length: number) =>
      node(variable()) + Array.from({ length }, () => edge(true) + node(pick(variable, variable, () => '')())).join('');
    const patterns = steps === 2 && pick(true, false) ? `${chain(1)}, ${chain(1)}` : chain(steps);
    return `${pick('', '', 'OPTIONAL ')}MATCH ${patterns} ${pick(true, false) ? `WHERE ${condition(0)}` : ''}`;
  };
  const clauses = [match(pick(0, 1, 1, 2))];
  if (pick(true, false)) {
    [bound, edgeNames] = [[some()], []];
    const [kept] = bound;
    clauses.push(
      pick(
        `WITH DISTINCT ${kept}`,
        `WITH ${kept}, count(*) AS n WHERE n >= 2`,
        `WITH ${kept} ORDER BY ${kept} DESC LIMIT 3`,
      ),
    );
  }
  if (pick(true, false)) clauses.push(match(1));
  const column = () =>
    pick(
      ...[
        some(),
        `${some()}.name`,
        `${some()}.complexity`,
        edgeNames.length > 0 ? `type(${pick(...edgeNames)})` : some(),
      ],
      pick(
        'count(*)',
        `count(DISTINCT ${some()})`,
        `size(collect(${some()}))`,
        `${pick('sum', 'min', 'max', 'avg')}(${some()}.start_line)`,
      ),
      pick(() => `(${condition(1)})`, some)(),
    );
  const order = pick('', `ORDER BY a ${pick('', 'DESC')}, b ${pick('', 'SKIP 1', 'SKIP 2 LIMIT 4')}`);
  return `${clauses.join(' ')} RETURN ${pick('', 'DISTINCT ')}${column()} AS a, ${column()} AS b ${order}`;
}

test.each([1, 2, 3, 4])('random queries on random graph %i agree with a naive evaluator', async (seed) => {
  const pick = dice(seed);
  const { nodes, edges, source } = randomGraph(pick);
  const { prepareQuery, runQuery } = await import('../../src/graph/query/run.ts');
  const made = project({ 'g.ts': source });
  let withRows = 0;
  await made.withGraph(async (graph) => {
    for (let round = 0; round < fuzzing(seed, 100).numRuns; round++) {
      const query = randomQuery(pick);
      const expected = evaluateNaively(parseQuery(query), nodes, edges);
      const { rows, total } = await runQuery(
        graph,
        made.engine.project(made.root).store.file,
        prepareQuery(query),
        20_000,
      );
      const arranged = (all) => (/ORDER BY a/.test(query) ? all.map(String) : all.map(String).sort());
      expect(total, query).toBe(expected.length);
      if (rows.length === total) expect(arranged(rows), query).toEqual(arranged(expected));
      withRows += Number(total > 0);
    }
  });
  expect(withRows).toBeGreaterThan(25);
});

test('random text gives a result or an error with a position', async () => {
  const pick = dice(9);
  const made = project({ 'g.ts': randomGraph(pick).source });
  const junk = fc.sample(fc.string({ unit: 'binary', maxLength: 6 }), fuzzing(9, 100));
  for (let round = 0; round < fuzzing(9, 200).numRuns; round++) {
    const words = randomQuery(pick).split(/(?<=[ (])|(?=[).])/);
    words.splice(
      pick(...words.keys()),
      pick(0, 1, 1, 99),
      pick('', pick(...words), pick(...junk), pick('null ', '[] ', '1.5 ', 'count(*) ', "'", '?1')),
    );
    const query = pick(words.join(''), words.join(''), words.join(''), `?${pick(...junk)}`) || '?';
    const { error, columns } = await made.call('query', { query, max_tokens: 200 });
    if (error)
      expect([error.code, error.details.position >= 1 && error.details.position <= query.length + 1], query).toEqual([
        'invalid_query',
        true,
      ]);
    else expect(columns.length).toBeGreaterThan(0);
  }
});
