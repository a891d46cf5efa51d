// The optional `sextant.json` at a project's root.
import ignore from 'ignore';
import { isRecord } from '../model/collections.ts';
import { DEFAULT_LIMITS, MAX_FILE_BYTES_CEILING, type ProjectLimits } from '../model/limits.ts';
import { type Notice, notice } from '../model/notice.ts';
import { didYouMean, quote } from '../model/text.ts';
import { HOOK_KEYS, hookSettingsIn } from './hook-settings.ts';
import { badSetting, CONFIG_FILE, readSettings } from './jsonc-file.ts';

export { CONFIG_FILE };

export interface ProjectConfig {
  /** Whether `include` and `exclude` let a path through. */
  selects(path: string): boolean;
  limits: ProjectLimits;
  /** Checked by the toolchain layer, which alone knows its shape. */
  commands: unknown;
  warnings: Notice[];
}

const KEYS = ['include', 'exclude', 'limits', 'commands', 'hook', '$schema'];
const CEILINGS: ProjectLimits = { max_file_bytes: MAX_FILE_BYTES_CEILING, max_files: 5_000_000 };

export function readProjectConfig(file: string): ProjectConfig {
  const settings = readSettings(file);
  const { limits = {} } = settings;
  if (!isRecord(limits)) throw badSetting(file, '"limits" must be an object');
  const include = matcher(file, settings, 'include');
  const exclude = matcher(file, settings, 'exclude');
  return {
    selects: (path) => (include?.(path) ?? true) && !exclude?.(path),
    limits: { max_file_bytes: limit(file, limits, 'max_file_bytes'), max_files: limit(file, limits, 'max_files') },
    commands: settings.commands,
    warnings: [
      ...unknownKeys(settings, KEYS),
      ...unknownKeys(limits, Object.keys(DEFAULT_LIMITS)),
      ...unknownKeys(hookSettingsIn(file, settings), HOOK_KEYS),
    ],
  };
}

/** Patterns are written as in `.gitignore`. An accent matches however it is composed, as macOS may change that. */
export function patternMatcher(patterns: readonly string[]): (path: string) => boolean {
  const rules = ignore({ ignorecase: false, allowRelativePaths: true }).add(
    patterns.map((each) => each.normalize().replace(/^(!?)\.\//, '$1/')),
  );
  return (path) => rules.ignores(path.normalize());
}

function matcher(
  file: string,
  settings: Record<string, unknown>,
  key: string,
): ((path: string) => boolean) | undefined {
  const patterns: unknown[] = [settings[key] ?? []].flat();
  if (!patterns.every((each) => typeof each === 'string'))
    throw badSetting(file, `"${key}" must be a list of patterns, such as ["src/**"]`);
  return patterns.length > 0 ? patternMatcher(patterns) : undefined;
}

function limit(file: string, limits: Record<string, unknown>, key: keyof ProjectLimits): number {
  const value = limits[key] ?? DEFAULT_LIMITS[key];
  if (typeof value === 'number' && Number.isInteger(value) && value > 0 && value <= CEILINGS[key]) return value;
  throw badSetting(file, `"limits.${key}" must be a whole number from 1 to ${CEILINGS[key]}`);
}

export function unknownKeys(settings: Record<string, unknown>, known: string[], file = CONFIG_FILE): Notice[] {
  return Object.keys(settings)
    .filter((key) => !known.includes(key))
    .map((key) =>
      notice('unknown_setting', `${file}: ${quote(key)} is not a setting.${didYouMean(key, known)}`, { key }),
    );
}
