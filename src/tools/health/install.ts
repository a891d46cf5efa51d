// Whether this copy of Sextant is whole, and has what it needs around it.
import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { LANGUAGES } from '../../languages/registry.ts';
import { assetPath, packageRoot } from '../../model/assets.ts';
import type { Finding } from '../../model/finding.ts';
import { findProgram } from '../../workspace/processes/find-program.ts';

const OLDEST_NODE = '20.19';
const BUNDLES = ['sextant.js', 'program.js', 'worker.js', 'reaper.js', 'query.js', 'hook.cjs'];
const REINSTALL = 'Install Sextant again, with its optional dependencies.';

export async function installFindings(): Promise<Finding[]> {
  const findings: Finding[] = [];
  const add = (severity: 'warning' | 'error', code: string, message: string, fix: string): void => {
    findings.push({ code, severity, subject: 'install', message, fix });
  };
  if (process.versions.node.localeCompare(OLDEST_NODE, 'en', { numeric: true }) < 0)
    add('error', 'node_too_old', `This is Node ${process.versions.node}.`, `Install Node ${OLDEST_NODE} or later.`);
  const grammars = LANGUAGES.flatMap((language) => language.grammars ?? []).map((path) => `grammars/${basename(path)}`);
  const missing = [...new Set([...BUNDLES, ...grammars])].filter((file) => !existsSync(assetPath(file)));
  if (missing.length > 0) add('error', 'install_incomplete', `${assetPath()} lacks ${missing.join(', ')}.`, REINSTALL);
  const ripgrep = await import('@vscode/ripgrep').then(({ rgPath }) => rgPath).catch(() => '');
  if (!existsSync(ripgrep)) add('error', 'ripgrep_missing', 'Ripgrep is missing, so text search fails.', REINSTALL);
  if (findProgram('git') === undefined)
    add('warning', 'git_missing', 'git is not on the PATH, so changes and history are unknown.', 'Install git.');
  if (/[\\/]_npx[\\/]/.test(packageRoot())) {
    const message = "Sextant runs from npx's cache, which npm may clear at any time.";
    add('warning', 'install_temporary', message, 'Install it with `npm install -g`, and run `sextant init` again.');
  }
  return findings;
}
