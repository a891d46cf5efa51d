// What only the start of a conversation needs. It is a bundle of its own, so that no other event pays to load it.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Home } from '../../store/home.ts';
import { projectFilesOf } from '../../toolchain/project-files.ts';
import { toolchainSummary } from '../../toolchain/summary.ts';
import { NoAnswer } from '../../tools/kit/tool.ts';
import { locateProject } from '../../tools/runtime/locate-project.ts';
import { Workspace } from '../../workspace/workspace.ts';

/** On a huge or slow tree, the guide goes without the toolchain. */
const TOOLCHAIN_WAIT_MS = 1_500;

export async function describeProject(
  home: Home,
  cwd: string,
): Promise<{ root: string; toolchain: string } | undefined> {
  let root: string;
  try {
    root = locateProject(home, { cwd }, undefined);
  } catch (error) {
    if (error instanceof NoAnswer) return undefined;
    throw error;
  }
  const detected = projectFilesOf(new Workspace(root), home.recordOf(root).cache).then(toolchainSummary);
  return { root, toolchain: await Promise.race([detected.catch(() => ''), sleep(TOOLCHAIN_WAIT_MS, '')]) };
}
