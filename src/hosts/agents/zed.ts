import { join } from 'node:path';
import { type Host, projectFile, userFile } from '../host.ts';
import type { Site } from '../site.ts';

const SERVERS = { at: ['context_servers'] };

export function zed(site: Site): Host {
  const folder = settingsFolder(site);
  return {
    name: 'zed',
    title: 'Zed',
    signs: { programs: ['zed', 'zeditor'], paths: [folder, '.zed'] },
    servers: [
      [
        projectFile('.zed/settings.json', { ...SERVERS, project: site.root }),
        userFile(join(folder, 'settings.json'), SERVERS),
      ],
    ],
    rules: {
      project: {
        firstOf: [
          '.rules',
          '.cursorrules',
          '.windsurfrules',
          '.clinerules',
          '.github/copilot-instructions.md',
          'AGENT.md',
          'AGENTS.md',
          'CLAUDE.md',
          'GEMINI.md',
        ],
        create: 'AGENTS.md',
      },
      user: { create: join(folder, 'AGENTS.md') },
    },
    hooks: 'it has no hooks',
    steps: ['Trust the project in Zed. It starts no server of a project in restricted mode.'],
  };
}

function settingsFolder(site: Site): string {
  if (site.platform === 'win32') return site.inAppData('Zed');
  return site.platform === 'darwin' ? site.inHome('.config', 'zed') : site.inXdgConfig('zed');
}
