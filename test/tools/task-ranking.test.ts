import { describe, expect, test } from 'vitest';
import { readTask } from '../../src/graph/ranking/task-text.ts';
import { project } from '../support/project.ts';

/** Two files that no word of a task can tell apart, so that only the signal under test does. */
const twin = (extra = '') =>
  `def export_rows(rows):\n    for row in rows:\n        if row.total:\n            yield row.total\n${extra}`;
const TWINS = { 'app/north.py': twin(), 'app/south.py': twin() };
const REPORT =
  'Exported rows lose their total\n\nWhen rows are exported, the total of the last row is gone.\nIt was there before.\nNothing is logged.\n';

const firstFile = async (made: ReturnType<typeof project>, task: string) =>
  (await made.call('context_for_task', { task })).files[0];

describe('a report is steered by', () => {
  test('nothing but the path, when all else is equal', async () => {
    expect(await firstFile(project(TWINS), REPORT)).toBe('app/north.py');
  });

  test.for([
    ['a frame', '  File "/srv/app/south.py", line 90, in export_rows', 'in the stack trace'],
    ['an IPython frame', '~/lib/app/south.py in export_rows(rows)', 'in the stack trace'],
    ['a link', 'See https://example.com/o/r/blob/main/app/south.py#L3', 'linked from the task'],
  ])('%s', async ([, line, reason]) => {
    const { files, seeds } = await project(TWINS).call('context_for_task', { task: REPORT + line });
    expect([files[0], seeds[0].id]).toEqual(['app/south.py', 'app/south.py::export_rows#Function']);
    expect(seeds[0].evidence).toContain(reason);
  });

  test('a quoted line of code', async () => {
    const made = project({
      'app/north.py': twin('    carry = step(limit, width, rest)\n'),
      'app/south.py': twin('    rest = width(step, carry, limit)\n'),
    });
    const { seeds } = await made.call('context_for_task', { task: `${REPORT}    rest = width(step, carry, limit)` });
    expect(seeds[0]).toMatchObject({
      file_path: 'app/south.py',
      evidence: expect.arrayContaining(['quoted in the task']),
    });
  });

  test('the subjects of past commits', async () => {
    const made = project(TWINS, { git: true });
    for (const [path, subject] of [
      ['app/south.py', 'Keep the total of exported rows'],
      ['app/north.py', 'Tidy whitespace'],
    ] as const) {
      made.write({ [path]: twin('\n') });
      made.commit(subject);
    }
    expect(await firstFile(made, REPORT)).toBe('app/south.py');
  });

  test('what a matching test calls, though the test itself comes later', async () => {
    const made = project({
      ...TWINS,
      'tests/test_totals.py':
        'from app.south import export_rows\n\ndef test_exported_rows_keep_the_last_total():\n    assert export_rows([])\n',
    });
    expect(await firstFile(made, REPORT)).toBe('app/south.py');
  });
});

test('a question finds code that abbreviates its words', async () => {
  const made = project({
    'a.go': 'package a\n\nfunc openFile() {}\n\nfunc openDbConn() {}\n\nfunc openWindow() {}\n',
  });
  const { seeds, _meta } = await made.call('context_for_task', { task: 'where are database connections opened' });
  expect([seeds[0].name, _meta.warnings]).toEqual(['openDbConn', undefined]);
});

test('a passive question finds the verb', async () => {
  const made = project({ 'mail.py': 'def print_receipt(): pass\n\ndef send_receipt(): pass\n' });
  const { seeds, _meta } = await made.call('context_for_task', { task: 'where is the receipt sent' });
  expect([seeds[0].name, _meta.warnings]).toEqual(['send_receipt', undefined]);
});

describe('reading a task', () => {
  test("a form's headings, tick boxes and versions are not its words", () => {
    const form = 'Totals vanish\n### Steps\n- [x] I searched the tracker\nnumpy: 1.21.0\nscipy==1.7\nlimit = 2.5';
    expect(readTask(form).allWords).toEqual(['totals', 'vanish', 'limit']);
  });

  test('line ends and a byte order mark change nothing', () => {
    const report = `${REPORT}\`\`\`\nrest = width(step, carry)\n\`\`\`\nSee #123`;
    expect(readTask(`\uFEFF${report.replaceAll('\n', '\r\n')}`)).toEqual(readTask(report));
  });
});
