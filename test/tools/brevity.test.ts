import { describe, expect, test } from 'vitest';
import { Transcript } from '../../bench/tokens/transcript.ts';
import { project } from '../support/project.ts';

const numbers = (length: number) => Array.from({ length }, (_, n) => n);

describe('context_for_task', () => {
  const files = {
    'steps.py': numbers(12)
      .map((n) => `def step${n}():\n    pass\n`)
      .join(''),
    'ledger.py': `from steps import *\n\ndef close_books(invoice):\n${numbers(100)
      .map((n) => `    step${n % 12}()\n`)
      .join('')}    return invoice.refund_overdue_balance\n`,
  };
  const task = 'an overdue invoice balance gets no refund';

  test('shows the telling part of a long seed, with true totals and a step to the rest', async () => {
    const { seeds, neighbors, totals, _meta } = await project(files).call('context_for_task', { task });
    expect(seeds[0].source).toContain('refund_overdue_balance');
    expect(seeds[0].source.split('\n').length).toBeLessThan(50);
    expect([neighbors.length, totals.neighbors]).toEqual([8, 12]);
    expect(_meta.next_steps[0]).toMatchObject({ tool: 'read_code', args: { symbol: seeds[0].id } });
  });

  test.for([{ task, max_tokens: 3000 }, { seed_id: 'close_books' }, { task: 'how does close_books work' }])(
    'shows it whole for %j',
    async (args) => {
      const { seeds } = await project(files).call('context_for_task', args);
      expect(seeds[0].source.split('\n')).toHaveLength(102);
    },
  );
});

test("context cuts an overload's long doc comment to its first paragraph, in the text alone", async () => {
  const made = project({
    'pad.ts': `export function pad(text: string): string;
/**
 * Pads to a width.
 *
 * @example
 * pad('a', 2)
 * pad('b', 3)
 */
export function pad(text: string, width = 8): string {
  /**
   * Short.
   * @see padStart
   */
  return text.padEnd(width);
}
`,
  });
  const text = await made.text('context', { id: 'pad' });
  expect(text).toContain('3\t * Pads to a width.\n… comment lines 4-7 not shown\n8\t */\n9\texport function');
  expect(text).toContain('@see padStart');
  expect((await made.call('context', { id: 'pad' })).symbol.source).toContain('@example');
});

test('investigate_failure lists a frame only if no suspect marks its line', async () => {
  const made = project({ 'app.py': 'def inner():\n    1 / 0\n\ndef outer():\n    inner()\n' });
  const error_text = `Traceback (most recent call last):
  File "app.py", line 5, in outer
  File "app.py", line 2, in inner
ZeroDivisionError: division by zero`;
  const text = await made.text('investigate_failure', { error_text, max_suspects: 1 });
  expect(text).toContain('>2\t');
  expect(text).toContain('other project frames (1):\n app.py:5 outer');
});

test('the benchmark of tokens credits a line only to the file and number that it was shown under', () => {
  const transcript = new Transcript();
  transcript.record('grep', {}, 'a.py\n3:save()\nb.py\n4:save()');
  transcript.record('read', { file: 'c.py' }, '7\tsave()');
  transcript.record('context', {}, 'd.py::save#Function 9-12 def save()');
  const shown = ['a.py', 'b.py', 'c.py', 'd.py'].map((file) =>
    numbers(13).filter((line) => transcript.shows(file, line, 'save')),
  );
  expect(shown).toEqual([[3], [4], [7], [9]]);
});
