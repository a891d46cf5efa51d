// Whether the commands that `project` would run are installed. Nothing is started to find out.
import { uniqueBy } from '../../model/collections.ts';
import { SextantError } from '../../model/errors.ts';
import type { Finding } from '../../model/finding.ts';
import type { Lack } from '../../toolchain/ecosystem.ts';
import { Folder, type ProjectFiles } from '../../toolchain/folder.ts';
import { planCommands } from '../../toolchain/plan.ts';
import { projectFilesOf } from '../../toolchain/project-files.ts';
import { ECOSYSTEMS } from '../../toolchain/registry.ts';
import { programLack } from '../../toolchain/run/missing.ts';
import type { Step } from '../../toolchain/step.ts';
import { toolchainSummary } from '../../toolchain/summary.ts';
import { findProgram, withPathPrefix } from '../../workspace/processes/find-program.ts';
import type { Project } from '../runtime/project.ts';

const ACTIONS = ['test', 'build', 'typecheck', 'lint', 'format'] as const;
const MOST_FINDINGS = 8;

export async function toolchainHealth({
  workspace,
  record,
}: Project): Promise<{ summary: string; findings: Finding[] }> {
  const files = await projectFilesOf(workspace, record.cache);
  const steps = ACTIONS.flatMap((action) => {
    try {
      return planCommands(files, workspace.config().commands, { action, cwd: '' }).steps;
    } catch (error) {
      if (error instanceof SextantError && error.code === 'not_found') return [];
      throw error;
    }
  });
  const lacks = steps.flatMap((step) => {
    const lack = step.lacks() ?? missingProgram(files, step);
    return lack ? [{ step, lack }] : [];
  });
  const findings = uniqueBy(lacks, ({ lack }) => lack.what).map(({ step, lack }): Finding => {
    const where = step.cwd === '' ? '' : ` in ${step.cwd}`;
    return {
      code: 'tool_missing',
      severity: 'warning',
      subject: 'toolchain',
      message: `${lack.what} is missing, so \`project ${step.task}\` cannot run${where}.`,
      fix: lack.fix
        ? `Run \`${lack.fix}\`${where}.`
        : 'Install it, or name another command under "commands" in sextant.json.',
    };
  });
  return { summary: toolchainSummary(files), findings: findings.slice(0, MOST_FINDINGS) };
}

function missingProgram(files: ProjectFiles, step: Step): Lack | undefined {
  const folder = new Folder(files).at(step.cwd);
  const names = ECOSYSTEMS.flatMap(({ programFolders = [] }) => programFolders);
  const own = folder.upwards.flatMap((each) => names.map((name) => each.absolute(name)));
  const search = { cwd: folder.absolute(), env: withPathPrefix({ ...process.env, ...step.env }, own) };
  // Later commands may be what the first one builds.
  const [program = ''] = step.before[0] ?? step.command;
  return findProgram(program, search) === undefined ? programLack(step, program) : undefined;
}
