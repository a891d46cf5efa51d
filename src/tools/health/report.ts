// Gathers a health report. Each check adds findings to it.
import { join } from 'node:path';
import type { ServerStatus } from '../../compiler/compilers.ts';
import type { HostHealth } from '../../hosts/diagnosis/examination.ts';
import { buildInfo, packageRoot } from '../../model/assets.ts';
import { uniqueBy } from '../../model/collections.ts';
import { SextantError } from '../../model/errors.ts';
import type { Finding } from '../../model/finding.ts';
import type { Notice } from '../../model/notice.ts';
import { count } from '../../model/text.ts';
import { isParsed } from '../../store/catalog.ts';
import { isStorageFailure } from '../../store/sqlite.ts';
import { USER_CONFIG_FILE } from '../../workspace/user-config.ts';
import { type Call, NoAnswer } from '../kit/tool.ts';
import { installFindings } from './install.ts';
import {
  filesByLanguage,
  type LanguageHealth,
  languageFindings,
  languageHealth,
  skippedCodeFindings,
} from './languages.ts';
import { storeFindings } from './store.ts';

export interface Report {
  /** Empty when no project was found. */
  root: string;
  install: { version: string; node: string; path: string };
  store: string;
  /** `refreshed` counts the files that had changed since the call before. Null without a project. */
  index: { files: number; symbols: number; refreshed: number; is_fresh: boolean } | null;
  toolchain: string;
  languages: LanguageHealth[];
  hosts: HostHealth[];
  findings: Finding[];
}

/** It may fill in other parts of the report too. One that throws a SextantError or NoAnswer gives that as its finding. */
type Check = (call: Call, report: Report, isThorough: boolean) => Promise<Finding[]>;

const CHECKS: readonly [subject: string, check: Check][] = [
  ['install', installFindings],
  ['project', checkProject],
  ['store', async ({ engine }, { root }, isThorough) => storeFindings(engine.home, root, isThorough)],
  ['toolchain', checkToolchain],
  ['hosts', checkHosts],
];

const STALE_INDEX: Finding = {
  code: 'stale_index',
  severity: 'warning',
  subject: 'index',
  message: 'The index is behind the files, and is being updated.',
  fix: 'Wait, or run `sextant index`, which returns when it is done.',
};

const ORDER = ['error', 'warning', 'info', 'ok'];

/** The gravest findings come first. Only a thorough report reads every host's settings and starts their servers. */
export async function gatherReport(call: Call, isThorough: boolean): Promise<Report> {
  const report: Report = {
    root: '',
    install: { version: buildInfo().version, node: process.versions.node, path: packageRoot() },
    store: call.engine.home.path,
    index: null,
    toolchain: '',
    languages: [],
    hosts: [],
    findings: [],
  };
  for (const [subject, check] of CHECKS) {
    const findings = await check(call, report, isThorough).catch((error: unknown) => [
      findingFor(subject, isStorageFailure(error) ? call.engine.home.failure(error) : error),
    ]);
    report.findings.push(...findings);
  }
  report.findings = uniqueBy(report.findings, ({ subject, message }) => `${subject} ${message}`);
  report.findings.sort((a, b) => ORDER.indexOf(a.severity) - ORDER.indexOf(b.severity));
  return report;
}

/** Our messages name the cause, and then the fix in their last sentence. */
function findingFor(subject: string, error: unknown): Finding {
  const isForbidden = error instanceof SextantError && error.code === 'forbidden';
  if (isForbidden || !(error instanceof SextantError || error instanceof NoAnswer)) throw error;
  const [, message = error.message, fix = 'Ask again.'] = /^(.+\.) ([A-Z].+)$/s.exec(error.message) ?? [];
  return error instanceof NoAnswer
    ? { code: error.reason, severity: 'warning', subject, message, fix }
    : { code: error.code, severity: 'error', subject, message, fix };
}

function settingFinding({ code, message }: Notice): Finding {
  return { code, severity: 'warning', subject: 'settings', message, fix: 'Correct or remove it.' };
}

async function checkProject(call: Call, report: Report): Promise<Finding[]> {
  const { compilers, record, workspace } = call.project();
  report.root = record.root;
  const update = await call.refresh();
  const graph = await call.graph();
  const groups = filesByLanguage(graph);
  const findings = workspace.config().warnings.map(settingFinding);
  const servers = new Map<string, ServerStatus | undefined>();
  try {
    const roster = compilers.roster();
    findings.push(...roster.config.warnings.map(settingFinding));
    const statuses = await compilers.statuses(
      groups.map(([, files]) => files.flatMap(({ path }) => roster.serverFor(path) ?? [])[0]),
    );
    for (const [position, [language]] of groups.entries()) servers.set(language, statuses[position]);
  } catch (error) {
    findings.push(findingFor('settings', error));
  }
  report.languages = languageHealth(graph, groups, servers);
  const files = graph.index.files().filter(isParsed).length;
  const { symbols } = graph.index.totals();
  report.index = { files, symbols, refreshed: update?.changed.length ?? 0, is_fresh: update !== undefined };
  if (!update) findings.push(STALE_INDEX);
  const configFile = join(call.engine.home.path, USER_CONFIG_FILE);
  return [
    ...findings,
    ...groups.flatMap(([language, group]) => languageFindings(language, group, servers.get(language), configFile)),
    ...skippedCodeFindings(graph),
    files > 0
      ? {
          code: 'indexed',
          severity: 'ok',
          subject: 'index',
          message: `${count(files, 'file')} and ${count(symbols, 'symbol')}.`,
        }
      : {
          code: 'nothing_indexed',
          severity: 'warning',
          subject: 'index',
          message: 'No file is parsed.',
          fix: 'Check the ignore files, and "include" and "exclude" in sextant.json.',
        },
  ];
}

async function checkToolchain(call: Call, report: Report): Promise<Finding[]> {
  if (report.index === null) return [];
  // Manifest parsers are too heavy to load for every tool.
  const { summary, findings } = await (await import('./toolchain.ts')).toolchainHealth(call.project());
  report.toolchain = summary;
  return findings;
}

async function checkHosts({ connection, engine }: Call, report: Report, isThorough: boolean): Promise<Finding[]> {
  // Callers over HTTP learn nothing about the user's own settings.
  if (connection.roots) return [];
  const { diagnoseHosts } = await import('../../hosts/diagnosis/diagnose.ts');
  const { hosts, findings } = await diagnoseHosts(report.root || undefined, engine.home, isThorough);
  report.hosts = hosts;
  return findings;
}
