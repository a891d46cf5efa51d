import { expect, test } from 'vitest';
import { TOOLS } from '../../src/tools/registry.ts';
import { KEY, spawnServer } from '../support/http.ts';
import { connect, textOf } from '../support/mcp.ts';
import { project } from '../support/project.ts';
import { SHOP } from '../tools/shop.ts';

type Args = Record<string, unknown>;

const CALLS: [string, Args][] = [
  ['context_for_task', { task: 'sales tax rate for a region' }],
  ['search', { query: 'total', maxResults: 2, colour: 'red' }],
  ['search', { query: 'zèbre 🦓' }],
  // Its file was shown above, so this also compares what is credited to a connection.
  ['read_code', { symbol: 'taxRate', max_tokens: 1 }],
  ['trace', { id: 'Cart.total', depth: 99 }],
  ['navigate', { action: 'references', symbol: 'Cart' }],
  ['plan_change', { target: 'taxRate' }],
  ['query', { query: 'MATCH (f)-[:CALLS]->(g) RETURN f.name, g.name ORDER BY f.name, g.name' }],
  ['rename_symbol', { symbol: 'checkout', newName: 'pay', dry_run: true }],
  ['rename_symbol', { symbol: 'Cart', newName: 'GiftCart' }],
  ['read_code', { file: '../x' }],
  ['trace', {}],
];

/** Leaves out what is of the one call or the one front end. */
function comparable({ _meta: { request_id, latency_ms, capabilities, ...meta }, ...payload }) {
  expect([request_id, latency_ms, capabilities]).toEqual([expect.any(String), expect.any(Number), expect.any(Array)]);
  return { payload, meta };
}

/** A command is a connection of its own, so it credits again what a server has credited already. */
function withoutSavings({ payload, meta }) {
  return { payload, meta: { ...meta, tokens_saved: 0, tokens_saved_pct: 0, tokens_used: 0 } };
}

async function frontEnds() {
  const shop = project(SHOP, { git: true, ownHome: true });
  const { http } = await spawnServer(shop, ['--allow-write'], { SEXTANT_HTTP_KEY: KEY });
  const clients = {
    stdio: await connect(shop),
    'HTTP 2025-11-25': await http.mcp('2025-11-25'),
    'HTTP 2026-07-28': await http.mcp('2026-07-28', { 'x-session-id': 'modern' }),
  };
  return { shop, http, clients };
}

test('the command line, MCP on stdio, MCP over HTTP and REST give the same results', async () => {
  const { shop, http, clients } = await frontEnds();
  for (const [name, given] of CALLS) {
    const args = { ...given, format: 'json' };
    const rest = await http.call(name, args);
    const expected = comparable(rest.json);
    const label = `${name} ${JSON.stringify(args)}`;
    const command = shop.cli(['call', name, JSON.stringify(args)]);
    expect(withoutSavings(comparable(JSON.parse(command.stdout))), label).toEqual(withoutSavings(expected));
    expect(command.status === 0, label).toBe(rest.status === 200);
    for (const [frontEnd, client] of Object.entries(clients)) {
      const result = await client.callTool({ name, arguments: args });
      expect(comparable(JSON.parse(textOf(result))), `${frontEnd}: ${label}`).toEqual(expected);
      expect(!result.isError, `${frontEnd}: ${label}`).toBe(rest.status === 200);
    }
  }
});

test('they list the same tools, print the same text, and make and undo the same edit', async () => {
  const { shop, http, clients } = await frontEnds();
  const { tools } = await clients.stdio.listTools();
  expect((await http.get('/v1/capabilities')).json.tools.map(({ name }) => name)).toEqual(
    TOOLS.map(({ name }) => name),
  );
  const asText: Record<string, (name: string, args: Args) => Promise<string>> = {
    cli: async (name, args) =>
      shop.cli([name, ...Object.entries(args).map(([flag, value]) => `--${flag}=${value}`)]).stdout.trimEnd(),
    rest: async (name, args) => (await http.call(name, args, { headers: { accept: 'text/plain' } })).body,
  };
  for (const [frontEnd, client] of Object.entries(clients)) {
    expect((await client.listTools()).tools).toEqual(tools);
    asText[frontEnd] = async (name, args) => textOf(await client.callTool({ name, arguments: args }));
  }
  const seen = [];
  for (const call of Object.values(asText)) {
    const text = await call('read_code', { symbol: 'Cart' });
    const [summary] = (await call('rename_symbol', { symbol: 'Cart', newName: 'Basket' })).split('\n');
    const diff = shop.git('diff');
    await call('undo', {});
    seen.push({ text, summary, diff, afterUndo: shop.git('diff') });
  }
  expect(seen[0]).toMatchObject({ diff: expect.stringContaining('+export class Basket'), afterUndo: '' });
  expect(seen).toEqual(seen.map(() => seen[0]));
});
