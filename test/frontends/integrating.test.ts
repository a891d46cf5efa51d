// Runs the host loop exactly as the guide prints it.
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { scratchFolder } from '../support/files.ts';
import { KEY, serve } from '../support/http.ts';
import { project } from '../support/project.ts';
import { SHOP } from '../tools/shop.ts';

const [, LOOP] = /```js\n(.+?)```/s.exec(readFileSync('docs/integrating.md', 'utf8')) ?? [];

test("the guide's loop recovers from empty results, and stops when emptiness is the answer", async () => {
  const { server } = await serve(project(SHOP), { key: KEY });
  const script = join(scratchFolder({ 'loop.mjs': LOOP }), 'loop.mjs');
  const run = async (tool: string, args: object) => {
    const env = { ...process.env, SEXTANT_HTTP_KEY: KEY };
    const { stdout } = await promisify(execFile)(process.execPath, [script, server.url, tool, JSON.stringify(args)], {
      env,
    });
    return stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
  };
  const taxRate = { empty_reason: null, result: { symbol: { id: 'src/tax.ts::taxRate#Function' } } };
  expect(await run('search', { query: 'taxRate', kind: 'Class' })).toMatchObject([
    { tool: 'search', empty_reason: 'query_too_narrow' },
    { tool: 'search', empty_reason: null },
    { tool: 'read_code', ...taxRate },
  ]);
  expect(await run('read_code', { symbol: 'taxRat' })).toMatchObject([
    { empty_reason: 'target_not_resolved' },
    taxRate,
  ]);
  expect(await run('trace', { id: 'quote', direction: 'inbound' })).toMatchObject([{ empty_reason: 'no_references' }]);
  await expect(run('undo', {})).rejects.toThrow('forbidden: This server is read-only');
});
