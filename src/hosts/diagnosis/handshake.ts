// Starts a server as a host would, and asks it for its tools.
import { createInterface } from 'node:readline';
import { messageOf } from '../../model/errors.ts';
import { clip, quote } from '../../model/text.ts';
import { unlessAborted } from '../../model/waiting.ts';
import { type RunningProcess, startProcess } from '../../workspace/processes/start-process.ts';
import { valueAt } from '../files/settings.ts';
import type { Launch } from '../launch.ts';

/** `failure` is a phrase that follows "the server". */
export type Handshake = { name: string; version: string; tools: number } | { failure: string };

const DEADLINE_MS = 30_000;
const MAX_OUTPUT_BYTES = 4 * 2 ** 20;
const KEPT_ERROR_LENGTH = 4096;
const HELLO = { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: { name: 'sextant-doctor', version: '1' } };

/** `command` is an absolute path, and `env` the whole environment. Whatever it starts is ended. */
export async function handshake(
  { command, args, env }: Launch,
  cwd: string,
  deadlineMs = DEADLINE_MS,
): Promise<Handshake> {
  let server: RunningProcess;
  try {
    server = await startProcess(command, args, { cwd, env, stdin: 'pipe' });
  } catch (error) {
    return { failure: `cannot be started: ${messageOf(error)}` };
  }
  let [errors, printed] = ['', 0];
  server.stderr.setEncoding('utf8').on('data', (text: string) => {
    errors = (errors + text).slice(0, KEPT_ERROR_LENGTH);
  });
  server.stdout.on('data', (bytes: Buffer) => {
    printed += bytes.length;
    if (printed > MAX_OUTPUT_BYTES) server.stdout.destroy();
  });
  const deadline = AbortSignal.timeout(deadlineMs);
  try {
    const result = await unlessAborted(converse(server), deadline);
    if (result) return result;
    const { code, signal } = await unlessAborted(server.exited, deadline);
    const lines = errors.trim().split(/\r?\n/);
    const cause = lines.find((line) => /^\w*Error\b/.test(line)) ?? lines[0];
    return {
      failure: `ended with ${signal ?? `status ${code}`} before it answered${cause ? `: ${clip(cause, 200)}` : ''}`,
    };
  } catch (error) {
    return { failure: deadline.aborted ? `did not answer within ${deadlineMs / 1000} s` : messageOf(error) };
  } finally {
    await server.stop();
  }
}

/** Undefined when its output ends first. */
async function converse({ stdin, stdout }: RunningProcess): Promise<Handshake | undefined> {
  const send = (message: object): unknown => stdin?.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  let info: unknown;
  send({ id: 1, method: 'initialize', params: HELLO });
  for await (const line of createInterface({ input: stdout })) {
    if (line.trim() === '') continue;
    const message = messageIn(line);
    if (valueAt(message, ['method']) !== undefined) continue;
    const refusal = valueAt(message, ['error', 'message']);
    if (refusal !== undefined) return { failure: `refused the handshake: ${quote(String(refusal))}` };
    if (valueAt(message, ['id']) === 1) {
      info = valueAt(message, ['result', 'serverInfo']);
      send({ method: 'notifications/initialized' });
      send({ id: 2, method: 'tools/list' });
      continue;
    }
    const tools = valueAt(message, ['result', 'tools']);
    if (!Array.isArray(tools) || tools.length === 0) return { failure: 'offers no tools' };
    return { name: String(valueAt(info, ['name'])), version: String(valueAt(info, ['version'])), tools: tools.length };
  }
  return undefined;
}

function messageIn(line: string): unknown {
  try {
    const message: unknown = JSON.parse(line);
    if (valueAt(message, ['jsonrpc']) === '2.0') return message;
  } catch {
    // Reported below.
  }
  throw new Error(`printed something that is not MCP: ${quote(line)}`);
}
