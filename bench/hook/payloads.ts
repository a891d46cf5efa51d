// Claude Code's payloads. Each is from a new conversation, so the hook has its whole work to do.
import { randomUUID } from 'node:crypto';
import type { Payload } from '../../src/hosts/hook/event.ts';

export function shellPayload(cwd: string, command: string): Payload {
  return { session_id: randomUUID(), cwd, hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input: { command } };
}

export function readPayload(cwd: string, filePath: string, content: string): Payload {
  return {
    session_id: randomUUID(),
    cwd,
    hook_event_name: 'PostToolUse',
    tool_name: 'Read',
    tool_input: { file_path: filePath },
    tool_response: { type: 'text', file: { filePath, content } },
  };
}

/** What the model would get from the reply. */
export function textIn(reply: object | undefined): string | undefined {
  type Output = { additionalContext?: string; updatedToolOutput?: { file: { content: string } } };
  const output = (reply as { hookSpecificOutput: Output } | undefined)?.hookSpecificOutput;
  return output?.additionalContext ?? output?.updatedToolOutput?.file.content;
}
