// Saves V8's code for the functions that a server runs as it starts.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { COMPILED_FILE } from '../src/frontends/cli/launch.ts';
import { assetPath } from '../src/model/assets.ts';

const RUN_AND_SAVE = `
  const { writeFileSync } = await import('node:fs');
  const { program } = await import(process.env.ENTRY);
  process.on('exit', () => writeFileSync(process.env.OUTPUT, program.createCachedData()));`;

export async function compileProgram(): Promise<void> {
  const scratch = mkdtempSync(join(tmpdir(), 'sextant-build-'));
  const cwd = join(scratch, 'project');
  mkdirSync(cwd);
  writeFileSync(join(cwd, 'package.json'), '{}');
  const client = new Client({ name: 'build', version: '1' });
  try {
    const env = {
      ENTRY: pathToFileURL(assetPath('sextant.js')).href,
      OUTPUT: assetPath(COMPILED_FILE),
      SEXTANT_HOME: join(scratch, 'home'),
    };
    const args = ['--input-type=module', '--eval', RUN_AND_SAVE, 'sextant', 'serve'];
    await client.connect(new StdioClientTransport({ command: process.execPath, args, cwd, env }));
    await client.listTools();
    // Not a call that indexes. That sets V8 flags, and the code would fit only a process that has them.
    await client.callTool({ name: 'why_empty', arguments: { reason: 'stale_index' } });
  } finally {
    await client.close();
    rmSync(scratch, { recursive: true, force: true });
  }
}
