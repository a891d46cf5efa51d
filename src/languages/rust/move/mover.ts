import type { Mover } from '../../../model/moving.ts';
import { moveFiles } from './move-files.ts';
import { moveSymbol } from './move-symbol.ts';

export const mover: Mover = { movesNested: true, moveSymbol, moveFiles };
