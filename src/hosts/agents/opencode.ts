import { join } from 'node:path';
import { type Host, projectFile, userFile } from '../host.ts';
import type { Site } from '../site.ts';
import { opencodePlugin } from './opencode-plugin.ts';

/** opencode adds the schema to a file that lacks it, which would keep `--remove` from deleting ours. */
const SERVERS = { at: ['mcp'], seed: { $schema: 'https://opencode.ai/config.json' } };

export function opencode(site: Site): Host {
  const folder = site.inXdgConfig('opencode');
  const spelt = (file: string): string => (site.has(`${file}c`) ? `${file}c` : file);
  const userRules = join(folder, 'AGENTS.md');
  return {
    name: 'opencode',
    title: 'opencode',
    signs: { programs: ['opencode'], paths: [folder, '.opencode', 'opencode.json', 'opencode.jsonc'] },
    servers: [
      [
        projectFile(spelt('opencode.json'), SERVERS),
        projectFile(spelt('.opencode/opencode.json'), SERVERS),
        userFile(spelt(join(folder, 'opencode.json')), SERVERS),
      ],
    ],
    entry: ({ command, args, env }) => ({ type: 'local', command: [command, ...args], environment: env }),
    rules: {
      project: { firstOf: ['AGENTS.md', 'CLAUDE.md'], create: 'AGENTS.md' },
      user: { firstOf: [userRules, site.inHome('.claude', 'CLAUDE.md')], create: userRules },
    },
    hooks: {
      places: [projectFile('.opencode/plugins/sextant.js'), userFile(join(folder, 'plugins', 'sextant.js'))],
      plugin: opencodePlugin,
    },
    steps: ['Restart opencode.'],
  };
}
