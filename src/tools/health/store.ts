// Whether the store can be written, and what users keep in it can be read.
import { accessSync, constants, statfsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Finding } from '../../model/finding.ts';
import type { Home } from '../../store/home.ts';
import { isDatabaseSound } from '../../store/integrity.ts';
import { realPath, statsOf, toProjectPath } from '../../workspace/disk.ts';

const LOW_SPACE_BYTES = 200 * 2 ** 20;

export function storeFindings(home: Home, root: string, isThorough: boolean): Finding[] {
  const finding = (severity: 'warning' | 'error', code: string, message: string, fix: string): Finding => ({
    code,
    severity,
    subject: 'store',
    message,
    fix,
  });
  const folder = nearestExisting(home.path);
  if (!isWritableFolder(folder))
    return [
      finding(
        'error',
        'store_unwritable',
        `${home.path} cannot be written.`,
        'Correct its permissions, or set SEXTANT_HOME to a writable folder.',
      ),
    ];
  const findings: Finding[] = [];
  const { bavail, bsize } = statfsSync(folder);
  if (bavail * bsize < LOW_SPACE_BYTES) {
    const message = `Only ${Math.floor((bavail * bsize) / 2 ** 20)} MiB are free at ${home.path}.`;
    findings.push(
      finding('warning', 'store_low_space', message, `Free some space. ${join(home.path, 'cache')} is safe to delete.`),
    );
  }
  if (root !== '' && toProjectPath(root, realPath(home.path)) !== undefined) {
    const message = `${home.path} is inside the project, where it could be committed.`;
    findings.push(finding('warning', 'store_in_project', message, 'Set SEXTANT_HOME to a folder outside it.'));
  }
  const usage = join(home.path, 'usage.db');
  if (isThorough && !isDatabaseSound(usage))
    findings.push(
      finding(
        'warning',
        'usage_damaged',
        `${usage} is damaged, so calls are not counted.`,
        'Move it away, and counting starts afresh.',
      ),
    );
  return findings;
}

function nearestExisting(path: string): string {
  return statsOf(path) || dirname(path) === path ? path : nearestExisting(dirname(path));
}

function isWritableFolder(folder: string): boolean {
  try {
    accessSync(folder, constants.W_OK);
    return statsOf(folder)?.isDirectory() === true;
  } catch {
    return false;
  }
}
