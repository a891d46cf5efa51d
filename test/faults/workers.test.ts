import { expect, onTestFinished, test, vi } from 'vitest';
import { ExtractionPool } from '../../src/indexer/extraction-pool.ts';

const job = (name: string) => ({ path: `${name}.ts`, language: 'typescript', text: `export const ${name} = 1;` });

test('a file that is not parsed in 120 s is skipped, and the next one is parsed', async () => {
  const pool = new ExtractionPool();
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => {
    pool.close();
    vi.useRealTimers();
  });
  const inTime = pool.extract(job('quick'));
  vi.advanceTimersByTime(119_999);
  expect(await inTime).toHaveProperty('symbols');
  const [late, next] = [pool.extract(job('slow')), pool.extract(job('next'))];
  vi.advanceTimersByTime(120_000);
  expect(await late).toEqual({ skip: { code: 'parser_failed', detail: 'it took too long' } });
  expect(await next).toHaveProperty('symbols');
});

test('a file that overflows the native parser costs only itself', async () => {
  const pool = new ExtractionPool();
  onTestFinished(() => pool.close());
  const large = (name: string, rest: string) => pool.extract({ ...job(name), text: job(name).text + rest });
  const [crashing, sound] = [large('chain', 'a:'.repeat(1_000_000)), large('padded', ' '.repeat(1_000_000))];
  expect(await crashing).toEqual({ skip: { code: 'parser_failed', detail: 'it crashed' } });
  expect(await sound).toMatchObject({ symbols: [{}, { name: 'padded' }] });
});
