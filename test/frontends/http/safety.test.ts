import { symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { MAX_BODY_BYTES } from '../../../src/frontends/http/limits.ts';
import { Guards } from '../../../src/frontends/http/listener/guards.ts';
import { RateLimiter } from '../../../src/frontends/http/listener/rate.ts';
import { TOOLS } from '../../../src/tools/registry.ts';
import { scratchFolder } from '../../support/files.ts';
import { HttpClient, KEY, serve, spawnServer, WRITABLE } from '../../support/http.ts';
import { textOf } from '../../support/mcp.ts';
import { project } from '../../support/project.ts';
import { SHOP } from '../../tools/shop.ts';

test.for([
  [['--host', '0.0.0.0'], /not a loopback address, so it needs a bearer key/],
  [['--host', '::'], /needs a bearer key/],
  [['--host', ''], /needs a bearer key/],
  [['--allow-write'], /--allow-write needs a bearer key/],
  [['--root', 'missing'], /"missing" is not a directory/],
  [['--port', '70000'], /--port takes a whole number/],
] as const)('serve --http %j does not start', ([flags, message]) => {
  const { status, stderr } = project(SHOP).cli(['serve', '--http', '--port', '0', ...flags], {
    env: { SEXTANT_HTTP_KEY: ' ' },
  });
  expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
});

test('a port in use is named, with the fix', async () => {
  const shop = project(SHOP);
  const { server } = await serve(shop);
  await expect(serve(shop, { port: Number(new URL(server.url).port) })).rejects.toThrow(/in use\. Choose another/);
});

test('a foreign Host or Origin is refused on every route, and no response opens CORS', async () => {
  const { http, server } = await serve(project(SHOP), { allowedHosts: ['Code.Example.test'] });
  const { port, hostname } = new URL(server.url);
  expect(hostname).toBe('127.0.0.1');
  const foreign: Record<string, string>[] = [
    { host: `other.test:${port}` },
    { host: 'localhost.other.test' },
    { host: 'other.test@localhost' },
    { origin: 'https://other.test' },
    { origin: 'null' },
    { origin: 'http://localhost:1' },
  ];
  for (const headers of foreign) {
    for (const route of ['GET /v1/health', 'GET /v1/events', 'POST /v1/list', 'POST /mcp', 'OPTIONS /v1/list']) {
      const [method, path] = route.split(' ');
      const reply = await http.send(method, path, { headers });
      expect([route, headers, reply.status, reply.json.error.code]).toEqual([route, headers, 403, 'forbidden']);
      expect(Object.keys(reply.headers).join()).not.toContain('access-control');
    }
  }
  const own: Record<string, string>[] = [
    { host: `LOCALHOST:${port}` },
    { host: '[::1]:8080' },
    { origin: `http://localhost:${port}` },
    { host: 'code.example.test', origin: 'https://code.example.test' },
  ];
  for (const headers of own)
    expect([headers, (await http.call('list', {}, { headers })).status]).toEqual([headers, 200]);
});

test('off loopback any host name will do unless some are listed, but the origin must match it', () => {
  const access = { host: '0.0.0.0', isLoopback: false, key: KEY, allowedHosts: [] };
  const guards = new Guards(access);
  expect(guards.checkSite({ host: 'build.test:7398', origin: 'http://build.test:7398' })).toBeUndefined();
  expect(guards.checkSite({ host: 'build.test:7398', origin: 'http://localhost:7398' })?.code).toBe('forbidden');
  expect(new Guards({ ...access, allowedHosts: ['code.test'] }).checkSite({ host: 'build.test' })?.code).toBe(
    'forbidden',
  );
});

test('with a key, only the probes answer without it, and they tell nothing but a status', async () => {
  const { http, server } = await serve(project(SHOP), { key: KEY });
  const routes = ['GET /v1/metrics', 'GET /v1/events', 'GET /v1/openapi.json', 'GET /v1/capabilities', 'POST /mcp'];
  for (const key of [undefined, '', KEY.slice(0, -1), `${KEY}x`]) {
    for (const route of [...routes, 'POST /v1/health', 'GET /assets/../v1/metrics', 'GET /assets/%2e%2e/v1/metrics']) {
      const [method, path] = route.split(' ');
      const { status, json, headers } = await new HttpClient(server.url, key).send(method, path);
      expect([route, status, json.error.code]).toEqual([route, 401, 'unauthorized']);
      expect(headers['www-authenticate']).toMatch(/^Bearer/);
    }
  }
  expect((await http.call('index')).status).toBe(200);
  const stranger = new HttpClient(server.url);
  expect([(await stranger.get('/v1/health')).json, (await stranger.get('/v1/ready')).json]).toEqual([
    { status: 'ok' },
    { status: 'ready' },
  ]);
});

const TEST_SCRIPT = `node -e "require('fs').writeFileSync('ran', String(process.env.SEXTANT_HTTP_KEY))"`;
const RUNNABLE = `${SHOP}\n  //- package.json\n  ${JSON.stringify({ scripts: { test: TEST_SCRIPT } })}`;

test.for([{}, { key: KEY }])('with %j nothing is written or run, over REST or MCP', async (options) => {
  const shop = project(RUNNABLE, { git: true });
  const { http } = await serve(shop, options);
  const client = await http.mcp();
  const rename = { symbol: 'checkout', newName: 'pay' };
  const forbidden: [string, Record<string, unknown>][] = [
    ['rename_symbol', rename],
    ['rename_symbol', { ...rename, dry_run: true }],
    ['rename_symbol', {}],
    ['move_symbol', { symbol: 'checkout', to: 'src/pay.ts' }],
    ['move_file', { from: 'src/tax.ts', to: 'src/vat.ts' }],
    ['edit_symbol', { symbol: 'quote', action: 'delete' }],
    ['undo', {}],
    ['adr', { action: 'set', key: 'k', value: 'v' }],
    ['project', { action: 'test' }],
    ['project', { script: 'test' }],
    ['project', { action: 'detect' }],
  ];
  const changing = TOOLS.filter(({ effect }) => effect !== 'reads').map(({ name }) => name);
  expect(new Set(forbidden.map(([name]) => name))).toEqual(new Set(changing));
  for (const [name, args] of forbidden) {
    const { status, json } = await http.call(name, args);
    expect([name, status, json.error.details.reason]).toEqual([name, 403, 'read_only']);
    expect(textOf(await client.callTool({ name, arguments: args }))).toMatch(/^Error \(forbidden\)/);
  }
  const allowed = [
    await http.call('adr', { action: 'list' }),
    await http.call('plan_change', { target: 'Cart.total' }),
  ];
  for (const { status, json } of allowed) {
    expect(status).toBe(200);
    for (const { tool, args } of json._meta.next_steps) expect((await http.call(tool, args)).status).toBe(200);
  }
  expect(shop.git('status', '--porcelain')).toBe('');
});

test("with a key and --allow-write a command runs, and does not inherit the server's key", async () => {
  const shop = project(RUNNABLE);
  const { http, stderr } = await spawnServer(shop, ['--allow-write'], { SEXTANT_HTTP_KEY: KEY });
  expect((await http.call('project', { script: 'test' })).json.status).toBe('passed');
  expect(shop.read('ran')).toBe('undefined');
  expect(stderr()).not.toContain(KEY);
});

test('no way of naming a project or a path reaches beyond the roots', async () => {
  const CANARY = 'canaryOfTheUnserved';
  const repository = project(
    {
      'served/package.json': '{}',
      'served/main.ts': "import { helper } from '../private/secret';\nexport const run = () => helper();\n",
      'private/secret.ts': `export function helper() { return '${CANARY}'; }\n`,
    },
    { git: true, ownHome: true },
  );
  repository.write({
    'private/secret.ts': `export function helper() { return '${CANARY}!'; }\nexport const ${CANARY} = 1;\n`,
  });
  const [root, outside] = [join(repository.root, 'served'), join(repository.root, 'private')];
  symlinkSync(outside, join(root, 'link'), 'junction');
  symlinkSync(join(outside, 'secret.ts'), join(root, 'alias.ts'));
  await repository.call('index', { path: outside });
  const second = scratchFolder({ 'a.ts': 'export const second = 1;\n' });
  const { http } = await serve(repository, { ...WRITABLE, roots: [root, second] });
  const client = await http.mcp();
  const ask = async (name: string, args: Record<string, unknown>) => {
    const { status, body, json } = await http.call(name, args);
    const overMcp = await client.callTool({ name, arguments: args });
    expect(body + textOf(overMcp), `${name} ${JSON.stringify(args)}`).not.toContain(CANARY);
    expect(overMcp.isError ?? false).toBe(status !== 200);
    return { status, json };
  };

  for (const named of [outside, repository.root, 'private', '../private', '..', 'link', '~', '/']) {
    const calls = { search: { query: 'helper', project: named }, index: { path: named }, health: { repo: named } };
    for (const [name, args] of Object.entries(calls))
      expect([name, named, (await ask(name, args)).status]).toEqual([name, named, 403]);
  }
  for (const file of ['../private/secret.ts', join(outside, 'secret.ts'), 'link/secret.ts', 'alias.ts']) {
    expect([file, (await ask('read_code', { file, start_line: 1 })).status]).toEqual([file, 403]);
    for (const action of ['diagnostics', 'outline']) await ask('navigate', { action, file });
    await ask('search', { query: 'return', mode: 'text', path: file });
    await ask('investigate_failure', { error_text: `Error: boom\n    at helper (${file}:1:28)` });
    await ask('plan_change', { target: file });
    await ask('move_file', { from: file, to: 'stolen.ts', dry_run: true });
    await ask('project', { action: 'test', file, dry_run: true });
  }
  for (const action of ['definition', 'references', 'hover'])
    await ask('navigate', { action, symbol: 'helper', file: 'main.ts' });
  await ask('onboard_module', { directory: '../private' });
  await ask('changes', {});
  await ask('context', { id: 'run' });

  const everywhere = await ask('search', { query: 'export', mode: 'text', project: '*' });
  expect(new Set(everywhere.json.results.map(({ project }) => project))).toEqual(new Set(['served', basename(second)]));
  expect(new Set((await ask('list', {})).json.projects.map(({ root }) => root))).toEqual(new Set([root, second]));
  for (const named of [second, basename(second)]) expect((await ask('index', { path: named })).json.root).toBe(second);
});

test('a name that two roots share is refused rather than guessed', async () => {
  const both = project({ 'a/app/x.ts': '', 'b/app/x.ts': '' });
  const roots = ['a', 'b'].map((each) => join(both.root, each, 'app'));
  const { http } = await serve(both, { roots });
  expect((await http.call('index', { path: 'app' })).json.error.details.candidates).toEqual(roots);
});

test('a body over the limit is refused, whether or not its length is declared', async () => {
  const { http } = await serve(project(SHOP));
  const body = Buffer.alloc(MAX_BODY_BYTES + 1, ' ');
  for (const path of ['/v1/list', '/mcp']) {
    for (const headers of [undefined, { 'transfer-encoding': 'chunked' }]) {
      const { status, json } = await http.send('POST', path, { body, headers });
      expect([status, json.error.details]).toEqual([413, { reason: 'body', limit: MAX_BODY_BYTES }]);
    }
  }
  expect((await http.send('POST', '/v1/list', { body: body.subarray(1) })).status).toBe(200);
});

test('requests over the rate get 429, wrong keys count towards it, and probes do not', async () => {
  const { server, http } = await serve(project(SHOP), { key: KEY, rateLimit: 1 });
  const guesser = new HttpClient(server.url, 'guess');
  const replies = await Promise.all(Array.from({ length: 100 }, () => guesser.call('list')));
  expect(new Set(replies.map(({ status }) => status))).toEqual(new Set([401, 429]));
  expect(replies.find(({ status }) => status === 429)?.headers['retry-after']).toBe('1');
  expect((await http.get('/v1/health')).status).toBe(200);
});

test('each address has a bucket of its own, which refills', () => {
  const limiter = new RateLimiter(10);
  const admitted = (address: string, now: number) =>
    Array.from({ length: 50 }, () => limiter.check(address, now)).filter((rejection) => !rejection).length;
  expect([admitted('a', 0), admitted('b', 0), admitted('a', 500), admitted('a', 60_000)]).toEqual([20, 20, 5, 20]);
});
