// Node's own SQLite where it has FTS5, and otherwise the same API from a package.
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { packageRoot } from '../model/assets.ts';

export type SqlValue = string | number | Uint8Array | null;

export interface Statement {
  run(...values: SqlValue[]): { changes: number | bigint; lastInsertRowid: number | bigint };
  get(...values: SqlValue[]): unknown;
  all(...values: SqlValue[]): unknown[];
  setReadBigInts(enabled: boolean): void;
}

export interface Connection {
  exec(sql: string): void;
  prepare(sql: string): Statement;
  function(name: string, implementation: (...values: SqlValue[]) => SqlValue): void;
  close(): void;
}

export type Driver = new (file: string, options?: { readOnly: boolean }) => Connection;

const PACKAGE = '@photostructure/sqlite';

export function loadDriver(): Driver {
  return builtIn() ?? prebuilt() ?? packaged();
}

function builtIn(): Driver | undefined {
  const { emitWarning } = process;
  try {
    // Node calls its SQLite experimental on standard error, where a hook's host would show it.
    process.emitWarning = (): void => undefined;
    const { DatabaseSync } = (process.getBuiltinModule('node:sqlite') ?? {}) as { DatabaseSync?: Driver };
    const probe = DatabaseSync && new DatabaseSync(':memory:');
    probe?.exec("CREATE VIRTUAL TABLE probe USING fts5(x, content='', contentless_delete=1)");
    probe?.close();
    return DatabaseSync;
  } catch {
    return undefined;
  } finally {
    process.emitWarning = emitWarning;
  }
}

/** The package's own loader takes half of the time that the hook has. Its version is pinned, and so is this layout. */
function prebuilt(): Driver | undefined {
  const libc = process.platform === 'linux' && existsSync('/etc/alpine-release') ? 'musl' : 'glibc';
  const addon = `${PACKAGE}/prebuilds/${process.platform}-${process.arch}/@photostructure+sqlite.${libc}.node`;
  for (let folder = packageRoot(); dirname(folder) !== folder; folder = dirname(folder)) {
    const file = join(folder, 'node_modules', addon);
    if (!existsSync(file)) continue;
    try {
      const module: { exports: { DatabaseSync?: Driver } } = { exports: {} };
      process.dlopen(module, file);
      return module.exports.DatabaseSync;
    } catch {
      return undefined;
    }
  }
  return undefined;
}

function packaged(): Driver {
  const { createRequire } = process.getBuiltinModule('node:module');
  return createRequire(join(packageRoot(), 'package.json'))(PACKAGE).DatabaseSync;
}
