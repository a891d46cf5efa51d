import * as z from 'zod/mini';
import { count } from '../model/text.ts';
import { type LanguageHealth, LanguageShape } from './health/languages.ts';
import { gatherReport } from './health/report.ts';
import { defineTool, type Tool } from './kit/tool.ts';

const FindingShape = z.object({
  code: z.string(),
  severity: z.enum(['ok', 'info', 'warning', 'error']),
  subject: z.string(),
  message: z.string(),
  fix: z.optional(z.string()),
});

const HealthShape = z.object({
  status: z.enum(['ok', 'warning', 'error']),
  root: z.string(),
  install: z.object({ version: z.string(), node: z.string(), path: z.string() }),
  store: z.string(),
  index: z.nullable(z.object({ files: z.number(), symbols: z.number(), refreshed: z.number(), is_fresh: z.boolean() })),
  toolchain: z.string(),
  languages: z.array(LanguageShape),
  hosts: z.array(
    z.object({
      host: z.string(),
      files: z.array(z.string()),
      hook: z.enum(['substitute', 'advise', 'off']),
      handshake: z.enum(['passed', 'failed', 'not_run']),
    }),
  ),
  findings: z.array(FindingShape),
});
export type Health = z.infer<typeof HealthShape>;

export const health = healthTool(false);

/** `doctor` runs the thorough one. */
export function healthTool(isThorough: boolean): Tool {
  return defineTool({
    name: 'health',
    description: 'Checks the install, index, languages, toolchain and hosts, and says what to fix.',
    details:
      '`status` is the severity of the gravest finding, with `info` counted as `ok`. Every finding that is not `ok` has a `fix`. No language server is started, beyond asking for its version. `hosts` has those that `init` set up, and is empty over HTTP; only [`sextant doctor`](hosts.md#doctor) looks for others and tries their commands.',
    tier: 'lite',
    effect: 'reads',
    parameters: {},
    result: HealthShape,
    async run(_, call) {
      const report = await gatherReport(call, isThorough);
      const gravest = report.findings[0]?.severity;
      const status: Health['status'] = gravest === 'error' || gravest === 'warning' ? gravest : 'ok';
      return (fit) => {
        const languages = fit.take('languages', report.languages);
        const hosts = fit.take('hosts', report.hosts);
        const findings = fit.take('findings', report.findings);
        const payload = { status, ...report, languages, hosts, findings };
        return {
          payload,
          text: [
            `${report.root || 'No project'}: ${status}`,
            ...overviewOf(payload).map(([label, text]) => `${label}: ${text}`),
            ...findings.map(
              ({ severity, subject, message, fix }) =>
                `${severity}, ${subject}: ${message}${fix ? ` Fix: ${fix}` : ''}`,
            ),
          ],
        };
      };
    },
  });
}

export function overviewOf({ install, store, index, toolchain, languages, hosts }: Health): [string, string][] {
  const update = index?.refreshed ? `, after reading ${count(index.refreshed, 'changed file')}` : '';
  const freshness = index?.is_fresh ? `fresh${update}` : 'behind';
  const rows: [string, string][] = [
    ['install', `Sextant ${install.version} on Node ${install.node}, at ${install.path}`],
    ['store', store],
    ['index', index ? freshness : ''],
    ['toolchain', toolchain],
    ...languages.map((each): [string, string] => [each.language, languageLine(each)]),
    ...hosts.map(({ host, hook }): [string, string] => [host, `registered, hook: ${hook}`]),
  ];
  return rows.filter(([, text]) => text !== '');
}

function languageLine({
  files,
  depth,
  references,
  proven_pct,
  parse_errors,
  language_server: server,
}: LanguageHealth): string {
  const parts = [
    count(files, 'file'),
    depth,
    proven_pct !== null && `${proven_pct}% of ${count(references, 'reference')} proven`,
    parse_errors > 0 && `${parse_errors} with parse errors`,
    server && `language server ${server.name} ${server.status}`,
  ];
  return parts.filter(Boolean).join(', ');
}
