import type { Mover } from '../../../model/moving.ts';
import { loadParser } from '../../tree-sitter/parse.ts';
import { GRAMMAR } from '../vocabulary.ts';
import { moveFiles } from './move-files.ts';
import { moveSymbol, routeOf } from './move-symbol.ts';

let loaded: Promise<Mover> | undefined;

export function loadMover(): Promise<Mover> {
  loaded ??= loadParser(GRAMMAR, { leaves: ['string_literal'] }).then((parse) => ({
    movesNested: true,
    routeOf,
    moveSymbol: (context, move) => moveSymbol(parse, context, move),
    moveFiles: (context, moves) => moveFiles(parse, context, moves),
  }));
  return loaded;
}
