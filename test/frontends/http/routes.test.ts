import { Validator } from '@seriousme/openapi-schema-validator';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { expect, test } from 'vitest';
import * as z from 'zod/mini';
import { TOOLS } from '../../../src/tools/registry.ts';
import { EnvelopeShape } from '../../../src/tools/runtime/envelope.ts';
import { holdIndex, PATIENTLY, serve, WRITABLE } from '../../support/http.ts';
import { REVISIONS, textOf } from '../../support/mcp.ts';
import { project } from '../../support/project.ts';
import { SHOP } from '../../tools/shop.ts';

test('a tool answers in JSON or as text, however its body was saved', async () => {
  const { http } = await serve(project(SHOP));
  const asJson = await http.call('read-code', { symbol: 'taxRate' });
  expect([asJson.status, asJson.json.symbol.id]).toEqual([200, 'src/tax.ts::taxRate#Function']);
  const asText = await http.call('read_code', { symbol: 'taxRate' }, { headers: { accept: 'text/plain' } });
  expect(asText.body).toMatch(/^src\/tax.ts::taxRate#Function.*\n_meta \{[^\n]*\}$/s);
  for (const encoding of ['utf8', 'utf16le'] as const) {
    const body = Buffer.from('\ufeff{\r\n"query": "taxRate"}\r\n', encoding);
    expect((await http.send('POST', '/v1/search', { body })).json.results[0].name).toBe('taxRate');
  }
  expect((await http.send('POST', '/v1/list')).status).toBe(200);
  const empty = await http.call('search', { query: 'zebra' });
  expect([empty.status, empty.json._meta.empty_reason]).toEqual([200, 'no_results_in_corpus']);
});

test('stats counts a call that failed before it had a project', async () => {
  const { http } = await serve(project(SHOP, { ownHome: true }));
  await http.call('search', {});
  expect((await http.call('stats')).json.totals).toMatchObject({ calls: 1, errors: 1 });
});

test('every error has the one shape and a fitting status', async () => {
  const { http } = await serve(project(SHOP), WRITABLE);
  const cases = [
    ['POST', '/v1/search', '{"query":', 400, 'invalid_argument'],
    ['POST', '/v1/search', '[]', 400, 'invalid_argument'],
    ['POST', '/v1/search', '{}', 400, 'invalid_argument'],
    ['POST', '/v1/undo?dry_run=true', '{}', 400, 'invalid_argument'],
    ['POST', '/v1/query', '{"query":"MATCH ("}', 400, 'invalid_query'],
    ['POST', '/v1/read_code', '{"file":"../x"}', 403, 'outside_project'],
    ['POST', '/v1/serch', '{}', 404, 'not_found'],
    ['POST', '/v1/%E0%A4%A', '{}', 404, 'not_found'],
    ['GET', '//v1/../nothing', undefined, 404, 'not_found'],
    ['OPTIONS', '*', undefined, 404, 'not_found'],
    ['POST', '/v1/undo', '{}', 404, 'not_found'],
    ['GET', '/v1/search', undefined, 405, 'invalid_argument'],
    ['POST', '/v1/metrics', '{}', 405, 'invalid_argument'],
    ['TRACE', '/v1/search', undefined, 405, 'invalid_argument'],
    ['POST', '/v1/rename_symbol', '{"symbol":"Cart","newName":"GiftCart"}', 409, 'refused'],
    ['POST', '/v1/search', JSON.stringify({ query: 'x'.repeat(5_000) }), 422, 'limit_exceeded'],
  ] as const;
  for (const [method, path, body, status, code] of cases) {
    const { json, headers, ...reply } = await http.send(method, path, { body });
    expect([path, reply.status, json.error.code]).toEqual([path, status, code]);
    expect(json).toEqual({
      error: { code, message: expect.any(String), details: expect.any(Object) },
      _meta: json._meta,
    });
    expect(z.parse(EnvelopeShape, json._meta).request_id).toBe(headers['x-request-id']);
  }
  expect((await http.get('/v1/search')).headers.allow).toBe('POST');
  expect((await http.call('serch')).json.error.message).toContain('Did you mean search?');
});

test('a request id is echoed if it is valid, and replaced if not', async () => {
  const { http } = await serve(project(SHOP));
  const idsFor = async (offered: string) => {
    const { headers, json } = await http.call('list', {}, { headers: { 'x-request-id': offered } });
    expect(json._meta.request_id).toBe(headers['x-request-id']);
    return json._meta.request_id;
  };
  expect(await idsFor('job-7/step.2')).toBe('job-7/step.2');
  for (const bad of ['<script>', 'two words', 'x'.repeat(129)]) expect(await idsFor(bad)).toMatch(/^[0-9a-f-]{36}$/);
  const client = await http.mcp('2026-07-28', { 'x-request-id': 'over-mcp' });
  expect((await client.callTool({ name: 'list', arguments: {} }))._meta?.request_id).toBe('over-mcp');
});

test('the OpenAPI document is valid, has every tool, and describes what the server really answers', async () => {
  const { http } = await serve(project(SHOP, { git: true }));
  const { json: document } = await http.get('/v1/openapi.json');
  const validator = new Validator();
  expect(await validator.validate(structuredClone(document))).toEqual({ valid: true });
  expect(validator.version).toBe('3.1');
  const { paths } = validator.resolveRefs() as typeof document;
  const ajv = new Ajv2020({ allowUnionTypes: true, strictTypes: false });
  const schemaOf = (part: typeof document) => ajv.compile(part.content['application/json'].schema);
  for (const { name, tier, effect } of TOOLS) {
    const { post } = paths[`/v1/${name}`];
    expect(post).toMatchObject({ operationId: name, 'x-complexity-tier': tier, 'x-idempotent': effect === 'reads' });
    expect(schemaOf(post.responses[200])({}), name).toBe(false);
    expect(schemaOf(post.requestBody)({ max_tokens: 'many' }), name).toBe(false);
  }
  const calls = [
    ['search', { query: 'total' }],
    ['search', { query: 'zebra' }],
    ['trace', { id: 'Cart.total', precise: false }],
    ['trace', { id: 'nothing' }],
    ['context_for_task', { task: 'tax rate' }],
    ['undo', {}],
  ] as const;
  for (const [name, args] of calls) {
    const { requestBody, responses } = paths[`/v1/${name}`].post;
    const { status, json } = await http.call(name, args);
    const accepts = schemaOf(responses[status === 200 ? 200 : '4XX']);
    expect([name, schemaOf(requestBody)(args), accepts(json), accepts.errors]).toEqual([name, true, true, null]);
  }
  for (const path of ['/v1/health', '/v1/ready', '/v1/capabilities']) {
    expect(schemaOf(paths[path].get.responses[200])((await http.get(path)).json), path).toBe(true);
  }
});

test('the core set is all that any route offers with --tools core', async () => {
  const { http } = await serve(project(SHOP), { toolSet: 'core' });
  const core = TOOLS.filter(({ isCore }) => isCore).map(({ name }) => name);
  expect((await http.get('/v1/capabilities')).json.tools.map(({ name }) => name)).toEqual(core);
  expect((await (await http.mcp()).listTools()).tools.map(({ name }) => name)).toEqual(core);
  expect((await http.call('list')).status).toBe(404);
});

test('readiness follows the first index, and a root that cannot be indexed says why', async () => {
  const shop = project(SHOP, { ownHome: true });
  const release = holdIndex(shop);
  const { http } = await serve(shop);
  expect(await http.get('/v1/ready')).toMatchObject({ status: 503, json: { status: 'indexing' } });
  expect((await http.get('/v1/health')).status).toBe(200);
  release();
  await expect.poll(async () => (await http.get('/v1/ready')).status, PATIENTLY).toBe(200);

  shop.write({ 'sextant.json': '{ "limits": { "max_files": 1 } }' });
  expect((await http.call('index')).status).toBe(422);
  expect((await http.get('/v1/ready')).json).toMatchObject({
    status: 'failed',
    projects: [{ status: 'failed', message: expect.stringContaining('max_files') }],
  });
  shop.remove('sextant.json');
  await http.call('index');
  expect((await http.get('/v1/ready')).status).toBe(200);
});

test('events tell of indexing, edits and drift, and a reader can resume', async () => {
  const shop = project(SHOP, { ownHome: true });
  const release = holdIndex(shop);
  const { http, server } = await serve(shop, WRITABLE);
  const events = await http.events();
  const sees = (event: object) => expect.poll(() => events, PATIENTLY).toContainEqual(expect.objectContaining(event));
  await sees({ event: 'hello', resumed: false, projects: [{ root: shop.root, status: 'indexing' }] });
  await sees({ event: 'index', status: 'running', phase: 'waiting' });
  release();
  await sees({ event: 'index', status: 'current', project: shop.root, changed: 6 });

  const rename = { symbol: 'checkout', newName: 'pay' };
  await http.call('rename_symbol', { ...rename, dry_run: true });
  const { json } = await http.call('rename_symbol', rename);
  await sees({ event: 'index', status: 'current', files: ['src/checkout.ts'] });
  server.service.engine.events.publish({ type: 'drift', message: 'A newer\n\nrelease' });
  await sees({ event: 'drift', message: 'A newer\n\nrelease' });
  const edits = events.filter(({ event }) => event === 'edit');
  expect(edits).toMatchObject([
    { tool: 'rename_symbol', change_id: json.change_id, request_id: json._meta.request_id, files: ['src/checkout.ts'] },
  ]);

  const resumed = await http.events({ 'last-event-id': String(edits[0].id) });
  await expect.poll(() => resumed, PATIENTLY).toMatchObject([{ event: 'hello', resumed: true }, { event: 'drift' }]);
});

test('metrics count calls on both front ends, and no request can add a label', async () => {
  const { http } = await serve(project(SHOP));
  const { json } = await http.call('search', { query: 'cart' });
  await (await http.mcp()).callTool({ name: 'trace', arguments: {} });
  for (const path of ['/v1/made-up-1', '/made-up-2?x=made-up-3']) await http.send('PURGE', path);
  const { body, headers } = await http.get('/v1/metrics');
  expect(headers['content-type']).toContain('version=0.0.4');
  expect(body.split('\n')).toEqual(
    expect.arrayContaining([
      'sextant_tool_calls_total{tool="search",front_end="rest",outcome="ok"} 1',
      'sextant_tool_calls_total{tool="trace",front_end="mcp_http",outcome="invalid_argument"} 1',
      `sextant_tokens_used_total{tool="search"} ${json._meta.tokens_used}`,
      'sextant_tool_call_duration_seconds_count{tool="search"} 1',
      'sextant_http_requests_total{route="other",method="other",status="404"} 2',
    ]),
  );
  expect(body).not.toMatch(/made-up|PURGE/);
});

test('undo never takes one client for another, and each session has its own savings', async () => {
  const shop = project(SHOP);
  const { http } = await serve(shop, WRITABLE);
  const as = (session?: string) => ({ headers: session ? { 'x-session-id': session } : undefined });
  const add = (symbol: string) => ({ symbol, action: 'insert_after', source: `// after ${symbol}` });
  const client = await http.mcp();
  await client.callTool({ name: 'edit_symbol', arguments: add('Cart') });
  await http.call('edit_symbol', add('taxRate'), as('ann'));
  const first = await http.call('edit_symbol', add('checkout'));
  const second = await http.call('edit_symbol', add('report.ts::total'));

  expect((await http.call('undo', {}, as('bob'))).status).toBe(404);
  expect((await http.call('undo', {}, as('ann'))).json.files_changed).toEqual(['src/tax.ts']);
  expect(textOf(await client.callTool({ name: 'undo', arguments: {} }))).toContain('src/cart.ts');
  expect((await http.call('undo')).json.error.details.reason).toBe('ambiguous');
  await http.call('undo', { change_id: second.json.change_id });
  expect((await http.call('undo')).json.summary).toContain(first.json.change_id);

  const saved = async (session: string) =>
    (await http.call('read_code', { symbol: 'Cart.total' }, as(session))).json._meta.tokens_saved;
  const once = await saved('ann');
  expect(await saved('ann')).toBeLessThan(once);
  expect(await saved('bob')).toBe(once);
});

test.for(REVISIONS)('over /mcp in %s, a slow call reports progress and can be cancelled', async (revision) => {
  const shop = project(SHOP, { ownHome: true });
  holdIndex(shop);
  const { http } = await serve(shop);
  const client = await http.mcp(revision);
  expect([client.getNegotiatedProtocolVersion(), client.getInstructions()]).toEqual([
    revision,
    expect.stringContaining('context_for_task'),
  ]);
  const cancel = new AbortController();
  const options = { signal: cancel.signal, onprogress: () => cancel.abort() };
  await expect(client.callTool({ name: 'search', arguments: { query: 'cart' } }, options)).rejects.toThrow();
  await expect
    .poll(async () => (await http.get('/v1/metrics')).body, PATIENTLY)
    .toMatch(/sextant_tool_calls_total\{tool="search"/);
  expect((await http.get('/v1/metrics')).body).toContain('front_end="mcp_http",outcome="cancelled"} 1');
});

test('/mcp answers a body that is not one message with a protocol error', async () => {
  const { http } = await serve(project(SHOP));
  const codeFor = async (body: string) => (await http.send('POST', '/mcp', { body })).json.error.code;
  expect([await codeFor('{'), await codeFor('[{"jsonrpc":"2.0","id":1,"method":"ping"}]')]).toEqual([-32700, -32600]);
});
