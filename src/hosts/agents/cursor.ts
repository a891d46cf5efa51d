import { type Host, projectFile, userFile } from '../host.ts';
import type { Site } from '../site.ts';

const HOOKS = { seed: { version: 1 } };

export function cursor(site: Site): Host {
  const folder = site.inHome('.cursor');
  return {
    name: 'cursor',
    title: 'Cursor',
    signs: { programs: ['cursor', 'cursor-agent'], paths: [folder, '.cursor', '.cursorrules'] },
    servers: [
      [
        projectFile('.cursor/mcp.json', { project: site.root }),
        userFile(site.inHome('.cursor', 'mcp.json'), { project: '${workspaceFolder}' }),
      ],
    ],
    entry: (launch) => ({ type: 'stdio', ...launch }),
    rules: {
      project: {
        create: '.cursor/rules/sextant.mdc',
        frontMatter: 'description: When to use the Sextant tools\nalwaysApply: true',
      },
      user: 'it keeps user rules in its settings, not in a file',
    },
    hooks: {
      places: [projectFile('.cursor/hooks.json', HOOKS), userFile(site.inHome('.cursor', 'hooks.json'), HOOKS)],
      layout: 'flat',
      events: { sessionStart: '', preCompact: '', postToolUse: '' },
      handler: { timeout: 5 },
    },
    steps: ["Switch sextant on in Cursor's MCP settings if it is listed as disabled."],
  };
}
