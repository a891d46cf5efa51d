import { join } from 'node:path';
import { parse } from 'smol-toml';
import { readTextFile } from '../../workspace/disk.ts';
import { type Host, type Place, projectFile, userFile } from '../host.ts';
import type { Site } from '../site.ts';

const SERVERS: Partial<Place> = { syntax: 'toml', at: ['mcp_servers'] };
const RULES = ['AGENTS.override.md', 'AGENTS.md'];

export function codex(site: Site): Host {
  const folder = site.folder('CODEX_HOME', site.inHome('.codex'));
  const config = join(folder, 'config.toml');
  return {
    name: 'codex',
    title: 'Codex',
    signs: { programs: ['codex'], paths: [folder, '.codex'] },
    servers: [[projectFile('.codex/config.toml', SERVERS), userFile(config, SERVERS)]],
    rules: {
      project: { firstOf: [...RULES, ...fallbackRules(config)], create: 'AGENTS.md' },
      user: { firstOf: RULES.map((name) => join(folder, name)), create: join(folder, 'AGENTS.md') },
    },
    hooks: {
      places: [
        // In a linked worktree, Codex takes the main checkout's hooks.
        projectFile(join(site.mainRoot ?? '', '.codex', 'hooks.json'), { syntax: 'json' }),
        userFile(join(folder, 'hooks.json'), { syntax: 'json' }),
      ],
      layout: 'grouped',
      events: { SessionStart: '', PreToolUse: 'Bash|mcp__sextant__.*' },
      handler: { type: 'command', timeout: 5 },
      usesLoginShell: true,
      steps: ['Approve the hooks with /hooks in Codex. It skips them in silence until you do.'],
    },
    steps: [`Restart Codex${site.root ? ', and trust this folder when it asks' : ''}.`],
  };
}

/** The names that the user has told Codex to read where there is no AGENTS.md. */
function fallbackRules(config: string): string[] {
  try {
    const names = parse(readTextFile(config) ?? '').project_doc_fallback_filenames;
    return Array.isArray(names) ? names.filter((name) => typeof name === 'string') : [];
  } catch {
    return [];
  }
}
