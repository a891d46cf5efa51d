// What a language supplies so that its code can be moved. It only fills a plan, which the edit engine then checks.
import type { Status } from './binding.ts';
import type { EditPlan } from './edit-plan.ts';
import type { Kind, Role } from './facts.ts';
import type { ProjectView } from './linking.ts';

export interface Stretch {
  start: number;
  end: number;
}

/** A symbol as it is before the move. Each has one object, so they compare by identity. */
export interface Declared extends Stretch {
  key: number;
  id: string;
  name: string;
  qualifiedName: string;
  kind: Kind;
  flags: number;
  signature: string;
  path: string;
  nameStart: number;
  docStart: number | undefined;
  /** Undefined at the top level of a file. */
  parent: Declared | undefined;
}

/** A reference as it is before the move. A relation, such as an override, stands at the name of its symbol. */
export interface Site {
  path: string;
  start: number;
  name: string;
  role: Role;
  status: Status;
  target: Declared | undefined;
}

/** What the linker knows. */
export interface Links {
  declared(key: number): Declared;
  /** Without the file's own Module. */
  declaredIn(path: string): Declared[];
  declaredAs(name: string): Declared[];
  sitesIn(path: string): Site[];
  usesOf(symbol: Declared): Site[];
  /** The sites of this name that were neither bound nor ruled out. */
  unproven(name: string): Site[];
}

export interface MoveContext {
  plan: EditPlan;
  before: ProjectView;
  /** The paths as the move leaves them. A moved file has its old text, and a new one has none. */
  after: ProjectView;
  /** The parsed files in the mover's languages, as they are now. */
  files: readonly string[];
  /** Every file of the project, as it is now. */
  paths: readonly string[];
  /** Also for a file that has no language, such as a Makefile. The plan cannot edit those. */
  textOf(path: string): string;
  links: Links;
  /** The id of the symbol that the name at this place is bound to. */
  targetAt(path: string, offset: number): string | undefined;
  /** Adds a sentence to the summary, about something that the move did besides moving. */
  note(sentence: string): void;
  /** Names work that is left, which makes the result `partial`. */
  leave(step: string): void;
  /** Gives up a dotted name or an import path. What still spells it is listed, and is left to do unless it is prose. */
  retire(spelling: string, successor: string): void;
}

/** A top-level symbol on its way to another file. */
export interface SymbolMove {
  symbol: Declared;
  name: string;
  nameStart: number;
  from: string;
  to: string;
  /** The plan already creates `to`, empty. */
  isNewFile: boolean;
  /** For declarations in `from`: their text with its comments, and what to cut so that the neighbours stay spaced. */
  extentOf(declarations: Stretch): { text: Stretch; cut: Stretch };
}

/** What happens while a module loads. */
export interface Loading {
  /** The project files that it loads. */
  loads: string[];
  /** What it reads meanwhile, and so what must be ready by then. */
  needs: { name: string; from: string }[];
  /** The specifiers that it imports for their effects alone, such as a polyfill's or a stylesheet's. */
  effects?: string[];
}

/** Where a symbol goes. With `isWholeFile`, its file is moved there. */
export interface Route {
  to: string;
  isWholeFile: boolean;
}

export interface Mover {
  /** Set if it moves symbols that are not at the top level of their file, or refuses them itself. */
  movesNested?: boolean;
  /** For a language in which a symbol's name decides its file. `to` is as it was typed, as a project path. */
  routeOf?(context: MoveContext, symbol: Declared, to: string): Route;
  moveSymbol(context: MoveContext, move: SymbolMove): void;
  /** Updates what leads into and out of the files, by old path and new. They may be of any language, and the plan already moves them. */
  moveFiles(context: MoveContext, moves: ReadonlyMap<string, string>): void;
  /** Throws the refusal if the filled plan breaks a rule of the language. `after` has the edited texts. */
  review?(context: MoveContext, after: ProjectView): void;
  /** For a language in which an import cycle can fail at run time. */
  loadingOf?(path: string, project: ProjectView): Loading;
}

export interface MoverEntry {
  /** Code can move between files of any of these. */
  languages: readonly string[];
  /** Whether its files import stylesheets, data and the like by path. */
  importsAssets?: boolean;
  /** Set when a move may leave errors behind, which are then reported and not refused. It is always `partial`. */
  leavesErrors?: boolean;
  load(): Promise<Mover>;
}
