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

test('context_for_task shows no line twice when one seed holds another', async () => {
  const made = project({
    'till.py': `class RefundDesk:
    """Overdue invoices are refunded at this desk."""

    def refund_overdue(self, invoice):
        balance = invoice.overdue_balance
        return balance
`,
  });
  const { seeds } = await made.call('context_for_task', { task: 'overdue invoices refunded at the desk' });
  expect(seeds.map(({ name }) => name)).toEqual(expect.arrayContaining(['RefundDesk', 'refund_overdue']));
  expect(seeds.filter(({ source }) => source.includes('overdue_balance'))).toHaveLength(1);
});

test('navigate shows the lines around neighbouring uses once', async () => {
  const made = project({ 'a.py': 'def ping():\n    pass\n\ndef run():\n    ping()\n    ping()\n    return 1\n' });
  const text = await made.text('navigate', { action: 'references', symbol: 'ping', context_lines: 1 });
  expect(text).toContain(
    'a.py:5 run (also on 6)\n4\tdef run():\n5\t    ping()\n6\t    ping()\n7\t    return 1\nbackend',
  );
});

test('onboard_module gives a sample of the uses in order, unless it is given a budget', async () => {
  const users = numbers(40).map((n) => `def use${n}():\n    ${n % 2 ? 'ping' : 'pong'}()\n`);
  const made = project({
    'lib/core.py': 'def ping():\n    pass\ndef pong():\n    pass\n',
    'app.py': `from lib.core import *\n${users.join('')}`,
  });
  const text = await made.text('onboard_module', { directory: 'lib' });
  const lines = [...text.matchAll(/^ (\d+) use/gm)].map(([, line]) => Number(line));
  expect(text).toContain('inbound (30 of 40)');
  expect(lines).toEqual(lines.toSorted((a, b) => a - b));
  expect((await made.call('onboard_module', { directory: 'lib', max_tokens: 3000 })).inbound).toHaveLength(40);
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
