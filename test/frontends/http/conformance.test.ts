// The protocol's own conformance runner, which .ci/install pins. Its other scenarios need fixture tools, or features
// that a tools-only server does not declare.
import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../support/files.ts';
import { serve } from '../../support/http.ts';
import { REVISIONS } from '../../support/mcp.ts';
import { needs } from '../../support/programs.ts';
import { project } from '../../support/project.ts';
import { SHOP } from '../../tools/shop.ts';

const IN_BOTH = ['tools-list', 'dns-rebinding-protection', 'server-sse-multiple-streams'];
const SCENARIOS = {
  '2025-11-25': [...IN_BOTH, 'server-initialize', 'server-session-lifecycle', 'ping'],
  '2026-07-28': [...IN_BOTH, 'server-stateless', 'http-header-validation', 'caching'],
};
const NOT_APPLICABLE =
  /^Not testable: server does not list the diagnostic tool|^(prompts|resources)\/\S+ returned JSON-RPC error -32601/;

test.for(REVISIONS)('the general scenarios of %s pass', async (revision, context) => {
  const { CURRENT_NODE: node = process.execPath, MCP_CONFORMANCE: runner = 'MCP_CONFORMANCE' } = process.env;
  needs(context, node, [runner, '--version']);
  const { server } = await serve(project(SHOP));
  const output = scratchFolder();
  const args = ['server', '--url', `${server.url}/mcp`, '--suite', 'all', '--spec-version', revision, '-o', output];
  // It exits with 1 for the scenarios that do not apply. One run of all is quicker than a run for each.
  await new Promise((resolve) => execFile(node, [runner, ...args], { maxBuffer: 2 ** 26 }, resolve));
  for (const scenario of SCENARIOS[revision]) {
    const folder = readdirSync(output).find((name) => name.startsWith(`server-${scenario}-2`)) ?? scenario;
    const checks = JSON.parse(readFileSync(join(output, folder, 'checks.json'), 'utf8'));
    const faults = checks.filter(
      ({ status, errorMessage }) => /FAILURE|WARNING/.test(status) && !NOT_APPLICABLE.test(errorMessage),
    );
    expect(faults, scenario).toEqual([]);
    expect(checks, scenario).toContainEqual(expect.objectContaining({ status: 'SUCCESS' }));
  }
});
