import type { Mover } from '../../../model/moving.ts';
import { loadParser } from '../../tree-sitter/parse.ts';
import { python } from '../index.ts';
import { checkLoadOrder } from './load-order.ts';
import { moveFiles } from './move-files.ts';
import { moveSymbol } from './move-symbol.ts';

let loaded: Promise<Mover> | undefined;

export function loadMover(): Promise<Mover> {
  loaded ??= loadParser(python.grammars?.[0] ?? '', { leaves: ['import_prefix', 'string_content'] }).then((parse) => ({
    moveSymbol: (context, move) => moveSymbol(parse, context, move),
    moveFiles: (context, moves) => moveFiles(parse, context, moves),
    review: (context, after) => checkLoadOrder(parse, context, after),
  }));
  return loaded;
}
