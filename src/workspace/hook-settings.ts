// The `hook` key, which both the project's and the user's settings may have. Apart, so that the hook loads no more.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isRecord } from '../model/collections.ts';
import { badSetting, CONFIG_FILE, readSettings, USER_CONFIG_FILE } from './jsonc-file.ts';

export const HOOK_KEYS = ['large_file_tokens'];

const DEFAULT_LARGE_FILE_TOKENS = 5_000;
/** Below this, an outline's label is most of what it would save. */
export const LEAST_LARGE_FILE_TOKENS = 500;

export function hookSettingsIn(file: string, { hook = {} }: Record<string, unknown>): { large_file_tokens?: number } {
  if (!isRecord(hook)) throw badSetting(file, '"hook" must be an object');
  const tokens = hook.large_file_tokens;
  if (tokens === undefined || (Number.isInteger(tokens) && Number(tokens) >= LEAST_LARGE_FILE_TOKENS)) return hook;
  throw badSetting(file, `"hook.large_file_tokens" must be a whole number of at least ${LEAST_LARGE_FILE_TOKENS}`);
}

/** The project's setting, else the user's. */
export function largeFileTokens(home: string, root: string | undefined): number {
  const settingIn = (file: string): number | undefined =>
    existsSync(file) ? hookSettingsIn(file, readSettings(file)).large_file_tokens : undefined;
  const ofProject = root === undefined ? undefined : settingIn(join(root, CONFIG_FILE));
  return ofProject ?? settingIn(join(home, USER_CONFIG_FILE)) ?? DEFAULT_LARGE_FILE_TOKENS;
}
