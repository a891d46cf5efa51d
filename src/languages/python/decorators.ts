// Which decorators put a definition where code finds it without naming it.
import { FRAMEWORK_DECORATOR } from './entry-points.ts';

/** These give back an object that code must still name, or are found by name. */
const REGISTERS_NOTHING = /^@(?:(?:click|asyncclick)\.|(?:\w+\.)?fixture\b)/;

/** For a decorator from outside the project, with its `@`. */
export function registersByItself(decorator: string): boolean {
  return FRAMEWORK_DECORATOR.test(decorator) && !REGISTERS_NOTHING.test(decorator);
}

/** Whether the decorator, or a function within it, puts its only argument in a container. */
export function storesArgument(source: string): boolean {
  return [...source.matchAll(/\bdef\s+\w+\(\s*(?:(?:self|cls)\s*,\s*)?(\w+)/g)].some(([, parameter]) =>
    new RegExp(
      `\\]\\s*=\\s*${parameter}\\s*$|\\.(?:append|add|insert|setdefault|register)\\((?:.*[\\s,(])?${parameter}\\s*[,)]`,
      'm',
    ).test(source),
  );
}
