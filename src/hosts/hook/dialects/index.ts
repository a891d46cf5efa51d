import type { Dialect } from '../event.ts';
import { claude } from './claude.ts';
import { codex } from './codex.ts';
import { copilot } from './copilot.ts';
import { cursor } from './cursor.ts';
import { gemini } from './gemini.ts';
import { opencode } from './opencode.ts';

/** The first that recognises a payload reads it. Claude Code is last, since the others copy its fields. */
export const DIALECTS: readonly Dialect[] = [opencode, cursor, gemini, codex, copilot, claude];
