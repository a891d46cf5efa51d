import { join } from 'node:path';
import { isRecord } from '../../model/collections.ts';
import { realPath } from '../../workspace/disk.ts';
import { valueAt } from '../files/settings.ts';
import { TomlSettings } from '../files/toml-settings.ts';
import { type Host, type Place, projectFile, untrustedFolder, userFile } from '../host.ts';
import type { Site } from '../site.ts';

const SERVERS: Partial<Place> = { syntax: 'toml', at: ['mcp_servers'] };

export function codex(site: Site): Host {
  const folder = site.folder('CODEX_HOME', site.inHome('.codex'));
  const config = join(folder, 'config.toml');
  const settings = parsed(site.textOf(config));
  // Codex passes over an empty override, which would hide AGENTS.md once it had the rule.
  const rulesIn = (place: string): string[] => {
    const override = join(place, 'AGENTS.override.md');
    return [...(site.textOf(override).trim() ? [override] : []), join(place, 'AGENTS.md')];
  };
  return {
    name: 'codex',
    title: 'Codex',
    signs: { programs: ['codex'], paths: [folder, '.codex'] },
    servers: [[projectFile('.codex/config.toml', SERVERS), userFile(config, SERVERS)]],
    rules: {
      project: { firstOf: [...rulesIn(''), ...fallbackRules(settings)], create: 'AGENTS.md' },
      user: { firstOf: rulesIn(folder), create: join(folder, 'AGENTS.md') },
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
    obstacles: ({ files }) =>
      files.every((file) => site.isInProject(file)) && !isTrusted(settings, site) ? [untrustedFolder('Codex')] : [],
  };
}

function parsed(toml: string): unknown {
  try {
    return new TomlSettings(toml).get([]);
  } catch {
    return {};
  }
}

/** The names that the user has told Codex to read where there is no AGENTS.md. */
function fallbackRules(settings: unknown): string[] {
  return [valueAt(settings, ['project_doc_fallback_filenames'])].flat().filter((name) => typeof name === 'string');
}

function isTrusted(settings: unknown, { root, mainRoot }: Site): boolean {
  const projects = valueAt(settings, ['projects']);
  return Object.entries(isRecord(projects) ? projects : {}).some(
    ([folder, project]) =>
      valueAt(project, ['trust_level']) === 'trusted' && [root, mainRoot].includes(realPath(folder)),
  );
}
