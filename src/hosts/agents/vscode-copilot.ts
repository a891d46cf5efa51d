import { join } from 'node:path';
import { type Host, projectFile, userFile } from '../host.ts';
import type { Site } from '../site.ts';

const SERVERS = { at: ['servers'] };
const HOOKS = { seed: { version: 1 } };

export function vscodeCopilot(site: Site): Host {
  const copilot = site.folder('COPILOT_HOME', site.inHome('.copilot'));
  const profiles = ['Code', 'Code - Insiders'].map((name) => site.inAppData(name, 'User'));
  const profile = profiles.find((folder) => site.has(folder));
  const portable = userFile(join(copilot, 'mcp-config.json'));
  return {
    name: 'vscode-copilot',
    title: 'VS Code with Copilot',
    signs: {
      programs: ['code', 'code-insiders', 'copilot'],
      paths: [...profiles, copilot, '.vscode', '.github/copilot-instructions.md'],
    },
    servers: [
      [
        projectFile('.vscode/mcp.json', { ...SERVERS, project: site.root }),
        // `${workspaceFolder}` here would be an error in every window without a folder.
        profile ? userFile(join(profile, 'mcp.json'), SERVERS) : portable,
      ],
      // Copilot CLI runs the same hooks, but does not read VS Code's servers.
      ...(site.has(join(copilot, 'config.json')) ? [[projectFile('.github/mcp.json'), portable]] : []),
    ],
    alsoReads: [projectFile('.mcp.json'), portable],
    entry: (launch) => ({ type: 'stdio', ...launch }),
    rules: {
      // A new copilot-instructions.md would hide AGENTS.md from Zed.
      project: { allOf: ['.github/copilot-instructions.md', 'AGENTS.md', 'CLAUDE.md'], create: 'AGENTS.md' },
      user: { create: join(copilot, 'instructions', 'sextant.instructions.md'), frontMatter: 'applyTo: "**"' },
    },
    hooks: {
      places: [
        projectFile('.github/hooks/sextant.json', HOOKS),
        userFile(join(copilot, 'hooks', 'sextant.json'), HOOKS),
      ],
      countedAs: 'copilot',
      layout: 'flat',
      events: { SessionStart: '', PreToolUse: '' },
      handler: { type: 'command', timeout: 5 },
    },
    steps: ['Run "MCP: List Servers" in VS Code, start sextant and confirm that you trust it.'],
  };
}
