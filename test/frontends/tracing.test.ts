import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { traceSettings } from '../../src/tools/runtime/tracing/settings.ts';
import { startCollector } from '../support/collector.ts';
import { scratchFolder } from '../support/files.ts';
import { PATIENTLY, spawnServer } from '../support/http.ts';
import { connect } from '../support/mcp.ts';
import { CLI, project, type TestProject } from '../support/project.ts';
import { SHOP } from '../tools/shop.ts';

const TRACE = '0af7651916cd43dd8448eb211c80319c';
const parent = (digit: number, flags = '01') => `00-${TRACE}-${String(digit).repeat(16)}-${flags}`;
const childOf = (digit: number) => ({ traceId: TRACE, parentSpanId: String(digit).repeat(16) });

/** Not `cli`, which would block the collector on this thread. */
function search({ root, env }: TestProject, more: NodeJS.ProcessEnv) {
  const options = { cwd: root, env: { ...env, ...more } };
  return promisify(execFile)(process.execPath, [CLI, 'search', 'cart', '--json'], options);
}

test("over HTTP each call is a span with the envelope's figures, joined to its caller, and flushed at exit", async () => {
  const collector = await startCollector();
  const shop = project(SHOP);
  const env = {
    ...collector.env,
    OTEL_BSP_SCHEDULE_DELAY: '600000',
    OTEL_SERVICE_NAME: 'team',
    TRACEPARENT: parent(9),
  };
  const { http, child, exited } = await spawnServer(shop, [], env);
  const { json } = await http.call('read_code', { symbol: 'taxRate' }, { headers: { traceparent: parent(1) } });
  await http.call('read_code', { file: '../private' }, { headers: { traceparent: 'nonsense' } });
  await http.call('list', {}, { headers: { traceparent: parent(2, '00') } });
  const client = await http.mcp('2026-07-28', { traceparent: parent(3) });
  await client.callTool({ name: 'search', arguments: { query: 'zebra' } });
  child.kill('SIGTERM');
  await exited;

  const { request_id, tokens_used, tokens_saved, latency_ms } = json._meta;
  const spans = collector.spans();
  expect(spans).toMatchObject([
    {
      ...childOf(1),
      name: 'execute_tool read_code',
      resource: { 'service.name': 'team' },
      attributes: {
        'gen_ai.tool.name': 'read_code',
        'sextant.front_end': 'rest',
        'sextant.project': basename(shop.root),
        'sextant.request_id': request_id,
        'sextant.tokens_used': tokens_used,
        'sextant.tokens_saved': tokens_saved,
        'sextant.latency_ms': latency_ms,
        'sextant.complexity_tier': 'lite',
      },
    },
    { status: { code: 2 }, attributes: { 'error.type': 'outside_project' } },
    { ...childOf(3), attributes: { 'sextant.front_end': 'mcp_http', 'sextant.empty_reason': 'no_results_in_corpus' } },
  ]);
  expect(spans[1].traceId).not.toBe(TRACE);
  expect(JSON.stringify(spans)).not.toMatch(/taxRate|private|zebra/);
});

test("on stdio a span joins the trace in the request's _meta", async () => {
  const collector = await startCollector();
  const client = await connect(project(SHOP), ['serve'], undefined, { env: collector.env });
  await client.callTool({ name: 'list', arguments: {}, _meta: { traceparent: parent(4) } });
  await expect
    .poll(collector.spans, PATIENTLY)
    .toMatchObject([
      { ...childOf(4), resource: { 'service.name': 'sextant' }, attributes: { 'sextant.front_end': 'mcp_stdio' } },
    ]);
});

test('a command sends protobuf by default, with the headers asked for, and joins TRACEPARENT', async () => {
  const { url, requests } = await startCollector();
  const env = { OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: `${url}/own`, OTEL_EXPORTER_OTLP_HEADERS: 'x-team=a' };
  await search(project(SHOP), { ...env, TRACEPARENT: parent(5) });
  expect(requests).toMatchObject([
    { path: '/own', headers: { 'content-type': 'application/x-protobuf', 'x-team': 'a' } },
  ]);
  for (const part of [Buffer.from(TRACE, 'hex'), 'execute_tool search'])
    expect(requests[0].body.includes(part)).toBe(true);
});

test.for([{ status: 400 }, {}])('a collector that answers %j costs a warning and nothing else', async (behaviour) => {
  const { stdout, stderr } = await search(project(SHOP), (await startCollector(behaviour)).env);
  expect(JSON.parse(stdout).total).toBeGreaterThan(0);
  expect(stderr).toMatch(/^sextant: Traces did not reach 127\.0\.0\.1:\d+: .+\n$/);
});

test('the SDK is loaded only when tracing is on, and the HTTP server never by another command', async () => {
  const shop = project(SHOP);
  // V8's coverage report names every function that ran, and the bundle has one named after each module.
  const loadedWith = async (env: NodeJS.ProcessEnv) => {
    const folder = scratchFolder();
    await search(shop, { ...env, NODE_V8_COVERAGE: folder });
    const ran = readdirSync(folder)
      .flatMap((name) => JSON.parse(readFileSync(join(folder, name), 'utf8')).result)
      .flatMap((script) => script.functions)
      .filter(({ ranges }) => ranges[0].count > 0);
    return ['src/tools/search.ts', '@opentelemetry/', 'src/frontends/http/'].map((path) =>
      ran.some(({ functionName }) => functionName.includes(path)),
    );
  };
  expect(await loadedWith({})).toEqual([true, false, false]);
  expect(await loadedWith((await startCollector()).env)).toEqual([true, true, false]);
});

test('the variables switch tracing on and off as the standard says, and a bad endpoint sends nowhere', () => {
  const on = { OTEL_EXPORTER_OTLP_ENDPOINT: 'https://collector.test/otlp/' };
  expect(traceSettings(on)).toEqual({ url: 'https://collector.test/otlp/v1/traces', protocol: 'http/protobuf' });
  const off = [{ OTEL_SDK_DISABLED: 'TRUE' }, { OTEL_TRACES_EXPORTER: 'none' }, { OTEL_EXPORTER_OTLP_ENDPOINT: ' ' }];
  for (const env of off) expect(traceSettings({ ...on, ...env })).toBeUndefined();
  const broken = [
    { OTEL_EXPORTER_OTLP_PROTOCOL: 'grpc' },
    { OTEL_TRACES_EXPORTER: 'zipkin' },
    { OTEL_EXPORTER_OTLP_ENDPOINT: 'collector.test:4318' },
  ];
  for (const env of broken)
    expect(traceSettings({ ...on, ...env })).toEqual({ problem: expect.stringContaining('must') });
});
