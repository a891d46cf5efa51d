// The benchmark's clients. Each sends its next call as soon as it has checked the last answer.
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { at } from '../../src/model/collections.ts';
import { messageOf } from '../../src/model/errors.ts';
import { type Editor, PROBES, versionIn } from './editor.ts';

type Args = Record<string, unknown>;
/** Gives the JSON result as text, and throws on any error. */
export type Ask = (tool: string, args: Args) => Promise<string>;

export class Tally {
  readonly latencies: number[] = [];
  readonly errors: string[] = [];
  checked = 0;
  stale = 0;
}

export function restClient(url: string, key: string): Ask {
  return async (tool, args) => {
    const request = { method: 'POST', headers: { authorization: `Bearer ${key}` }, body: JSON.stringify(args) };
    const response = await fetch(`${url}/v1/${tool}`, request);
    const body = await response.text();
    if (!response.ok) throw new Error(`${response.status} ${body}`);
    return body;
  };
}

export async function mcpClient(url: string, key: string, isModern: boolean): Promise<Ask> {
  const versionNegotiation = isModern ? { mode: { pin: '2026-07-28' } } : undefined;
  const client = new Client({ name: 'bench', version: '1' }, { versionNegotiation });
  const requestInit = { headers: { authorization: `Bearer ${key}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL('/mcp', url), { requestInit }));
  return async (name, args) => {
    const { content, isError } = await client.callTool({ name, arguments: { ...args, format: 'json' } });
    const text = content[0]?.type === 'text' ? content[0].text : '';
    if (isError) throw new Error(text);
    return text;
  };
}

/** Each of these must show the probe's caller, through a different part of the index. */
const CHECKED: ((probe: number) => [string, Args])[] = [
  (probe) => ['read_code', { file: `probes/caller${probe}.ts`, start_line: 1 }],
  (probe) => ['trace', { id: `target${probe}`, direction: 'inbound' }],
  (probe) => ['search', { query: `caller${probe}`, kind: 'Function', path: `probes/caller${probe}.ts` }],
  (probe) => ['navigate', { action: 'references', symbol: `target${probe}` }],
  (probe) => ['search', { query: `function caller${probe}_v`, mode: 'text' }],
  (probe) => ['plan_change', { target: `target${probe}` }],
];

const UNCHECKED: [string, Args][] = [
  ['search', { query: 'error handler' }],
  ['context_for_task', { task: 'retry after a timeout, and report the error' }],
];

function isShutdown(error: unknown): boolean {
  return messageOf(error).includes('"reason":"shutdown"');
}

/** Runs until the server says that it is shutting down, or until the first error after `hasEnded`. */
export async function keepAsking(
  ask: Ask,
  seed: number,
  editor: Editor,
  tally: Tally,
  hasEnded: () => boolean,
): Promise<void> {
  for (let turn = seed; ; turn++) {
    const [kind, probe] = [turn % (CHECKED.length + UNCHECKED.length), (seed + Math.floor(turn / 3)) % PROBES];
    const checked = CHECKED[kind]?.(probe);
    const [onDisk, startedAt] = [at(editor.versions, probe), performance.now()];
    try {
      const answer = await ask(...(checked ?? at(UNCHECKED, kind - CHECKED.length)));
      tally.latencies.push(performance.now() - startedAt);
      if (checked) tally.checked++;
      if (answer.includes('"stale_index"') || (checked && versionIn(answer, probe) < onDisk)) tally.stale++;
    } catch (error) {
      if (isShutdown(error)) return;
      tally.errors.push(messageOf(error));
      if (hasEnded()) return;
    }
  }
}

/** Renames a function through the server, over and over. Gives how many renames were applied. */
export async function keepRenaming(ask: Ask, tally: Tally): Promise<number> {
  for (let done = 0; ; done++) {
    try {
      await ask('rename_symbol', { symbol: `renamed${done}`, newName: `renamed${done + 1}` });
    } catch (error) {
      if (!isShutdown(error)) tally.errors.push(messageOf(error));
      return done;
    }
  }
}
