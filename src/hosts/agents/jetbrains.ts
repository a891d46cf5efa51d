import { type Host, ONLY_BLOCKING_HOOKS, projectFile, userFile } from '../host.ts';
import type { Site } from '../site.ts';

export function jetbrains(site: Site): Host {
  return {
    name: 'jetbrains',
    title: 'JetBrains Junie',
    signs: { programs: ['junie'], paths: [site.inHome('.junie'), '.junie', '.idea'] },
    servers: [
      [projectFile('.junie/mcp/mcp.json', { project: site.root }), userFile(site.inHome('.junie', 'mcp', 'mcp.json'))],
    ],
    rules: {
      project: { firstOf: ['.junie/AGENTS.md', 'AGENTS.md', '.junie/guidelines.md'], create: 'AGENTS.md' },
      user: { create: site.inHome('.junie', 'AGENTS.md') },
    },
    hooks: ONLY_BLOCKING_HOOKS,
    steps: ['Restart Junie. For AI Assistant, paste the same entry into its Model Context Protocol settings.'],
  };
}
