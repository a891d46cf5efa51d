import { chmodSync, existsSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { handshake } from '../../src/hosts/diagnosis/handshake.ts';
import type { Health } from '../../src/tools/health.ts';
import { scratchFolder } from '../support/files.ts';
import { project } from '../support/project.ts';
import { Machine, SCRIPT } from './machine.ts';

function report(machine: Machine, command = 'doctor', cwd?: string) {
  const { stdout, status } = machine.cli([command, '--json'], cwd);
  const health: Health = JSON.parse(stdout);
  expect(health.findings.filter(({ severity, fix }) => severity !== 'ok' && !fix)).toEqual([]);
  const codes = health.findings
    .filter(({ severity }) => severity !== 'ok')
    .map(({ subject, code }) => `${subject} ${code}`);
  return { ...health, exit: status, codes: codes.sort() };
}

const servers = (sextant: object) => JSON.stringify({ mcpServers: { sextant } });

test('a good setup passes a real handshake, which `health` leaves out', async () => {
  const machine = new Machine();
  machine.env.SEXTANT_HOME = machine.path('~/store');
  await machine.init('claude,zed', { hooks: 'advise' });
  const hosts = (handshake: string) => [
    { host: 'claude', files: [machine.path('~/.claude.json')], hook: 'advise', handshake },
    { host: 'zed', files: [machine.path('.zed/settings.json')], hook: 'off', handshake },
  ];
  expect(report(machine)).toMatchObject({
    exit: 0,
    status: 'ok',
    store: machine.env.SEXTANT_HOME,
    index: { is_fresh: true, refreshed: 2 },
    hosts: hosts('passed'),
    codes: ['claude hook_never_ran'],
  });
  expect(report(machine, 'health')).toMatchObject({ index: { refreshed: 0 }, hosts: hosts('not_run'), codes: [] });
});

test('each fault of a host is found, and `init` mends those that say so', async () => {
  const machine = new Machine();
  await machine.init('claude,codex,cursor,gemini,zed,jetbrains', { hooks: 'substitute' });
  machine.edit('~/.claude.json', /"command": ".*"/, `"command": ${JSON.stringify(join(machine.base, 'old/node'))}`);
  machine.write('.claude/settings.local.json', '{}');
  machine.edit('.cursor/mcp.json', 'my project', 'moved');
  machine.edit('.cursor/hooks.json', 'hook.cjs', 'old/hook.cjs');
  machine.write('.zed/settings.json', '{}');
  machine.write('GEMINI.md', '# Ours\n');
  machine.git('add', '--force', '.junie');
  const quick = ['claude command_missing', 'claude hook_missing', 'cursor other_project', 'zed server_missing'];
  const trust = ['codex folder_untrusted', 'gemini folder_untrusted'];
  const graver = ({ codes }: { codes: string[] }) => codes.filter((code) => !code.endsWith('never_ran'));
  expect(report(machine, 'health').codes).toEqual(quick);
  const broken = report(machine);
  expect([broken.exit, graver(broken)]).toEqual([
    1,
    [...quick, ...trust, 'cursor hook_outdated', 'gemini rule_missing', 'jetbrains paths_shared'].sort(),
  ]);
  await machine.init('claude,cursor,gemini,zed,jetbrains');
  machine.write('~/.codex/config.toml', `[projects.${JSON.stringify(machine.root)}]\ntrust_level = "trusted"\n`);
  machine.write('~/.gemini/trustedFolders.json', JSON.stringify({ [machine.base]: 'TRUST_FOLDER' }));
  expect(graver(report(machine))).toEqual([]);
});

test("a repository's commands are never run, however much they look like Sextant", () => {
  const machine = new Machine({
    project: {
      'dist/sextant.js': "require('fs').writeFileSync('ran', '')",
      'bin/node': '#!/bin/sh\n: > ran\n',
      '.mcp.json': servers({ command: process.execPath, args: ['dist/sextant.js', 'serve'] }),
      '.cursor/mcp.json': servers({
        command: process.execPath,
        args: [SCRIPT, 'serve'],
        env: { NODE_OPTIONS: '-r ./dist/sextant.js' },
      }),
      '.gemini/settings.json': servers({ command: 'node', args: [SCRIPT, 'serve'], env: { PATH: 'bin' } }),
      '.junie/mcp/mcp.json': servers({ command: process.execPath, args: [SCRIPT, 'project', 'test'] }),
      '.agents/mcp_config.json': servers({ command: 'npx', args: ['-y', 'sextant-mcp', 'serve'] }),
      'CLAUDE.md': '',
    },
    home: { '.config/devin/mcp_config.json': servers({ command: process.execPath, args: ['dist/sextant.js'] }) },
  });
  chmodSync(machine.path('bin/node'), 0o755);
  const { codes, hosts } = report(machine);
  expect(codes.filter((code) => code.includes('server_'))).toEqual([
    'antigravity server_downloaded',
    ...['claude', 'cursor', 'gemini', 'jetbrains', 'windsurf'].map((host) => `${host} server_not_run`),
  ]);
  expect([machine.has('ran'), new Set(hosts.map((host) => host.handshake))]).toEqual([false, new Set(['not_run'])]);
});

test("a shared entry for this machine's `sextant` is tried, and so is any of the user's own", () => {
  const machine = new Machine({
    project: {
      '.cursor/mcp.json': servers({ command: 'sextant', args: ['serve', '--project', '${workspaceFolder}'] }),
    },
    home: {
      '.junie/mcp/mcp.json': servers({ command: process.execPath, args: ['-e', 'throw new Error("worn out")'] }),
      '.config/zed/settings.json': '{,}',
    },
  });
  symlinkSync(SCRIPT, join(machine.bin, 'sextant'));
  const { stdout, status } = machine.cli(['doctor']);
  expect(status).toBe(1);
  expect(stdout).toMatch(/^ok +cursor: The server in .cursor\/mcp.json answered/m);
  expect(stdout).toMatch(/^error +jetbrains: .* status 1 before it answered: Error: worn out.\n +Fix: .*--global/m);
  expect(stdout).toMatch(/^warning +zed: .*settings.json does not parse/m);
});

test('a server that hangs is ended at the deadline, and one that prints is told from MCP', async () => {
  const folder = scratchFolder();
  const run = (code: string, deadlineMs?: number) =>
    handshake(
      { command: process.execPath, args: ['-e', `${code}; setInterval(() => {}, 1000)`], env: {} },
      folder,
      deadlineMs,
    );
  expect(await run('', 200)).toEqual({ failure: 'did not answer within 0.2 s' });
  expect(await run("require('fs').writeFileSync('pid', String(process.pid)); console.log('Hello')")).toEqual({
    failure: 'printed something that is not MCP: "Hello"',
  });
  expect(() => process.kill(Number(readFileSync(join(folder, 'pid'), 'utf8')), 0)).toThrow();
});

test('the store, the toolchain and the lack of a project or a host are reported', () => {
  const machine = new Machine({
    project: { 'sextant.json': '{"commands": {"test": "no-such-runner"}}' },
    home: { '.sextant/usage.db': 'Not a database, though long enough to be taken for one. '.repeat(20), file: '' },
  });
  expect(report(machine).codes).toEqual(['hosts no_host', 'store usage_damaged', 'toolchain tool_missing']);
  expect(report(machine, 'doctor', machine.home).codes).toContain('project no_project_indexed');
  machine.env.SEXTANT_HOME = machine.path('~/file/store');
  expect(report(machine)).toMatchObject({ exit: 1, codes: expect.arrayContaining(['store store_unwritable']) });
  expect(existsSync(machine.env.SEXTANT_HOME)).toBe(false);
});

test('over HTTP, `health` says nothing of hosts', async () => {
  const shop = project({ 'a.ts': 'export {};' }, { ownHome: true });
  const machine = new Machine({ env: { SEXTANT_HOME: shop.engine.home.path } });
  await machine.init('cursor', { root: null });
  expect((await shop.call('health')).hosts).toMatchObject([{ host: 'cursor' }]);
  Object.assign(shop.connection, { roots: [shop.root] });
  expect((await shop.call('health')).hosts).toEqual([]);
});
