// Reading manifests, whose content can be anything.
import { parse } from 'jsonc-parser';
import { isRecord } from '../../../model/collections.ts';
import type { ProjectView } from '../../../model/linking.ts';

export type JsonObject = Readonly<Record<string, unknown>>;

export function objectIn(value: unknown): JsonObject {
  return isRecord(value) ? value : {};
}

/** A string, or the strings of a list. */
export function stringsIn(value: unknown): string[] {
  return [value].flat().filter((item) => typeof item === 'string');
}

/** Comments and trailing commas are allowed, and a broken file gives what can be read of it. */
export function readJson(project: ProjectView, path: string): JsonObject | undefined {
  const text = project.readText(path);
  if (text === undefined) return undefined;
  try {
    return objectIn(parse(text, [], { allowTrailingComma: true }));
  } catch {
    return {};
  }
}
