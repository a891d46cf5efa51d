import { existsSync } from 'node:fs';
import * as z from 'zod/mini';
import { count } from '../model/text.ts';
import { isParsed } from '../store/catalog.ts';
import type { Home, ProjectRecord } from '../store/home.ts';
import { removeCachesOfGoneProjects } from '../store/housekeeping.ts';
import { IndexStore } from '../store/index-store.ts';
import { isDamage } from '../store/sqlite.ts';
import { defineTool } from './kit/tool.ts';

const ProjectShape = z.object({
  name: z.string(),
  root: z.string(),
  files: z.number(),
  symbols: z.number(),
  edges: z.number(),
  updated_at: z.string(),
});

export const list = defineTool({
  name: 'list',
  description: 'List the indexed projects, whose names `project` accepts.',
  tier: 'lite',
  effect: 'reads',
  parameters: {},
  result: z.object({ projects: z.array(ProjectShape) }),
  async run(_, { engine: { home }, connection: { roots } }) {
    removeCachesOfGoneProjects(home);
    const all = home
      .projects()
      .filter(({ root }) => existsSync(root) && (roots?.includes(root) ?? true))
      .flatMap((record) => summarise(home, record) ?? []);
    return (fit) => {
      const projects = fit.take('projects', all);
      const lines = projects.map(
        ({ name, root, files, symbols }) => `${name} ${root}: ${count(files, 'file')}, ${count(symbols, 'symbol')}`,
      );
      if (all.length > 0) return { payload: { projects }, text: lines };
      return {
        payload: { projects },
        text: ['No project is indexed yet. The first call about one indexes it.'],
        emptyReason: 'no_project_indexed',
      };
    };
  },
});

/** As last indexed: listing must not start an update of every project. */
function summarise(home: Home, record: ProjectRecord): z.infer<typeof ProjectShape> | undefined {
  const store = new IndexStore(home, record);
  if (!existsSync(store.file)) return undefined;
  try {
    const index = store.snapshot();
    try {
      const { generation } = index.catalog;
      if (generation === 0) return undefined;
      const files = index.files().filter(isParsed).length;
      return {
        name: record.name,
        root: record.root,
        files,
        ...index.totals(),
        updated_at: new Date(generation).toISOString(),
      };
    } finally {
      index.close();
    }
  } catch (error) {
    if (isDamage(error)) return undefined;
    throw error;
  } finally {
    store.close();
  }
}
