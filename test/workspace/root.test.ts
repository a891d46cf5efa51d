import { chmodSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { findRoot } from '../../src/workspace/root.ts';
import { scratchFolder, writeFiles } from '../support/files.ts';

test("a sandbox's empty .git does not make the temporary folder a project", () => {
  const outer = scratchFolder({ 'shop/package.json': '{}' });
  const shop = join(outer, 'shop');
  const rootOfShop = () => findRoot(shop, (_, names) => names.includes('package.json'));
  mkdirSync(join(outer, '.git'));
  expect(rootOfShop()).toBe(outer);

  onTestFinished(() => void vi.unstubAllEnvs());
  for (const name of ['TMPDIR', 'TEMP']) vi.stubEnv(name, outer);
  expect(rootOfShop()).toBe(shop);
  vi.unstubAllEnvs();
  chmodSync(outer, 0o1777);
  expect(rootOfShop()).toBe(process.platform === 'win32' ? outer : shop);

  writeFiles(outer, { '.git/HEAD': 'ref: refs/heads/main\n' });
  expect(rootOfShop()).toBe(outer);
});
