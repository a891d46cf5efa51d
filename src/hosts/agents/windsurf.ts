import { join } from 'node:path';
import { type Host, ONLY_BLOCKING_HOOKS, projectFile, userFile } from '../host.ts';
import type { Site } from '../site.ts';

/** Windsurf is now Devin Desktop. Its older agent, Cascade, has one list of servers for all projects. */
export function windsurf(site: Site): Host {
  const devin = site.platform === 'win32' ? site.inAppData('devin') : site.inHome('.config', 'devin');
  const cascade = site.inHome('.codeium', 'windsurf');
  return {
    name: 'windsurf',
    title: 'Windsurf',
    signs: {
      programs: ['windsurf', 'devin'],
      paths: [devin, cascade, '.devin', '.windsurf', '.windsurfrules'],
    },
    servers: [
      [projectFile('.devin/mcp_config.local.json', { project: site.root }), userFile(join(devin, 'mcp_config.json'))],
      ...(site.has(cascade) ? [[userFile(join(cascade, 'mcp_config.json'), { project: site.home })]] : []),
    ],
    alsoReads: [projectFile('.devin/mcp_config.json')],
    rules: { project: { create: 'AGENTS.md' }, user: { create: join(devin, 'AGENTS.md') } },
    hooks: ONLY_BLOCKING_HOOKS,
    steps: ['Refresh the MCP servers in Windsurf, or restart it.'],
  };
}
