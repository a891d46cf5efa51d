// Opening all indexed projects at once, for `project: "*"`.
import { existsSync } from 'node:fs';
import type { Graph } from '../../graph/graph.ts';
import { groupBy } from '../../model/collections.ts';
import { SextantError } from '../../model/errors.ts';
import { notice } from '../../model/notice.ts';
import { RunningCall } from '../runtime/running-call.ts';
import { type Call, NoAnswer } from './tool.ts';

export const EVERY_PROJECT = '*';

export interface OpenProject {
  /** What `project` accepts for it: its name, or its root when two share a name. */
  name: string;
  graph: Graph;
}

/** Each is brought up to date first. One that cannot be, or not in time, is left out with a warning. */
export async function withEveryProject<T>(call: Call, use: (projects: OpenProject[]) => Promise<T>): Promise<T> {
  const { engine, connection, signal } = call;
  const records = connection.roots?.map((root) => engine.home.recordOf(root)) ?? engine.home.projects();
  const present = records.filter(({ root }) => existsSync(root));
  if (present.length === 0)
    throw new NoAnswer('no_project_indexed', 'No project is indexed yet. The first call about one indexes it.');
  const namesakes = groupBy(present, ({ name }) => name);
  const deadline = performance.now() + connection.patienceMs;
  const calls: RunningCall[] = [];
  const projects: OpenProject[] = [];
  try {
    for (const record of present) {
      const name = namesakes.get(record.name)?.length === 1 ? record.name : record.root;
      const patienceMs = Math.max(0, deadline - performance.now());
      const onProgress = (message: string): void => call.progress(`${name}: ${message}`);
      const inner = new RunningCall(engine, { ...connection, patienceMs }, READER, { signal, onProgress });
      calls.push(inner);
      try {
        inner.project(record.root);
        projects.push({ name, graph: await inner.graph() });
        for (const warning of inner.warnings) call.warn({ ...warning, message: `${name}: ${warning.message}` });
      } catch (error) {
        if (signal.aborted || !(error instanceof SextantError || error instanceof NoAnswer)) throw error;
        call.warn(notice('project_skipped', `${name} was left out. ${error.message}`, { project: name }));
      }
    }
    if (projects.length === 0) throw new NoAnswer('stale_index', 'No project could be read. The warnings say why.');
    return await use(projects);
  } finally {
    for (const inner of calls) inner.release();
  }
}

const READER = { name: 'search', effect: 'reads' } as const;
