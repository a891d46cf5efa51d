import * as fs from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { replaceFiles } from '../../src/hosts/files/replace.ts';
import { scratchFolder } from '../support/files.ts';

vi.mock('node:fs', async (original) => {
  const real = await original<typeof fs>();
  return { ...real, writeFileSync: vi.fn(real.writeFileSync) };
});
const real = await vi.importActual<typeof fs>('node:fs');
afterEach(() => void vi.mocked(fs.writeFileSync).mockImplementation(real.writeFileSync));

/** The second file has a hard link, and so is written in place. */
function twoFiles() {
  const folder = scratchFolder({ a: 'old', b: 'old' });
  const files = ['a', 'b'].map((name) => join(folder, name));
  fs.linkSync(files[1], join(folder, 'link'));
  const [before, after] = [Buffer.from('old'), Buffer.from('new')];
  return {
    files,
    replace: () => replaceFiles(files.map((file) => ({ file, before, after, mode: undefined }))),
    contents: () => files.map((file) => fs.readFileSync(file, 'utf8')),
  };
}

function fillDiskAt(file: string, times: number) {
  vi.mocked(fs.writeFileSync).mockImplementation((path, data, options) => {
    if (path !== file || times-- <= 0) return real.writeFileSync(path, data, options);
    real.writeFileSync(path, '');
    throw Object.assign(new Error('no space left'), { code: 'ENOSPC' });
  });
}

test('a file that a failed write cut short is restored with the others', async () => {
  const { files, replace, contents } = twoFiles();
  fillDiskAt(files[1], 1);
  await expect(replace()).rejects.toThrow('Nothing was changed');
  expect(contents()).toEqual(['old', 'old']);
});

test('a file that cannot be restored is named, and the others still are', async () => {
  const { files, replace, contents } = twoFiles();
  fillDiskAt(files[1], 2);
  await expect(replace()).rejects.toThrow(`${files[1]} could not be put back`);
  expect(contents()[0]).toBe('old');
});

test("another program's old lock file neither stops the write nor is removed", async () => {
  const { files, replace, contents } = twoFiles();
  fs.writeFileSync(`${files[0]}.lock`, '');
  fs.utimesSync(`${files[0]}.lock`, 0, 0);
  expect([await replace(), contents(), fs.existsSync(`${files[0]}.lock`)]).toEqual([true, ['new', 'new'], true]);
});
