import { join, sep } from 'node:path';
import { type Host, projectFile, userFile } from '../host.ts';
import type { Site } from '../site.ts';

const STRICT = { syntax: 'json' } as const;
const OWN_RULES = '.claude/rules/sextant.md';

export function claude(site: Site): Host {
  const folder = site.folder('CLAUDE_CONFIG_DIR', site.inHome('.claude'));
  const state = join(site.folder('CLAUDE_CONFIG_DIR', site.home), '.claude.json');
  // All of a repository's worktrees share the main checkout's entry and, except on Windows, its local settings.
  const localSettings = join((site.platform !== 'win32' && site.mainRoot) || '', '.claude', 'settings.local.json');
  const projectKey = site.mainRoot?.replaceAll(sep, '/') ?? '';
  return {
    name: 'claude',
    title: 'Claude Code',
    signs: { programs: ['claude'], paths: [folder, state, '.claude', 'CLAUDE.md'] },
    servers: [[projectFile(state, { ...STRICT, at: ['projects', projectKey, 'mcpServers'] }), userFile(state, STRICT)]],
    alsoReads: [projectFile('.mcp.json', STRICT)],
    entry: (launch) => ({ type: 'stdio', ...launch }),
    rules: {
      // A new CLAUDE.md would hide any AGENTS.md, now or later. A file under `rules` hides nothing.
      project: { firstOf: memoryFiles(site), allOf: [OWN_RULES], create: OWN_RULES },
      user: { create: join(folder, 'CLAUDE.md') },
    },
    hooks: {
      places: [projectFile(localSettings, STRICT), userFile(join(folder, 'settings.json'), STRICT)],
      layout: 'grouped',
      events: {
        SessionStart: '',
        SubagentStart: '',
        PreToolUse: 'Read|Grep|Bash|Write',
        PostToolUse: 'Read|Bash|mcp__sextant__.*',
      },
      // Copilot runs these hooks too, and on Windows always in PowerShell.
      handler: { type: 'command', timeout: 5, ...(site.platform === 'win32' && { shell: 'powershell' }) },
    },
    steps: ['Restart Claude Code, and allow the sextant tools when it asks.'],
    obstacles: ({ hook }) => {
      const files = [localSettings, '.claude/settings.json', join(folder, 'settings.json')];
      const decisive = files.find((file) => site.settingsIn(file).disableAllHooks !== undefined);
      if (hook === 'off' || !decisive || site.settingsIn(decisive).disableAllHooks !== true) return [];
      return [
        {
          code: 'hooks_disabled',
          message: `${site.show(site.locate(decisive) ?? decisive)} turns all hooks off.`,
          fix: 'Remove "disableAllHooks".',
        },
      ];
    },
  };
}

function memoryFiles(site: Site): string[] {
  const own = ['CLAUDE.md', '.claude/CLAUDE.md'];
  if (/(^|\s)@(\.\/)?AGENTS\.md\b/.test(site.textOf('CLAUDE.md'))) return ['AGENTS.md', ...own];
  return site.has('CLAUDE.local.md') ? own : [...own, 'AGENTS.md'];
}
