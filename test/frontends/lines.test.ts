import { once } from 'node:events';
import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { MAX_LINE_LENGTH, readLines } from '../../src/frontends/mcp/lines.ts';
import { connect, textOf } from '../support/mcp.ts';
import { project } from '../support/project.ts';

test.for([
  ['{"jsonrpc": "2.0", "id": 7, "method": "m", "params": {"id": 1, "x": "', '","id":2}}', 7],
  ['{"method":"m","params":{"id":1,"x":"', '"},"id":"a\\"b","jsonrpc":"2.0"}\r', 'a"b'],
  ['{"method":"m","params":{"x":"', '","id":2}}', null],
] as const)('a line that is too long is refused under its own id: %s', async ([start, end, id]) => {
  const long = 'x'.repeat(MAX_LINE_LENGTH / 2);
  const stream = Readable.from([`first\n${start}`, long, long, `${end}\n\nla`, 'st\n'], { objectMode: false });
  const seen: unknown[] = [];
  readLines(
    stream,
    (line) => seen.push(line),
    (answer) => seen.push(JSON.parse(answer)),
  );
  await once(stream, 'end');
  expect(seen).toMatchObject(['first', { id, error: { code: -32600 } }, 'last']);
});

test.for(['serve', 'supervised'])('%s answers a huge request with its limit, and goes on', async (command) => {
  const client = await connect(project({ 'a.js': 'export function alpha() {}' }), [command]);
  const search = (query: string) => client.callTool({ name: 'search', arguments: { query } });
  expect(textOf(await search('x'.repeat(12_000_000)))).toContain('limit_exceeded');
  await expect(search('x'.repeat(MAX_LINE_LENGTH))).rejects.toThrow('was not run');
  expect(textOf(await search('alpha'))).toContain('a.js::alpha');
});
