import { spawnSync } from 'node:child_process';
import { connect } from 'node:net';
import { expect, test } from 'vitest';
import { MAX_EVENT_STREAMS, MAX_RUNNING, MAX_WAITING } from '../../../src/frontends/http/limits.ts';
import { type HttpClient, holdIndex, KEY, PATIENTLY, serve, spawnServer, WRITABLE } from '../../support/http.ts';
import { project } from '../../support/project.ts';
import { SHOP } from '../../tools/shop.ts';

function untilLoad(http: HttpClient, load: { running: number; waiting?: number }) {
  return expect.poll(async () => (await http.get('/v1/health')).json, PATIENTLY).toMatchObject(load);
}

test("the probes and metrics answer while the engine's thread is blocked", async () => {
  const { server } = await serve(project(SHOP));
  const probe = `for (const path of ['health', 'metrics']) console.log((await fetch('${server.url}/v1/' + path)).status)`;
  // The engine runs on this thread, which does nothing else until the child has its answers.
  const { stdout } = spawnSync(process.execPath, ['--input-type=module', '-e', probe], { timeout: 60_000 });
  expect(String(stdout)).toBe('200\n200\n');
});

test('work beyond the limit waits its turn, and beyond the queue gets 503', async () => {
  const shop = project(SHOP, { ownHome: true });
  const release = holdIndex(shop);
  const { http } = await serve(shop);
  const leaver = new AbortController();
  const ask = (signal?: AbortSignal) => http.call('search', { query: 'cart', limit: 1 }, { signal });
  const calls = Array.from({ length: MAX_RUNNING + MAX_WAITING - 1 }, () => ask());
  await untilLoad(http, { running: MAX_RUNNING, waiting: MAX_WAITING - 1 });
  ask(leaver.signal).catch(() => undefined);
  await untilLoad(http, { running: MAX_RUNNING, waiting: MAX_WAITING });
  expect(await ask()).toMatchObject({ status: 503, json: { error: { details: { reason: 'busy' } } } });
  leaver.abort();
  await untilLoad(http, { running: MAX_RUNNING, waiting: MAX_WAITING - 1 });
  release();
  expect(new Set((await Promise.all(calls)).map(({ status }) => status))).toEqual(new Set([200]));
  await untilLoad(http, { running: 0, waiting: 0 });
});

test('requests that were pipelined on a lost connection hold nothing', async () => {
  const shop = project(SHOP, { ownHome: true });
  holdIndex(shop);
  const { http, server } = await serve(shop);
  const socket = connect(Number(new URL(server.url).port), '127.0.0.1');
  socket.write(
    ['POST /v1/index', 'POST /v1/index', 'GET /v1/events']
      .map((line) => `${line} HTTP/1.1\r\nHost: localhost\r\n\r\n`)
      .join(''),
  );
  await untilLoad(http, { running: 2 });
  socket.destroy();
  await untilLoad(http, { running: 0 });
  const { body } = await http.get('/v1/metrics');
  expect(body).toContain('outcome="cancelled"} 2');
  expect(body).toContain('sextant_event_streams 0');
});

test('event streams are limited in number', async () => {
  const { http } = await serve(project(SHOP));
  await Promise.all(Array.from({ length: MAX_EVENT_STREAMS }, () => http.events()));
  expect((await http.get('/v1/events')).json.error.details.reason).toBe('streams');
});

test('a client that leaves cancels its edit, which ends wholly old or wholly new', async () => {
  const shop = project(SHOP, { git: true, ownHome: true });
  const release = holdIndex(shop);
  const { http, server } = await serve(shop, WRITABLE);
  const outcomes: string[] = [];
  server.service.engine.calls.subscribe(({ outcome }) => outcomes.push(outcome));
  const renameUntil = async (leaving: () => Promise<unknown>) => {
    const leaver = new AbortController();
    http.call('rename_symbol', { symbol: 'Cart', newName: 'Basket' }, { signal: leaver.signal }).catch(() => undefined);
    await leaving();
    leaver.abort();
    await untilLoad(http, { running: 0 });
    return shop.git('diff', '--name-only').split('\n').filter(Boolean);
  };
  expect([await renameUntil(() => untilLoad(http, { running: 1 })), outcomes]).toEqual([[], ['cancelled']]);
  release();
  const firstWrite = () =>
    expect.poll(() => shop.read('src/cart.ts'), { ...PATIENTLY, interval: 1 }).toContain('Basket');
  expect([[], ['src/cart.ts', 'src/checkout.ts', 'test/cart.test.ts']]).toContainEqual(await renameUntil(firstWrite));
});

test('SIGTERM lets calls finish, turns new ones away, ends event streams and exits with 0', async (context) => {
  if (process.platform === 'win32') context.skip('Windows has no SIGTERM');
  const shop = project(SHOP, { ownHome: true });
  const release = holdIndex(shop);
  const { child, exited, http } = await spawnServer(shop, ['--allow-write', '--drain-seconds', '100'], {
    SEXTANT_HTTP_KEY: KEY,
  });
  const events = await http.events();
  const edit = http.call('rename_symbol', { symbol: 'checkout', newName: 'pay' });
  await untilLoad(http, { running: 1 });
  child.kill('SIGTERM');
  await expect
    .poll(() => http.get('/v1/ready'), PATIENTLY)
    .toMatchObject({ status: 503, json: { status: 'draining' } });
  expect(await http.call('list')).toMatchObject({
    status: 503,
    headers: { connection: 'close' },
    json: { error: { details: { reason: 'shutdown' } } },
  });
  release();
  expect(await edit).toMatchObject({ status: 200, json: { status: 'applied' } });
  expect(await exited).toEqual([0, null]);
  expect(events.slice(-2)).toMatchObject([{ event: 'edit' }, { event: 'shutdown' }]);
});

test('a call that outlasts the time to drain is cancelled, and told so', async () => {
  const shop = project(SHOP, { git: true, ownHome: true });
  holdIndex(shop);
  const { http, server } = await serve(shop, WRITABLE);
  const edit = http.call('rename_symbol', { symbol: 'checkout', newName: 'pay' });
  await untilLoad(http, { running: 1 });
  await server.stop(50);
  expect(await edit).toMatchObject({ status: 503, json: { error: { code: 'cancelled' } } });
  expect(shop.git('status', '--porcelain')).toBe('');
});
