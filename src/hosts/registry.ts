import { antigravity } from './agents/antigravity.ts';
import { claude } from './agents/claude.ts';
import { codex } from './agents/codex.ts';
import { cursor } from './agents/cursor.ts';
import { gemini } from './agents/gemini.ts';
import { jetbrains } from './agents/jetbrains.ts';
import { opencode } from './agents/opencode.ts';
import { vscodeCopilot } from './agents/vscode-copilot.ts';
import { windsurf } from './agents/windsurf.ts';
import { zed } from './agents/zed.ts';
import type { Host, HostDefinition } from './host.ts';
import type { Site } from './site.ts';

/** Zed is last because it reads whichever rules file the others leave it. */
const HOSTS: readonly HostDefinition[] = [
  claude,
  codex,
  cursor,
  gemini,
  opencode,
  vscodeCopilot,
  jetbrains,
  antigravity,
  windsurf,
  zed,
];

export function hostsAt(site: Site): Host[] {
  return HOSTS.map((define) => define(site));
}
