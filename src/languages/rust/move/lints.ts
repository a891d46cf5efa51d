// Lint levels, since a warning is an error in a crate that denies it.
import type { ProjectView } from '../../../model/linking.ts';
import { lintsAt } from '../rules/cargo.ts';
import { type Attribute, outwards, type Scope } from './model.ts';

const GROUPS: Record<string, RegExp> = {
  unused: /^(?:unused_\w+|dead_code|unreachable_code)$/,
  nonstandard_style: /^non_(?:camel_case_types|snake_case|upper_case_globals)$/,
};
const ALLOWED_BY_DEFAULT = /^(?:missing_\w+|unsafe_code|unreachable_pub|unused_qualifications)$/;

function lintsIn(attributes: readonly Attribute[], level: string): string[] {
  const lists = attributes.flatMap(({ name, text }) =>
    name === 'doc'
      ? []
      : [...text.replace(/\/\/.*/g, '').matchAll(new RegExp(`\\b(?:${level})\\s*\\(([^)]*)\\)`, 'g'))],
  );
  return lists
    .flatMap(([, list = '']) => list.split(',').map((each) => each.trim()))
    .filter((each) => /^\w+$/.test(each));
}

function attributesOf(scope: Scope): Attribute[] {
  return [...(scope.declaration?.attributes ?? []), ...scope.attributes];
}

/** The compiler's own lints that are allowed in a scope. */
export function allowedIn(scope: Scope): string[] {
  return lintsIn(outwards(scope).flatMap(attributesOf), 'allow');
}

/** `deny` also for a warning where warnings are denied. */
export function levelIn(project: ProjectView, scope: Scope, lint: string): string {
  const { owner } = scope.crate;
  const levelOf = (name: string): string | undefined => {
    const isMeant = (each: string): boolean => each === name || GROUPS[each]?.test(name) === true;
    const levels = ['forbid', 'deny', 'warn', 'allow'];
    for (const each of outwards(scope)) {
      const level = levels.find((one) => lintsIn(attributesOf(each), one).some(isMeant));
      if (level) return level;
    }
    return owner && levels.find((one) => lintsAt(project, owner, [one]).some(isMeant));
  };
  const level = levelOf(lint) ?? (ALLOWED_BY_DEFAULT.test(lint) ? 'allow' : 'warn');
  return level === 'warn' ? (levelOf('warnings') ?? level) : level;
}

export function isDenied(project: ProjectView, scope: Scope, lint: string): boolean {
  return /deny|forbid/.test(levelIn(project, scope, lint));
}
