import { toolchainOf } from '../../tools/kit/surroundings.ts';
import type { Connection } from '../../tools/kit/tool.ts';
import type { Engine } from '../../tools/runtime/engine.ts';
import { locateProject } from '../../tools/runtime/locate-project.ts';

export async function detectToolchain(engine: Engine, connection: Connection): Promise<string> {
  try {
    return await toolchainOf(engine.project(locateProject(engine.home, connection, undefined)));
  } catch {
    // Whatever is wrong with the project, the first call will say so.
    return '';
  }
}

/** Some hosts show only the first 250 characters, and one repeats the whole text for every tool. */
export function instructions(toolchain: string): string {
  return [
    'Sextant answers questions about this repository in one call and is always up to date.',
    'Start a task with context_for_task. Prefer search to grep and read_code to reading whole files.',
    'Name a symbol as name, Class.method or path::name. Each answer ends in _meta, whose next_steps are ready to send.',
    toolchain && `Toolchain: ${toolchain}.`,
  ]
    .join(' ')
    .trim();
}
