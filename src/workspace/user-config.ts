// The user's own `config.json`. Only it can name a program to run, since a repository's files are not trusted.
import { isAbsolute, join } from 'node:path';
import { isRecord } from '../model/collections.ts';
import type { Notice } from '../model/notice.ts';
import { realPath, toProjectPath } from './disk.ts';
import { HOOK_KEYS, hookSettingsIn } from './hook-settings.ts';
import { badSetting, readSettings, USER_CONFIG_FILE } from './jsonc-file.ts';
import { unknownKeys } from './project-config.ts';

export { USER_CONFIG_FILE };

/** A server of the user's own, or changes to a built-in one of that name. */
export interface ServerSettings {
  command?: string[];
  /** Lower case, with the dot. */
  extensions?: string[];
  languageId?: string;
  env?: Record<string, string>;
  settings?: Record<string, unknown>;
  initializationOptions?: Record<string, unknown>;
}

export interface UserConfig {
  file: string;
  /** `false` turns a built-in server off. */
  servers: ReadonlyMap<string, ServerSettings | false>;
  /** Whether language servers may run this project's build scripts and download its dependencies. */
  isTrusted: boolean;
  timeoutMs: number;
  warnings: Notice[];
}

const KEYS = ['language_servers', 'run_build_scripts', 'compiler_timeout_ms', 'hook', '$schema'];
const SERVER_KEYS = ['command', 'args', 'extensions', 'language_id', 'env', 'settings', 'initialization_options'];
const DEFAULT_TIMEOUT_MS = 20_000;
const MAX_TIMEOUT_MS = 3_600_000;

/** The settings that apply to the project at `root`. */
export function readUserConfig(home: string, root: string): UserConfig {
  const file = join(home, USER_CONFIG_FILE);
  const settings = readSettings(file);
  if (Object.keys(settings).length > 0 && toProjectPath(root, realPath(file)) !== undefined)
    throw badSetting(file, 'it is inside the project, so it is not trusted. Set SEXTANT_HOME to a folder outside');
  const { language_servers: servers = {}, compiler_timeout_ms: timeoutMs = DEFAULT_TIMEOUT_MS } = settings;
  if (!isRecord(servers)) throw badSetting(file, '"language_servers" must be an object with a key for each server');
  if (typeof timeoutMs !== 'number' || !(timeoutMs >= 1 && timeoutMs <= MAX_TIMEOUT_MS))
    throw badSetting(file, `"compiler_timeout_ms" must be a number from 1 to ${MAX_TIMEOUT_MS}`);
  return {
    file,
    servers: new Map(Object.entries(servers).map(([name, entry]) => [name, readServer(file, name, entry)])),
    isTrusted: trusts(file, settings.run_build_scripts ?? false, root),
    timeoutMs,
    warnings: [
      ...unknownKeys(settings, KEYS, file),
      ...unknownKeys(hookSettingsIn(file, settings), HOOK_KEYS, file),
      ...Object.values(servers).flatMap((entry) => (isRecord(entry) ? unknownKeys(entry, SERVER_KEYS, file) : [])),
    ],
  };
}

function isTexts(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((each) => typeof each === 'string' && !each.includes('\0'));
}

function trusts(file: string, setting: unknown, root: string): boolean {
  if (typeof setting === 'boolean') return setting;
  if (!isTexts(setting) || !setting.every(isAbsolute))
    throw badSetting(file, '"run_build_scripts" must be true, false or a list of absolute folders');
  return setting.some((folder) => toProjectPath(realPath(folder), root) !== undefined);
}

function readServer(file: string, name: string, entry: unknown): ServerSettings | false {
  if (entry === false) return false;
  if (!isRecord(entry)) throw badSetting(file, `"language_servers.${name}" must be an object, or false to turn it off`);
  const read = <T>(key: string, expected: string, fits: (value: unknown) => value is T): T | undefined => {
    const value = entry[key];
    if (value === undefined || fits(value)) return value;
    throw badSetting(file, `"language_servers.${name}.${key}" must be ${expected}`);
  };
  const isText = (value: unknown): value is string => isTexts([value]) && value !== '';
  const isCommand = (value: unknown): value is string | string[] =>
    isText(value) || (isTexts(value) && isText(value[0]));
  const isEnv = (value: unknown): value is Record<string, string> => isRecord(value) && isTexts(Object.values(value));
  const command = read('command', 'a program and its arguments, such as ["zls", "--stdio"]', isCommand);
  const args = read('args', 'a list of arguments', isTexts) ?? [];
  return {
    command: command === undefined ? undefined : [command, args].flat(),
    extensions: read('extensions', 'a list such as [".zig"]', isTexts)?.map((each) =>
      each.toLowerCase().replace(/^\*?\.?/, '.'),
    ),
    languageId: read('language_id', 'text', isText),
    env: read('env', 'an object whose values are text', isEnv),
    settings: read('settings', 'an object', isRecord),
    initializationOptions: read('initialization_options', 'an object', isRecord),
  };
}
