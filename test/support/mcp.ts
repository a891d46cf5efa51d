import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { onTestFinished } from 'vitest';
import { CLI, type TestProject } from './project.ts';

export const REVISIONS = ['2025-11-25', '2026-07-28'] as const;

/** The official client, on the built server over stdio. */
export async function connect(
  target: TestProject,
  args = ['serve'],
  revision: (typeof REVISIONS)[number] = '2025-11-25',
  { entry = CLI, env = {} }: { entry?: string; env?: Record<string, string> } = {},
) {
  const versionNegotiation = revision === '2025-11-25' ? undefined : { mode: { pin: revision } };
  const client = new Client({ name: 'test', version: '1' }, { versionNegotiation });
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [entry, ...args],
      cwd: target.root,
      env: { ...target.env, ...env },
    }),
  );
  onTestFinished(() => client.close());
  return client;
}

export function textOf({ content }: { content: unknown }) {
  return (content as { text: string }[])[0].text;
}
