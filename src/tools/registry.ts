import { adr } from './adr.ts';
import { architecture } from './architecture.ts';
import { auditUnused } from './audit-unused.ts';
import { changes } from './changes.ts';
import { context } from './context.ts';
import { contextForTask } from './context-for-task.ts';
import { editSymbol } from './edit-symbol.ts';
import { health } from './health.ts';
import { index } from './index.ts';
import { investigateFailure } from './investigate-failure.ts';
import { plain } from './kit/parameters.ts';
import type { Tool } from './kit/tool.ts';
import { list } from './list.ts';
import { moveFile } from './move-file.ts';
import { moveSymbol } from './move-symbol.ts';
import { navigate } from './navigate.ts';
import { onboardModule } from './onboard-module.ts';
import { planChange } from './plan-change.ts';
import { project } from './project.ts';
import { query } from './query.ts';
import { readCode } from './read-code.ts';
import { renameSymbol } from './rename-symbol.ts';
import { schema } from './schema.ts';
import { search } from './search.ts';
import { stats } from './stats.ts';
import { symbol } from './symbol.ts';
import { trace } from './trace.ts';
import { undo } from './undo.ts';
import { whyEmpty } from './why-empty.ts';

/** In the order that hosts list them: the most useful first. */
export const TOOLS: readonly Tool[] = [
  contextForTask,
  search,
  readCode,
  navigate,
  trace,
  planChange,
  renameSymbol,
  changes,
  investigateFailure,
  project,
  architecture,
  onboardModule,
  auditUnused,
  context,
  symbol,
  moveSymbol,
  moveFile,
  editSymbol,
  undo,
  query,
  schema,
  adr,
  whyEmpty,
  index,
  list,
  health,
  stats,
];

export function findTool(name: string): Tool | undefined {
  return TOOLS.find((tool) => plain(tool.name) === plain(name));
}
