import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { prepareQuery, runQuery } from '../../src/graph/query/run.ts';
import { project } from '../support/project.ts';

const FILES = {
  'store.ts':
    'export interface Store { save(): void }\nexport function retry(n: number) { if (n) retry(n - 1); }\nexport class Disk implements Store {\n  save() { retry(1); retry(2); }\n}\nexport function unused(it) { it.save(); }\n',
  'main.ts': "import { Disk } from './store';\nexport function run() { new Disk().save(); }\n",
  'main.test.ts': "import { run } from './main';\nrun();\n",
  'go.mod': 'module example.com/m\n',
  'm.go':
    'package main\ntype Shape interface{ Area() int }\ntype Box struct{}\nfunc (Box) Area() int { return 1 }\nfunc main() {}\n',
  'Cargo.toml': '[package]\nname = "m"\n',
  'src/lib.rs': 'pub trait Named {}\npub struct Tag;\nimpl Named for Tag {}\n',
};

test('every example in the docs returns rows', async () => {
  const made = project(FILES);
  const examples = [...readFileSync('docs/query.md', 'utf8').matchAll(/```cypher\r?\n([^`]+)```/g)];
  expect(examples.length).toBeGreaterThan(5);
  for (const [, query] of examples) expect((await made.call('query', { query })).total, query).toBeGreaterThan(0);
});

test.each([
  [
    "MATCH (f)-[r:CALLS]->({name: 'retry'}) RETURN f.name, r.line, f.complexity ORDER BY r.line",
    [
      ['retry', 2, 2],
      ['save', 4, 1],
    ],
  ],
  [
    'MATCH (t:Class|Struct)-[:IMPLEMENTS]->(i) RETURN t.name, i.name ORDER BY t.name',
    [
      ['Box', 'Shape'],
      ['Disk', 'Store'],
      ['Tag', 'Named'],
    ],
  ],
  ['MATCH (m)-[:OVERRIDES]->(n) RETURN m.name ORDER BY m.name', [['Area'], ['save']]],
  ["MATCH ({name: 'Box'})-[:CONTAINS]->(m) RETURN collect(m)", [[['m.go::main.Box.Area#Method']]]],
  [
    'MATCH (f:Function {is_entry_point: true}) RETURN f.name, f.is_exported, labels(f)',
    [['main', false, ['Function']]],
  ],
  ["RETURN toUpper('é') + \"'; --?1\", 7 / 2, 7 / 2.0, 'Ab' =~ '(?i)a\\w', -1 < 0", [["É'; --?1", 3, 3.5, true, true]]],
])('%s', async (query, rows) => {
  expect((await project(FILES).call('query', { query })).rows).toEqual(rows);
});

test('a mistake is an error with its position and the nearest form', async () => {
  const made = project(FILES);
  for (const [marked, advice] of [
    ['MATCH (n) ^DELETE n', 'only read'],
    ['MATCH (n) RETURN n ^UNION MATCH (n) RETURN n', 'alternatives'],
    ['MATCH (n:^Functon) RETURN n', 'Did you mean Function'],
    ['MATCH (n)-[:^CALS]->() RETURN n', 'Did you mean CALLS?'],
    ['MATCH (n) RETURN n.^nmae', 'Did you mean name?'],
    ["MATCH (n {kind: ^'function'}) RETURN n", 'Did you mean Function'],
    ["MATCH (n {language: ^'Python'}) RETURN n", 'Did you mean python?'],
    ['MATCH (n) ^RETRUN n', 'Did you mean RETURN?'],
    ['MATCH (n)^-[:CALLS*]->() RETURN n', '*1..5'],
    ['MATCH ^p = (n)-->() RETURN p', 'Paths cannot be named'],
    ["MATCH (n) WHERE n.lines ^> '3' RETURN n", 'a number and a string'],
    ["MATCH (n) WHERE n.name =~ ^'a)(b' RETURN n", 'not a regular expression'],
    ['MATCH (n) WHERE ^count(n) > 1 RETURN n', 'WITH'],
    ['MATCH (n) RETURN DISTINCT n.name ORDER BY ^n.lines', 'only the columns remain'],
    ['MATCH (n)^', 'ends too soon'],
  ]) {
    const { error, _meta } = await made.call('query', { query: marked.replace('^', '') });
    expect(error, marked).toMatchObject({ code: 'invalid_query', details: { position: marked.indexOf('^') + 1 } });
    expect(_meta.diagnosis_v2[0].message).toContain(advice);
  }
});

test('warns only of unproven sites that could change the answer', async () => {
  const made = project(FILES);
  const warnings = async (pattern) => (await made.call('query', { query: `MATCH ${pattern} RETURN 1` }))._meta.warnings;
  for (const pattern of ["()-[:CALLS]->({name: 'save'})", "({name: 'unused'})-[:CALLS]->()"])
    expect(await warnings(pattern)).toEqual([expect.stringContaining('save in store.ts:6')]);
  for (const pattern of ["()-[:CALLS]->({name: 'retry'})", "({name: 'run'})-[:CALLS]->()", '()-[:IMPORTS]->()'])
    expect(await warnings(pattern)).toBeUndefined();
});

test('a runaway query is stopped, and the next is answered', async () => {
  const made = project(FILES);
  for (const query of [
    `RETURN '${'a'.repeat(60)}' =~ '(a+)+b'`,
    'MATCH (a), (b), (c), (d), (e), (f), (g), (h), (i) RETURN count(*)',
  ])
    expect((await made.call('query', { query, timeout_ms: 700 })).error.code).toBe('timeout');
  expect((await made.call('query', { query: 'RETURN 1' })).rows).toEqual([[1]]);
});

test("a query reads the call's generation or none", async () => {
  const made = project(FILES);
  const query = "MATCH (f:Function {file_path: 'main.ts'}) RETURN f.name";
  await made.withGraph(async (graph) => {
    made.write({ 'main.ts': 'export function walk() {}\n' });
    await made.refresh();
    expect(
      await runQuery(graph, made.engine.project(made.root).store.file, prepareQuery(query), 20_000),
    ).toBeUndefined();
  });
  expect(made.cli(['query', query]).stdout).toContain('rows (1):\nf.name\nwalk');
});

test("the schema's counts are those of queries, and its examples return rows", async () => {
  const made = project(FILES);
  const { node_kinds, edge_kinds, examples } = await made.call('schema');
  const counted = async (query) => (await made.call('query', { query })).rows[0][0];
  for (const { kind, count } of node_kinds) expect(await counted(`MATCH (:${kind}) RETURN count(*)`)).toBe(count);
  for (const { kind, count } of edge_kinds)
    expect(await counted(`MATCH ()-[:${kind}]->() RETURN count(*)`)).toBe(count);
  expect(examples).toHaveLength(3);
  for (const query of examples) expect(await counted(query)).toBeTruthy();
});
