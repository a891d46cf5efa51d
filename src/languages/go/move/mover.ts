import type { Mover } from '../../../model/moving.ts';
import { loadGoParser } from '../extract/parse-file.ts';
import { moveFiles } from './move-files.ts';
import { moveSymbol } from './move-symbol.ts';
import { review } from './review.ts';

let loaded: Promise<Mover> | undefined;

export function loadMover(): Promise<Mover> {
  loaded ??= loadGoParser().then((parse) => ({
    moveSymbol: (context, move) => moveSymbol(parse, context, move),
    moveFiles: (context, moves) => moveFiles(parse, context, moves),
    review,
  }));
  return loaded;
}
