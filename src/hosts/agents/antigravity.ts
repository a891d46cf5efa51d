import { type Host, ONLY_BLOCKING_HOOKS, projectFile, userFile } from '../host.ts';
import type { Site } from '../site.ts';

const OWN_RULES = '.agents/rules/sextant.md';

export function antigravity(site: Site): Host {
  const folders = ['antigravity', 'antigravity-cli', 'config'].map((name) => site.inHome('.gemini', name));
  const legacy = site.inHome('.gemini', 'antigravity', 'mcp_config.json');
  return {
    name: 'antigravity',
    title: 'Antigravity',
    signs: { programs: ['antigravity', 'agy'], paths: [...folders, '.agents/mcp_config.json'] },
    servers: [
      [
        projectFile('.agents/mcp_config.json', { project: site.root }),
        // The IDE may start a server in its own program folder, which would pass for a project. Home never does.
        userFile(site.inHome('.gemini', 'config', 'mcp_config.json'), { project: site.home }),
      ],
      // Before version 2, which leaves this mark, there was one list for all projects.
      ...(site.has(legacy) && !site.has(site.inHome('.gemini', 'config', '.migrated'))
        ? [[userFile(legacy, { project: site.home })]]
        : []),
    ],
    rules: {
      project: { allOf: ['AGENTS.md', 'GEMINI.md', OWN_RULES], create: OWN_RULES, frontMatter: 'trigger: always_on' },
      user: { create: site.inHome('.gemini', 'GEMINI.md') },
    },
    hooks: ONLY_BLOCKING_HOOKS,
    steps: [
      `Restart Antigravity.${site.root ? ' If sextant is not among its MCP servers, run this with --global.' : ''}`,
    ],
  };
}
