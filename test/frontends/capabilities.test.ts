// Every advertised tag is exercised here. A new one fails the first test until it has an entry.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Database } from '../../src/store/sqlite.ts';
import { USAGE_VERSION } from '../../src/store/usage-store.ts';
import { TOOLS } from '../../src/tools/registry.ts';
import { startCollector } from '../support/collector.ts';
import { scratchFolder } from '../support/files.ts';
import { HttpClient, KEY, PATIENTLY, serve } from '../support/http.ts';
import { connect, textOf } from '../support/mcp.ts';
import { project, type TestProject } from '../support/project.ts';
import { installRelease } from '../support/releases.ts';
import { SHOP } from '../tools/shop.ts';

const tagsOver = async (http: HttpClient): Promise<string[]> =>
  (await http.call('search', { query: 'cart' })).json._meta.capabilities;

function setEnvironment(env: Record<string, string>) {
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

const ALWAYS: Record<string, (shop: TestProject) => Promise<void>> = {
  async [`schema_v${USAGE_VERSION}`](shop) {
    await shop.call('list');
    const database = new Database(join(shop.engine.home.path, 'usage.db'));
    onTestFinished(() => database.close());
    expect(database.get('PRAGMA user_version')).toEqual({ user_version: USAGE_VERSION });
  },
  async tokens_used_envelope(shop) {
    const { text, json } = await shop.run('read_code', { symbol: 'Cart' });
    expect(json._meta.tokens_used).toBe(countTokens(text));
  },
  async tokens_saved_pct(shop) {
    const { tokens_used, tokens_saved_pct } = (await shop.call('read_code', { symbol: 'Cart.total' }))._meta;
    expect(tokens_saved_pct).toBeCloseTo(100 * (1 - tokens_used / countTokens(shop.read('src/cart.ts'))), 0);
  },
  async standardized_error_envelope(shop) {
    for (const { name } of TOOLS) {
      expect(await shop.call(name, { max_tokens: 'many' })).toEqual({
        error: { code: 'invalid_argument', message: expect.any(String), details: expect.any(Object) },
        _meta: expect.objectContaining({ next_steps: [] }),
      });
    }
  },
  async complexity_tier(shop) {
    expect((await shop.call('search', { query: 'cart' }))._meta.complexity_tier).toBe('lite');
    expect((await shop.call('context_for_task', { task: 'cart' }))._meta.complexity_tier).toBe('heavy');
  },
  async idempotency_declared(shop) {
    const { http } = await serve(shop);
    const { tools } = await (await http.mcp()).listTools();
    const overMcp = tools.map(({ name, annotations }) => ({ name, idempotent: annotations?.idempotentHint ?? false }));
    expect((await http.get('/v1/capabilities')).json.tools).toMatchObject(overMcp);
    expect(overMcp).toContainEqual({ name: 'search', idempotent: true });
    expect(overMcp).toContainEqual({ name: 'undo', idempotent: false });
  },
  async session_persistence(shop) {
    for (let run = 0; run < 2; run++) {
      const { http, server } = await serve(shop);
      await http.call('list');
      await server.stop();
    }
    expect((await shop.call('stats')).by_tool).toMatchObject([{ tool: 'list', calls: 2 }]);
  },
  async hook_check(shop) {
    await shop.call('index');
    const search = { tool_name: 'Grep', tool_input: { pattern: 'taxRate' }, session_id: 'one', cwd: shop.root };
    const { stdout } = shop.cli(['hook-check'], {
      input: JSON.stringify({ hook_event_name: 'PreToolUse', ...search }),
    });
    expect(JSON.parse(stdout).hookSpecificOutput.additionalContext).toContain('src/tax.ts');
  },
  async supervised(shop) {
    // The first server to start dies at once, so only a restart can answer.
    const folder = scratchFolder({
      'crash.cjs': `if (process.argv[2] === 'serve' && !require('fs').existsSync(__dirname + '/crashed')) {
        require('fs').writeFileSync(__dirname + '/crashed', '');
        process.exit(1);
      }`,
    });
    const env = { NODE_OPTIONS: `--require ${JSON.stringify(join(folder, 'crash.cjs'))}` };
    const client = await connect(shop, ['supervised'], undefined, { env });
    expect(textOf(await client.callTool({ name: 'search', arguments: { query: 'cart' } }))).toContain('Cart#Class');
    expect(existsSync(join(folder, 'crashed'))).toBe(true);
  },
  async binary_drift_warning(shop) {
    const { http } = await serve(shop);
    const events = await http.events();
    expect((await http.call('list')).json._meta.binary_drift_warning).toBeUndefined();
    execFileSync(process.execPath, [installRelease('99.0.0').entry, 'list'], { env: shop.env });
    const message = (await http.call('list')).json._meta.binary_drift_warning;
    expect(message).toContain('99.0.0');
    await expect.poll(() => events, PATIENTLY).toContainEqual(expect.objectContaining({ event: 'drift', message }));
  },
  async sse(shop) {
    const { http } = await serve(shop);
    await http.call('index');
    const events = await http.events();
    shop.write({ 'src/new.ts': 'export const added = 1;' });
    await http.call('index');
    await expect.poll(() => events, PATIENTLY).toContainEqual(expect.objectContaining({ files: ['src/new.ts'] }));
  },
  async metrics_prometheus(shop) {
    const { http } = await serve(shop);
    await http.call('list');
    expect((await http.get('/v1/metrics')).body).toMatch(/^sextant_tool_calls_total\{tool="list".*\} 1$/m);
  },
};

/** Each sets up a server with the feature on or off, and gives that server's tags and whether the feature worked. */
const CONDITIONAL: Record<string, (shop: TestProject, isOn: boolean) => Promise<[tags: unknown, works: boolean]>> = {
  async operator_tools_on_mcp(shop, isOn) {
    const client = await (await serve(shop, { toolSet: isOn ? 'all' : 'core' })).http.mcp();
    const operators = ['index', 'list', 'health', 'stats'].map((name) => client.callTool({ name, arguments: {} }));
    const works = (await Promise.allSettled(operators)).every(
      (each) => each.status === 'fulfilled' && !each.value.isError,
    );
    return [(await client.callTool({ name: 'search', arguments: { query: 'cart' } }))._meta?.capabilities, works];
  },
  async streamable_http(shop, isOn) {
    const client = isOn ? await (await serve(shop)).http.mcp() : await connect(shop);
    const result = await client.callTool({ name: 'search', arguments: { query: 'cart' } });
    return [result._meta?.capabilities, client.transport?.sessionId !== undefined && textOf(result).includes('Cart')];
  },
  async http_auth(shop, isOn) {
    const { http, server } = await serve(shop, { key: isOn ? KEY : undefined });
    return [await tagsOver(http), (await new HttpClient(server.url).call('list')).status === 401];
  },
  async traces_otlp(shop, isOn) {
    const collector = await startCollector();
    setEnvironment({ ...collector.env, OTEL_SDK_DISABLED: String(!isOn) });
    const { http, server } = await serve(shop);
    const tags = await tagsOver(http);
    await server.stop();
    return [tags, collector.spans().length === 1];
  },
};

test('the tags that are advertised are exactly those exercised here', async () => {
  const shop = project(SHOP);
  expect((await shop.call('list'))._meta.capabilities.sort()).toEqual(Object.keys(ALWAYS).sort());
  setEnvironment((await startCollector()).env);
  const { http } = await serve(shop, { key: KEY });
  const tags = await tagsOver(http);
  expect((await http.get('/v1/capabilities')).json.capabilities).toEqual(tags);
  expect(tags.sort()).toEqual(Object.keys({ ...ALWAYS, ...CONDITIONAL }).sort());
});

test.for(Object.entries(ALWAYS))('%s', ([, exercise]) => exercise(project(SHOP, { ownHome: true })));

test.for(Object.entries(CONDITIONAL))('%s, on and off', async ([tag, exercise]) => {
  const shop = project(SHOP);
  expect(await exercise(shop, true)).toEqual([expect.arrayContaining([tag]), true]);
  expect(await exercise(shop, false)).toEqual([expect.not.arrayContaining([tag]), false]);
});
