// Says where a move takes a name away from an example in a docstring.
import { wholeWord } from '../../../model/text.ts';
import { globalsOfExamples } from '../examples.ts';
import type { Passage } from './dependencies.ts';
import { moduleName } from './specifiers.ts';

/** `moved` is the text that moves, and `left` the text that stays. */
export function reportDoctests(passage: Passage, moved: string, left: string): void {
  const { context, name, source, target, importers, isImportedBack, moves } = passage;
  const isBrought = (each: string): boolean =>
    target.module.bindings.has(each) || source.module.globalUses.some((use) => use.name === each && moves(use.start));
  const lost = [...globalsOfExamples(moved)].filter(
    (each) => each !== name && source.module.bindings.has(each) && !isBrought(each),
  );
  if (lost.length > 0) context.leave(`Import ${lost.join(', ')} in the doctests of ${name}, now in ${target.path}.`);
  if (isImportedBack) return;
  if (globalsOfExamples(left).has(name)) context.leave(`Import ${name} in the doctests of ${source.path} that use it.`);
  const spellsOldHome = (line: string): boolean =>
    line.includes('>>> ') && [moduleName(source.path), name].every((word) => wholeWord(word).test(line));
  for (const { path, text } of [source.module, ...importers])
    if (text.split('\n').some(spellsOldHome))
      context.leave(`A doctest from ${path} takes ${name} from ${source.path}. Take it from ${target.path}.`);
}
