import type { Language } from '../model/language.ts';
import { baseName, extensionOf } from '../model/paths.ts';
import { C_FAMILY } from './c/index.ts';
import { go } from './go/index.ts';
import { java } from './java/index.ts';
import { OUTLINE_LANGUAGES } from './outline/index.ts';
import { python } from './python/index.ts';
import { rust } from './rust/index.ts';
import { STRUCTURED_FORMATS } from './structured/index.ts';
import { TYPESCRIPT_FAMILY } from './typescript/index.ts';

export const LANGUAGES: readonly Language[] = [
  ...TYPESCRIPT_FAMILY,
  python,
  go,
  rust,
  java,
  ...C_FAMILY,
  ...OUTLINE_LANGUAGES,
  ...STRUCTURED_FORMATS,
];

function indexBy(keysOf: (language: Language) => readonly string[]): Map<string, Language> {
  return new Map(LANGUAGES.flatMap((language) => keysOf(language).map((key) => [key, language] as const)));
}

const BY_NAME = indexBy(({ name }) => [name]);
const BY_EXTENSION = indexBy(({ extensions }) => extensions);
const BY_FILE_NAME = indexBy(({ fileNames = [] }) => fileNames);
const BY_MANIFEST = indexBy(({ packageManifests = [] }) => packageManifests);
const TEST_FOLDER =
  /(^|\/)(tests?|tests?[_-](e2e|unit|integration)|(e2e|unit|integration)[_-]tests?|__tests__|specs?|e2e|testdata|__mocks__)\//i;

const TEST_SUPPORT =
  /(^|\/)(support|helpers?|fixtures?|(test)?utils?|testdata|__mocks__|__init__|conftest|setup|common)[./]/i;

export function languageNamed(name: string): Language | undefined {
  return BY_NAME.get(name);
}

export function languageOf(path: string): Language | undefined {
  return BY_FILE_NAME.get(baseName(path)) ?? BY_EXTENSION.get(extensionOf(path));
}

/** The language that a script's `#!` line names. */
export function languageOfScript(text: string): Language | undefined {
  const line = /^#!.*/.exec(text.slice(0, 200))?.[0];
  return line === undefined ? undefined : LANGUAGES.find(({ interpreters }) => interpreters?.test(line));
}

/** Whether some language's rules may read this file's text. */
export function isManifest(path: string): boolean {
  return isPackageManifest(path) || LANGUAGES.some(({ rules }) => rules?.isManifest?.(path));
}

export function isPackageManifest(path: string): boolean {
  return BY_MANIFEST.has(baseName(path));
}

/** Whether its own name marks it as a file of tests, and not as a helper or fixture beside them. */
export function hasTestName({ path, language }: { path: string; language: string | undefined }): boolean {
  return (languageNamed(language ?? '')?.testPaths?.test(path) ?? false) || !TEST_SUPPORT.test(path);
}

export function isTestPath(path: string, language: Language | undefined): boolean {
  return TEST_FOLDER.test(path) || (language?.testPaths?.test(path) ?? false);
}
