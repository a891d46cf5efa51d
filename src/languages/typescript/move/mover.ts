import type { Mover } from '../../../model/moving.ts';
import { isSourcePath } from '../resolve/files.ts';
import { moduleAt } from './module.ts';
import { moveFiles } from './move-files.ts';
import { moveSymbol } from './move-symbol.ts';

export const mover: Mover = {
  moveSymbol,
  moveFiles,
  loadingOf: (path, project) => (isSourcePath(path) ? moduleAt(project, path).loading() : { loads: [], needs: [] }),
};
