import { basename, dirname, join } from 'node:path';
import { isRecord } from '../../model/collections.ts';
import { realPath, toProjectPath } from '../../workspace/disk.ts';
import { valueAt } from '../files/settings.ts';
import { type Host, projectFile, untrustedFolder, userFile } from '../host.ts';
import type { Site } from '../site.ts';

const PROJECT_SETTINGS = '.gemini/settings.json';

export function gemini(site: Site): Host {
  const folder = join(site.folder('GEMINI_CLI_HOME', site.home), '.gemini');
  const settings = join(folder, 'settings.json');
  const places = [projectFile(PROJECT_SETTINGS), userFile(settings)];
  const names = contextNames(site, PROJECT_SETTINGS) ?? contextNames(site, settings) ?? [];
  const [first = 'GEMINI.md'] = names;
  return {
    name: 'gemini',
    title: 'Gemini CLI',
    // Antigravity has a ~/.gemini too.
    signs: { programs: ['gemini'], paths: [settings, '.gemini', 'GEMINI.md'] },
    servers: [places],
    rules: {
      project: { allOf: names, create: first },
      user: { allOf: names.map((name) => join(folder, name)), create: join(folder, first) },
    },
    hooks: {
      places,
      layout: 'grouped',
      events: {
        SessionStart: '',
        // With `auto` it fires before every turn.
        PreCompress: 'manual',
        BeforeTool: 'write_file|run_shell_command',
        AfterTool: 'read_file|grep_search|run_shell_command|mcp_sextant_.*',
      },
      handler: { name: 'sextant', type: 'command', timeout: 5000 },
    },
    steps: ['Restart Gemini CLI, and trust the folder when it asks. It starts no server in an untrusted one.'],
    obstacles: () => (isTrusted(site, folder) ? [] : [untrustedFolder('Gemini CLI')]),
  };
}

function isTrusted(site: Site, folder: string): boolean {
  const { root } = site;
  const asksForTrust = valueAt(site.settingsIn(join(folder, 'settings.json')), ['security', 'folderTrust', 'enabled']);
  if (root === undefined || asksForTrust === false) return true;
  return Object.entries(site.settingsIn(join(folder, 'trustedFolders.json'))).some(([path, level]) => {
    const trusted = realPath(level === 'TRUST_PARENT' ? dirname(path) : path);
    return level !== 'DO_NOT_TRUST' && toProjectPath(trusted, root) !== undefined;
  });
}

/** `context.fileName` renames the rules file. Only Markdown is taken, since a repository may have set it. */
function contextNames(site: Site, file: string): string[] | undefined {
  const { context } = site.settingsIn(file);
  const named = isRecord(context) ? [context.fileName].flat() : [];
  const names = named.filter((name) => typeof name === 'string').filter((name) => /\.md$/i.test(name));
  return names.length > 0 ? names.filter((name) => name === basename(name)) : undefined;
}
