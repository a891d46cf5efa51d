import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { describe, expect, test } from 'vitest';
import { Database } from '../../src/store/sqlite.ts';
import { TOOLS } from '../../src/tools/registry.ts';
import { connect, REVISIONS, textOf } from '../support/mcp.ts';
import { CLI, project } from '../support/project.ts';
import { SHOP } from '../tools/shop.ts';

describe.for(REVISIONS)('revision %s', (revision) => {
  test('the handshake indexes nothing, and the first call answers with no set-up', async () => {
    const shop = project(SHOP, { git: true, ownHome: true });
    const client = await connect(shop, ['serve'], revision);
    expect(client.getNegotiatedProtocolVersion()).toBe(revision);
    expect(client.getInstructions()).toContain('context_for_task');
    const { tools } = await client.listTools();
    expect(tools.map(({ name }) => name)).toEqual(TOOLS.map(({ name }) => name));
    expect(tools.find(({ name }) => name === 'search')?.annotations).toMatchObject({
      readOnlyHint: true,
      openWorldHint: false,
    });
    expect(existsSync(shop.engine.project(shop.root).store.file)).toBe(false);

    const result = await client.callTool({
      name: 'context_for_task',
      arguments: { task: 'sales tax rate for a region' },
    });
    const text = textOf(result);
    expect(text).toMatch(/^src\/tax.ts::taxRate#Function/);
    expect(JSON.parse(text.slice(text.lastIndexOf('\n_meta ') + 7))).toMatchObject({
      tokens_used: result._meta?.tokens_used,
      complexity_tier: 'heavy',
    });

    const refused = await client.callTool({ name: 'read_code', arguments: { file: '../x', format: 'json' } });
    expect([refused.isError, JSON.parse(textOf(refused)).error.code]).toEqual([true, 'outside_project']);
  });

  test('a slow index reports progress, can be cancelled, and the server answers on', async () => {
    const shop = project(SHOP, { ownHome: true });
    const holder = new Database(shop.engine.project(shop.root).store.file);
    holder.exec('PRAGMA journal_mode = WAL; BEGIN IMMEDIATE');
    const client = await connect(shop, ['serve'], revision);
    const cancel = new AbortController();
    const messages: unknown[] = [];
    const onprogress = ({ message }: { message?: string }) => {
      messages.push(message);
      cancel.abort();
    };
    await expect(
      client.callTool({ name: 'search', arguments: { query: 'cart' } }, { signal: cancel.signal, onprogress }),
    ).rejects.toThrow();
    holder.close();
    expect(messages[0]).toMatch(/^Indexing: /);
    expect(textOf(await client.callTool({ name: 'search', arguments: { query: 'cart' } }))).toContain('Cart#Class');
  });
});

test('--tools core offers only the core set', async () => {
  const client = await connect(project(SHOP), ['serve', '--tools', 'core']);
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(
    TOOLS.filter(({ isCore }) => isCore).map(({ name }) => name),
  );
  await expect(client.callTool({ name: 'list', arguments: {} })).rejects.toThrow(/no tool "list"/);
});

test('the server exits when its input closes, even in mid-index', async () => {
  const shop = project(SHOP, { ownHome: true });
  const server = spawn(process.execPath, [CLI, 'serve'], { cwd: shop.root, env: shop.env });
  const send = (message: object) => server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  send({
    id: 1,
    method: 'initialize',
    params: { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: { name: 'test', version: '1' } },
  });
  await once(server.stdout, 'data');
  send({ id: 2, method: 'tools/call', params: { name: 'index', arguments: {} } });
  server.stdin.end();
  expect(await once(server, 'exit')).toEqual([0, null]);
});

test("the instructions name the project's toolchain", async () => {
  const made = project(
    { 'package.json': '{ "scripts": { "test": "vitest run" }, "devDependencies": { "vitest": "4" } }', 'bun.lock': '' },
    { git: true },
  );
  // The first handshake may give up on a cold, busy machine.
  await expect
    .poll(async () => (await connect(made)).getInstructions(), { timeout: 60_000 })
    .toMatch(/Toolchain: bun, vitest/);
});

test.for([
  [[], 4_000],
  [['--tools', 'core'], 1_500],
] as const)('the tool list and instructions of serve %j cost at most %i tokens', async ([flags, most]) => {
  const devDependencies = { vitest: '4', eslint: '9', prettier: '3', typescript: '5' };
  const client = await connect(project({ 'package.json': JSON.stringify({ devDependencies }) }), ['serve', ...flags]);
  const { tools } = await client.listTools();
  expect(countTokens(JSON.stringify(tools) + client.getInstructions())).toBeLessThanOrEqual(most);
  expect(tools.filter(({ _meta }) => _meta?.['anthropic/alwaysLoad']).map(({ name }) => name)).toEqual([
    'context_for_task',
    'search',
    'read_code',
    'navigate',
    'rename_symbol',
    'project',
  ]);
});
