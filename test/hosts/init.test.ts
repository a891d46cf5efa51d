import { chmodSync, linkSync, lstatSync, mkdirSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { valueAt } from '../../src/hosts/files/settings.ts';
import { launchIn } from '../../src/hosts/launch.ts';
import { encodeText } from '../../src/model/encoding.ts';
import { writeFiles } from '../support/files.ts';
import { ALL_HOSTS, Machine, SCRIPT } from './machine.ts';

const RULE = '<!-- sextant:start -->';
const OTHER = '{\n  // Mine\n  "mcpServers": {\n    "other": { "command": "other" }\n  }\n}\n';

describe('every host', () => {
  test.for([
    ['claude', '~/.claude.json', 'mcpServers', '.claude/rules/sextant.md', '.claude/settings.local.json'],
    ['codex', '.codex/config.toml', 'mcp_servers', 'AGENTS.md', '.codex/hooks.json'],
    ['cursor', '.cursor/mcp.json', 'mcpServers', '.cursor/rules/sextant.mdc', '.cursor/hooks.json'],
    ['gemini', '.gemini/settings.json', 'mcpServers', 'GEMINI.md', '.gemini/settings.json'],
    ['opencode', 'opencode.json', 'mcp', 'AGENTS.md', '.opencode/plugins/sextant.js'],
    ['vscode-copilot', '.vscode/mcp.json', 'servers', 'AGENTS.md', '.github/hooks/sextant.json'],
    ['jetbrains', '.junie/mcp/mcp.json', 'mcpServers', 'AGENTS.md', ''],
    ['antigravity', '.agents/mcp_config.json', 'mcpServers', '.agents/rules/sextant.md', ''],
    ['windsurf', '.devin/mcp_config.local.json', 'mcpServers', 'AGENTS.md', ''],
    ['zed', '.zed/settings.json', 'context_servers', 'AGENTS.md', ''],
  ])('%s is set up in private, once, and removed without a trace', async ([host, config, key, rules, hooks]) => {
    const machine = new Machine();
    const before = machine.snapshot();
    const { notes } = await machine.init(host, { hooks: 'substitute' });
    const scope = host === 'claude' ? ['projects', machine.root.replaceAll('\\', '/')] : [];
    const pinned = ['claude', 'codex', 'gemini', 'opencode'].includes(host) ? [] : ['--project', machine.root];
    expect(launchIn(valueAt(machine.settings(config), [...scope, key, 'sextant']))).toEqual({
      command: process.execPath,
      args: [SCRIPT, 'serve', ...pinned],
      env: {},
    });
    expect(machine.read(rules)).toContain(RULE);
    expect(hooks ? machine.read(hooks) : notes).toContain(hooks ? 'hook.cjs' : 'gets no hook');
    expect(machine.leaks()).toEqual([]);
    expect((await machine.init(host, { hooks: 'substitute' })).changes).toEqual([]);
    await machine.remove(host);
    expect(machine.snapshot()).toEqual(before);
  });

  test.for([[''], ['CLAUDE.md'], ['GEMINI.md'], ['.junie/guidelines.md']])(
    'together, beside %j, they settle in one run and come out in any order',
    async ([rules]) => {
      const machine = new Machine({ project: { [rules || 'README']: '# Ours' } });
      const before = machine.snapshot();
      await machine.init(ALL_HOSTS, { hooks: 'advise' });
      expect((await machine.init(ALL_HOSTS)).changes).toEqual([]);
      for (const host of ALL_HOSTS.split(',').sort()) await machine.remove(host);
      expect(machine.snapshot()).toEqual(before);
    },
  );

  test.for([
    ['linux', '.config/Code/User', '.config/zed', '.config/devin'],
    ['darwin', 'Library/Application Support/Code/User', '.config/zed', '.config/devin'],
    ['win32', 'AppData/Roaming/Code/User', 'AppData/Roaming/Zed', 'AppData/Roaming/devin'],
  ] as const)('--global on %s writes only in the home folder', async ([platform, code, zed, devin]) => {
    const machine = new Machine({ home: { [`${code}/settings.json`]: '{}', '.codeium/windsurf/id': '' } });
    const [before, project] = [machine.snapshot(), machine.snapshot(machine.root)];
    await machine.init(ALL_HOSTS, { root: null, hooks: 'substitute', platform });
    const configs = [
      ...['.claude.json', '.codex/config.toml', '.cursor/mcp.json', '.gemini/settings.json', '.junie/mcp/mcp.json'],
      ...['.config/opencode/opencode.json', '.gemini/config/mcp_config.json', '.codeium/windsurf/mcp_config.json'],
      ...[`${code}/mcp.json`, `${zed}/settings.json`, `${devin}/mcp_config.json`],
    ];
    for (const config of configs) expect(machine.read(`~/${config}`)).toContain('sextant.js');
    expect(machine.settings('~/.cursor/mcp.json').mcpServers.sextant.args).toContain('${workspaceFolder}');
    expect(machine.snapshot(machine.root)).toEqual(project);
    await machine.remove(ALL_HOSTS, { root: null, platform });
    expect(machine.snapshot()).toEqual(before);
  });

  test.for([
    ['vscode-copilot', '.copilot/config.json', '.github/mcp.json'],
    ['antigravity', '.gemini/antigravity/mcp_config.json', '~/.gemini/antigravity/mcp_config.json'],
    ['windsurf', '.codeium/windsurf/id', '~/.codeium/windsurf/mcp_config.json'],
  ])('%s is registered a second time where ~/%s shows another edition', async ([host, sign, config]) => {
    const machine = new Machine({ home: { [sign]: '' } });
    await machine.init(host);
    expect(machine.read(config)).toContain('sextant.js');
    expect(machine.read(config)).not.toContain('my project');
  });

  test("a host's own variables move its files, and SEXTANT_HOME reaches the server and the hook", async () => {
    const machine = new Machine();
    for (const name of ['CODEX_HOME', 'CLAUDE_CONFIG_DIR', 'SEXTANT_HOME'])
      machine.env[name] = machine.path(`~/${name}`);
    await machine.init('claude,codex', { root: null, hooks: 'advise' });
    const env = { SEXTANT_HOME: machine.env.SEXTANT_HOME };
    expect(machine.settings('~/CODEX_HOME/config.toml').mcp_servers.sextant.env).toEqual(env);
    expect(machine.settings('~/CLAUDE_CONFIG_DIR/.claude.json').mcpServers.sextant.env).toEqual(env);
    expect(machine.read('~/CODEX_HOME/hooks.json')).toMatch(/--advise.* .*--home.*SEXTANT_HOME/);
  });
});

describe("this machine's paths", () => {
  test.for([
    ['tracked', { '.cursor/mcp.json': OTHER }],
    ['meant for git', { '.gitignore': '.cursor/*\n!.cursor/mcp.json\n' }],
  ] as const)("go to the user's file when the project's is %s", async ([reason, project]) => {
    const machine = new Machine({ project });
    expect((await machine.init('cursor')).notes).toContain(reason);
    expect(machine.read('~/.cursor/mcp.json')).not.toContain('my project');
    expect(machine.leaks()).toEqual([]);
  });

  test('move out of a file that has been committed since', async () => {
    const machine = new Machine({ project: {} });
    machine.write('.cursor/mcp.json', OTHER);
    expect((await machine.init('cursor')).notes).toContain('.cursor/mcp.json is to stay out of git');
    machine.git('add', '--force', '.cursor/mcp.json');
    await machine.init('cursor');
    expect(machine.read('.cursor/mcp.json')).toBe(OTHER);
    expect(machine.read('~/.cursor/mcp.json')).toContain('sextant.js');
  });

  test('stay out of a tracked file behind a link, and out of a home that is in the repository', async () => {
    const machine = new Machine({ project: { '.mcp.json': '{}', 'tools/config.toml': '' } });
    mkdirSync(machine.path('.cursor'));
    symlinkSync('../.mcp.json', machine.path('.cursor/mcp.json'));
    machine.write('.codex/config.toml', '');
    machine.git('add', '.codex');
    machine.env.CODEX_HOME = machine.path('tools');
    expect((await machine.init('cursor,codex')).problems).toEqual([
      expect.stringMatching(/tools.config.toml is tracked/),
    ]);
    expect(machine.leaks()).toEqual([]);
  });

  test('are ignored in a folder that becomes a repository later', async () => {
    const machine = new Machine({ git: false });
    await machine.init(ALL_HOSTS, { hooks: 'substitute' });
    machine.git('init', '--quiet');
    expect(machine.leaks()).toEqual([]);
  });

  test('stay ignored in one worktree when another is cleared', async () => {
    const machine = new Machine();
    const linked = join(machine.base, 'linked');
    machine.git('worktree', 'add', '--quiet', linked);
    const before = machine.snapshot();
    const hosts = 'claude,codex,cursor';
    await machine.init(hosts, { hooks: 'substitute' });
    await machine.init(hosts, { hooks: 'substitute', root: linked });
    await machine.remove(hosts);
    expect([machine.leaks(), machine.leaks(linked)]).toEqual([[], []]);
    // Both hosts take these from the main checkout.
    expect(machine.read('.codex/hooks.json')).toContain('hook.cjs');
    if (process.platform !== 'win32') expect(machine.read('.claude/settings.local.json')).toContain('hook.cjs');
    expect(Object.keys(machine.settings('~/.claude.json').projects)).toEqual([machine.root.replaceAll('\\', '/')]);
    await machine.remove(hosts, { root: linked });
    expect(machine.snapshot()).toEqual(before);
  });

  test("a repository's links cannot send a write out of it", async () => {
    const machine = new Machine({ home: { '.profile': 'mine\n', 'other/mcp.json': '{}' } });
    symlinkSync(machine.path('~/.profile'), machine.path('AGENTS.md'));
    symlinkSync(machine.path('~/other'), machine.path('.cursor'));
    machine.commit();
    const before = machine.snapshot(machine.path('~/other'));
    expect((await machine.init('codex,cursor')).notes).toContain('link out of the project');
    expect([machine.read('~/.profile'), machine.snapshot(machine.path('~/other'))]).toEqual(['mine\n', before]);
  });
});

describe("the user's files", () => {
  test.for(['utf8-bom', 'utf16le-bom', 'utf16be-bom', 'latin1'] as const)(
    'keep %s, CRLF, tabs and their mode',
    async (encoding) => {
      const machine = new Machine();
      const saved = (text: string) => encodeText({ text, encoding }) as Buffer;
      machine.write('.cursor/mcp.json', saved('{\r\n\t"note": "café", // é\r\n}'));
      machine.write('.codex/config.toml', saved('# café\r\nmodel = "x"'));
      chmodSync(machine.path('.cursor/mcp.json'), 0o640);
      const before = machine.snapshot();
      const { changes } = await machine.init('cursor,codex');
      const configs = changes.filter(({ file }) => /\.(json|toml)$/.test(file)).map(({ after }) => after ?? '');
      expect(configs.join()).not.toMatch(/[^\r]\n|\n /);
      expect(configs.map((text) => text.includes('café') && text.includes('sextant.js'))).toEqual([true, true]);
      await machine.remove('cursor,codex');
      expect(machine.snapshot()).toEqual(before);
    },
  );

  test('stay linked', async () => {
    const machine = new Machine({ home: { 'dotfiles/cursor.json': OTHER, 'dotfiles/codex.toml': '' } });
    for (const folder of ['.cursor', '.codex', '.gemini']) mkdirSync(machine.path(`~/${folder}`));
    symlinkSync('../dotfiles/cursor.json', machine.path('~/.cursor/mcp.json'));
    symlinkSync('../dotfiles/absent.json', machine.path('~/.gemini/settings.json'));
    linkSync(machine.path('~/dotfiles/codex.toml'), machine.path('~/.codex/config.toml'));
    const before = machine.snapshot();
    await machine.init('cursor,codex,gemini', { root: null });
    expect(lstatSync(machine.path('~/.cursor/mcp.json')).isSymbolicLink()).toBe(true);
    for (const name of ['cursor.json', 'absent.json', 'codex.toml'])
      expect(machine.read(`~/dotfiles/${name}`)).toContain('sextant.js');
    await machine.remove('cursor,codex,gemini', { root: null });
    expect(machine.snapshot()).toEqual(before);
  });

  test.for([
    ['cursor', '.cursor/mcp.json', '{\n  "a": 1\n  "b": 2\n}', /does not parse as JSON: comma expected at line 3/],
    ['cursor', '.cursor/mcp.json', '[]', /does not hold a JSON object/],
    ['cursor', '.cursor/mcp.json', '{"mcpServers": []}', /other than an object at "mcpServers"/],
    ['cursor', '.cursor/mcp.json', '{"mcpServers": {"sextant": {"url": "http://localhost"}}}', /not ours to replace/],
    ['cursor', '.cursor/hooks.json', '{"hooks": {"postToolUse": {}}}', /other than a list/],
    ['cursor', '.cursor/mcp.json/inside', '', /is not a regular file/],
    ['cursor', '.cursor', '', /is not a folder/],
    ['claude', '.claude/settings.local.json', '{} // Note', /strict JSON/],
    ['codex', '.codex/config.toml', 'a = 1\na = 2\n', /does not parse as TOML.* line 2/],
    ['codex', '.codex/config.toml', 'mcp_servers = 1\n', /other than a table/],
    ['opencode', '.opencode/plugins/sextant.js', 'export {};', /did not write/],
  ] as const)('%s is not set up at all when %s holds %j', async ([host, file, text, problem]) => {
    const machine = new Machine();
    machine.write(file, text);
    const before = machine.snapshot();
    expect((await machine.init(host, { hooks: 'substitute' })).problems).toEqual([expect.stringMatching(problem)]);
    expect(machine.snapshot()).toEqual(before);
  });

  test('keep what was changed in between', async () => {
    const machine = new Machine({ project: { 'GEMINI.md': '# Ours\n' } });
    await machine.init('gemini,codex', { hooks: 'substitute' });
    machine.edit('GEMINI.md', /$/, '\nMore\n');
    machine.edit('.gemini/settings.json', '"mcpServers": {', '"mcpServers": {\n    // New\n    "new": {},');
    machine.edit('.gemini/settings.json', '"hooks": [', '"hooks": [{ "command": "mine" },');
    machine.edit('.codex/config.toml', /$/, '\n[mcp_servers.sextant.tools.search]\nx = 1\n\n[features]\nfast = true\n');
    await machine.remove('gemini,codex');
    expect(machine.read('GEMINI.md')).toBe('# Ours\n\nMore\n');
    expect(machine.read('.gemini/settings.json')).toContain('// New');
    expect(machine.settings('.gemini/settings.json')).toEqual({
      mcpServers: { new: {} },
      hooks: { SessionStart: [{ hooks: [{ command: 'mine' }] }] },
    });
    expect(machine.read('.codex/config.toml')).toBe('[features]\nfast = true\n');
  });

  test("an entry of the user's keeps their settings, and comes back", async () => {
    const machine = new Machine();
    const config =
      '[mcp_servers.sextant]\ncommand = "sextant" # Mine\nargs = [\n  "serve", "--tools", "core",\n]\ntool_timeout_sec = 5\n';
    machine.write('.codex/config.toml', config);
    await machine.init('codex');
    expect(machine.settings('.codex/config.toml').mcp_servers.sextant).toEqual({
      command: process.execPath,
      args: [SCRIPT, 'serve', '--tools', 'core'],
      tool_timeout_sec: 5,
    });
    await machine.remove('codex');
    expect(machine.read('.codex/config.toml')).toBe(config);
    await machine.init('codex');
    machine.edit('.codex/config.toml', '# Mine', '\nenabled = false');
    await machine.remove('codex');
    expect(machine.settings('.codex/config.toml').mcp_servers.sextant).toMatchObject({
      command: 'sextant',
      enabled: false,
    });
  });

  test('a file that broke since is named, stays ignored, and is cleared on the next try', async () => {
    const machine = new Machine();
    const before = machine.snapshot();
    await machine.init('cursor');
    machine.edit('.cursor/mcp.json', /^/, 'oops');
    expect((await machine.remove('cursor')).problems).toEqual([expect.stringContaining('mcp.json does not parse')]);
    expect(machine.leaks()).toEqual([]);
    machine.edit('.cursor/mcp.json', 'oops', '');
    await machine.remove('cursor');
    expect(machine.snapshot()).toEqual(before);
  });

  test.for([false, true])('come back even when the record is lost (set up again: %s)', async (isRepeated) => {
    const machine = new Machine({ project: { 'AGENTS.md': '# Ours\n' } });
    const before = machine.snapshot(machine.root);
    await machine.init(ALL_HOSTS, { hooks: 'substitute' });
    rmSync(machine.path('~/.sextant'), { recursive: true });
    if (isRepeated) await machine.init(ALL_HOSTS, { hooks: 'substitute' });
    await machine.remove(ALL_HOSTS);
    expect(machine.snapshot(machine.root)).toEqual(before);
  });
});

describe('the rule', () => {
  test.for([
    ['claude', { 'AGENTS.md': 'a' }, 'AGENTS.md'],
    ['claude', { 'AGENTS.md': 'a', 'CLAUDE.md': 'c' }, 'CLAUDE.md'],
    ['claude', { 'AGENTS.md': 'a', 'CLAUDE.md': '@AGENTS.md' }, 'AGENTS.md'],
    ['codex', { 'AGENTS.md': 'a', 'AGENTS.override.md': 'o' }, 'AGENTS.override.md'],
    ['codex', { 'AGENTS.md': 'a', 'AGENTS.override.md': '' }, 'AGENTS.md'],
    ['opencode', { 'CLAUDE.md': 'c' }, 'CLAUDE.md'],
    ['zed', { 'AGENTS.md': 'a', '.cursorrules': 'c', '.clinerules/a.md': '' }, '.cursorrules'],
    ['vscode-copilot', { 'AGENTS.md': 'a' }, 'AGENTS.md'],
    ['jetbrains', { '.junie/guidelines.md': 'g' }, '.junie/guidelines.md'],
    ['gemini', { 'AGENTS.md': 'a', '.gemini/settings.json': '{"context": {"fileName": ["AGENTS.md"]}}' }, 'AGENTS.md'],
  ] as const)('for %s beside %j goes into %s', async ([host, project, file]) => {
    const machine = new Machine({ project });
    await machine.init(host);
    expect(machine.git('status', '--porcelain')).toBe(` M ${file}\n`);
  });

  test('in a new AGENTS.md points to the file that it outranks', async () => {
    const machine = new Machine({ project: { 'CLAUDE.md': '# Ours\n' } });
    await machine.init('codex');
    expect(machine.read('AGENTS.md')).toContain('instructions in CLAUDE.md');
  });

  test('stays while another host needs it, and when a teammate committed it', async () => {
    const machine = new Machine();
    await machine.init('codex,zed');
    await machine.remove('codex');
    const committed = machine.read('AGENTS.md').replace('## Sextant', '## Our wording');
    const teammate = new Machine({ project: { 'AGENTS.md': committed } });
    await teammate.init('codex');
    await teammate.remove('codex');
    await teammate.remove(ALL_HOSTS);
    expect(teammate.read('AGENTS.md')).toBe(committed);
  });
});

describe('the hook', () => {
  test('changes mode in place, stays on a plain run, and goes with --hooks=off', async () => {
    const machine = new Machine();
    const own =
      '{\n  "hooks": {\n    "PreToolUse": [{ "hooks": [{ "command": "mine" }] }],\n    "SessionStart": []\n  }\n}\n';
    const file = '.claude/settings.local.json';
    machine.write(file, own);
    await machine.init('claude', { hooks: 'substitute' });
    await machine.init('claude', { hooks: 'advise' });
    await machine.init('claude');
    expect(machine.settings(file).hooks.PreToolUse).toMatchObject([
      { hooks: [{ command: 'mine' }] },
      { matcher: 'Read|Grep|Bash|Write', hooks: [{ command: expect.stringContaining('--advise') }] },
    ]);
    await machine.init('claude', { hooks: 'off' });
    expect(machine.read(file)).toBe(own);
    expect(machine.read('~/.claude.json')).toContain('sextant.js');
  });
});

describe('the command', () => {
  test('sets up the hosts that it finds, from a subfolder, and says what is left', () => {
    const machine = new Machine({
      project: { 'src/a.ts': 'export {};', '.zed/tasks.json': '[]' },
      home: { '.codex/log': '' },
    });
    writeFiles(machine.bin, { gemini: '', 'gemini.cmd': '' });
    chmodSync(join(machine.bin, 'gemini'), 0o755);
    const before = machine.snapshot();
    const preview = machine.cli(['init', '--hooks', '--dry-run']);
    expect(preview.stdout).toContain('+++ .codex/config.toml\n@@ -0,0 +1,3 @@\n+[mcp_servers.sextant]');
    expect(machine.snapshot()).toEqual(before);
    const { stdout, status } = machine.cli(['init', '--hooks'], machine.path('src'));
    expect([status, stdout.match(/^\S.*/gm)]).toEqual([0, ['Codex', 'Gemini CLI', 'Left for you to do']]);
    expect(stdout).toContain('Approve the hooks with /hooks');
    expect(JSON.parse(machine.cli(['index', '--json']).stdout).changed).toBe(0);
    expect(machine.cli(['init']).stdout).toContain('Nothing to change.');
    expect(machine.cli(['init', '--hooks', '--remove']).status).toBe(0);
    expect(machine.git('status', '--porcelain', '--ignored')).toBe('');
  });

  test("a dry run shows none of the user's values, and does not take its own changes for old ones", () => {
    const machine = new Machine({ home: { '.claude.json': '{\n  "apiKey": "secret-1"\n}' } });
    machine.write('.cursor/mcp.json', '{"mcpServers":{"gh":{"args":["secret-2"],"env":{"TOKEN":"secret\\"3"}}}}');
    machine.write('.codex/config.toml', "mcp_servers = { gh = { env = { TOKEN = 'secret-4' } } }\n");
    const { stdout } = machine.cli(['init', '--dry-run', '--target=claude,cursor,codex']);
    expect(stdout).not.toMatch(/secret|already has/);
    expect(stdout).toContain('+  "apiKey": "…",');
    expect(stdout.match(/sextant\.js/g)).toHaveLength(3);
  });

  test("takes the repository's own hosts where the machine shows none", () => {
    const { stdout } = new Machine({ project: { '.zed/tasks.json': '[]' } }).cli(['init']);
    expect(stdout.match(/^\S.*/gm)).toEqual(['Zed', 'Left for you to do']);
  });

  test('makes a bare folder a project that the server finds, but never the home folder', () => {
    const machine = new Machine({ git: false });
    machine.cli(['init', '--target=codex']);
    expect(JSON.parse(machine.cli(['search', 'main', '--json']).stdout).results).not.toEqual([]);
    expect(machine.cli(['init', '--target=codex'], machine.home).stderr).toContain('add --global');
  });

  test('names a broken config, and goes on with the other hosts', () => {
    const machine = new Machine({ home: { '.claude.json': '{"key": ' } });
    const { status, stderr } = machine.cli(['init', '--target=claude,zed']);
    expect([status, machine.has('.zed/settings.json')]).toEqual([1, true]);
    expect(stderr).toMatch(/\.claude\.json does not parse.*Claude Code was not set up/);
  });

  test.for([
    [['--target=curser'], 2, /Did you mean cursor/],
    [['--hooks=block'], 2, /"advise" or "off"/],
    [[], 1, /Found no agent host/],
    [['--target=zed', '--project', '~'], 1, /not a project/],
  ] as const)('refuses %j', ([args, status, message]) => {
    expect(new Machine({ git: false }).cli(['init', ...args])).toMatchObject({
      status,
      stderr: expect.stringMatching(message),
    });
  });

  test('leaves the record of a newer release alone', () => {
    const machine = new Machine({ home: { '.sextant/hosts.json': '{"version": 2}' } });
    expect(machine.cli(['init', '--target=zed'])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('newer Sextant'),
    });
    expect(machine.has('.zed')).toBe(false);
  });

  test('loses nothing when run in several projects at once', async () => {
    const machine = new Machine({ git: false });
    const roots = ['a', 'b', 'c', 'd'].map((name) => join(machine.base, name));
    for (const root of roots) mkdirSync(root);
    await Promise.all(roots.map((root) => machine.cliInBackground(['init', '--target=claude'], root)));
    expect(Object.keys(machine.settings('~/.claude.json').projects)).toHaveLength(4);
    expect(machine.settings('~/.sextant/hosts.json').setups).toHaveLength(4);
    if (process.platform !== 'win32') expect(statSync(machine.path('~/.claude.json')).mode & 0o077).toBe(0);
  });
});
