// Puts code into a file within the namespaces and conditions that it had.
import type { Piece } from '../../../model/edit-plan.ts';
import type { Declared } from '../../../model/moving.ts';
import { holds } from '../../moving/file-editor.ts';
import type { Unit, Wrapper } from './unit.ts';

export interface Wrapped {
  wrappers: readonly Wrapper[];
  pieces: Piece[];
}

function sharedDepth(a: readonly Wrapper[], b: readonly Wrapper[]): number {
  const differs = a.findIndex((each, index) => each.key !== b[index]?.key);
  return differs < 0 ? a.length : differs;
}

/** `depth` wrappers are open already. Neighbours share what they can. */
export function wrap(items: readonly Wrapped[], depth: number, gap: string): Piece[] {
  const pieces: Piece[] = [];
  let open = items[0]?.wrappers.slice(0, depth) ?? [];
  let isTight = true;
  const add = (isDirective: boolean, ...more: Piece[]): void => {
    pieces.push(pieces.length === 0 ? '' : isTight || isDirective ? '\n' : gap, ...more);
  };
  for (const { wrappers, pieces: code } of [...items, { wrappers: open, pieces: [] }]) {
    const shared = sharedDepth(open, wrappers);
    const [left, entered] = [open[shared], wrappers[shared]];
    // The next branch of the same `#if` continues it.
    const continues = left && entered?.opening.startsWith(`${left.opening}\n#el`) ? left : undefined;
    for (const each of open.slice(shared).reverse()) {
      if (each !== continues) add(each.closing === '#endif', each.closing);
      isTight = false;
    }
    for (const each of wrappers.slice(shared)) {
      const isNextBranch = continues !== undefined && each === entered;
      add(isNextBranch, isNextBranch ? each.opening.slice(continues.opening.length + 1) : each.opening);
      isTight = each.closing === '#endif';
    }
    if (code.length > 0) add(false, ...code);
    isTight = false;
    open = [...wrappers];
  }
  return pieces;
}

export interface Landing {
  /** The start of a line. Undefined for the end of the file. */
  offset: number | undefined;
  /** How many of the code's wrappers the file has there. */
  depth: number;
}

/** Before `firstUse` if there is one, and else at the end of the innermost block that fits. */
export function landingIn(
  target: Unit,
  items: readonly Wrapped[],
  declared: readonly Declared[],
  firstUse: number | undefined,
): Landing {
  const { lines } = target;
  const depthAmong = (around: readonly Wrapper[]): number =>
    Math.min(...items.map(({ wrappers }) => sharedDepth(around, wrappers)));
  const lineStart = (offset: number): number => {
    const start = lines.startOf(lines.lineAt(offset));
    return lines.text.slice(start, offset).trim() === '' ? start : offset;
  };
  if (firstUse !== undefined) {
    const user = declared.find((each) => holds(each, firstUse));
    const start = user ? (user.docStart ?? user.start) : lines.startOf(lines.lineAt(firstUse));
    const around = target.wrappersAt(start);
    const depth = depthAmong(around);
    return { offset: lineStart(outsideCondition(target, around[depth]?.from ?? start, around[depth])), depth };
  }
  const fitting = target.wrappers.flatMap((each) => {
    const around = target.wrappersAt(each.end - 1);
    const end = each.closing.startsWith('#ifdef')
      ? target.wrappersAt(each.end).findLast(({ key }) => key.includes('__cplusplus'))?.from
      : undefined;
    const depth = around.indexOf(each) + 1;
    const fits = each.closing !== '#endif' && depthAmong(around.slice(0, depth)) === depth && depth > 0;
    return fits ? { offset: lineStart(end ?? each.end), depth } : [];
  });
  const deepest = Math.max(0, ...fitting.map(({ depth }) => depth));
  return fitting.findLast(({ depth }) => depth === deepest) ?? { offset: target.guardEnd, depth: 0 };
}

/** An `extern "C" {` that only C++ sees starts at its `#ifdef`. */
function outsideCondition(target: Unit, offset: number, wrapper: Wrapper | undefined): number {
  return wrapper?.opening.startsWith('#ifdef __cplusplus\nextern')
    ? (target.wrappersAt(offset).at(-1)?.from ?? offset)
    : offset;
}
