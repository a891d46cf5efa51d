// The index and the history of a repository at a past commit. Each is built once and kept.
import { copyFileSync, existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { groupBy, RecentCache } from '../../src/model/collections.ts';
import type { Lines } from '../../src/model/lines.ts';
import { Catalog, readCatalog } from '../../src/store/catalog.ts';
import { Home } from '../../src/store/home.ts';
import { Snapshot } from '../../src/store/snapshot.ts';
import { Database } from '../../src/store/sqlite.ts';
import { Engine } from '../../src/tools/runtime/engine.ts';
import { realPath } from '../../src/workspace/disk.ts';
import { type Commit, readHistory } from '../../src/workspace/history.ts';
import { BENCH_CACHE, run } from '../corpus.ts';
import type { Report } from './reports.ts';

const FOLDER = join(BENCH_CACHE, 'ranking');
const KEPT = join(FOLDER, 'indexes');

function cloneOf(clones: string, repo: string): string {
  const names = [repo, repo.replace('/', '+'), repo.replace('/', '__'), repo.slice(repo.indexOf('/') + 1)];
  const folder = names.map((name) => join(clones, name)).find((each) => existsSync(each));
  if (!folder) throw new Error(`${clones} has no clone of ${repo}. Name it ${names[1]}.`);
  return realPath(folder);
}

/** Walks each repository's commits in order of date, so that one index is updated and never rebuilt. */
export async function buildIndexes(reports: Report[], clones: string): Promise<void> {
  mkdirSync(KEPT, { recursive: true });
  const engine = new Engine(new Home(join(FOLDER, 'home')));
  const missing = reports.filter(({ base_commit }) => !existsSync(join(KEPT, `${base_commit}.db`)));
  for (const [repo, own] of groupBy(missing, (report) => report.repo)) {
    const tree = join(FOLDER, repo.replace('/', '+'));
    if (!existsSync(tree))
      run('git', ['clone', '--quiet', '--shared', '--no-checkout', cloneOf(clones, repo), tree], clones);
    const root = realPath(tree);
    const commits = run(
      'git',
      ['rev-list', '--no-walk', '--reverse', ...own.map((each) => each.base_commit), '--'],
      root,
    );
    console.error(`Indexing ${repo} for ${own.length} reports`);
    for (const commit of commits.trim().split('\n')) {
      run('git', ['checkout', '--quiet', '--force', '--detach', commit], root);
      const { indexer, store, record } = engine.project(root);
      await indexer.refresh();
      writeFileSync(join(KEPT, `${commit}.json`), JSON.stringify(await readHistory(root, record.cache)));
      const database = new Database(store.file);
      database.exec('PRAGMA wal_checkpoint(TRUNCATE)');
      database.close();
      copyFileSync(store.file, join(KEPT, 'draft'));
      renameSync(join(KEPT, 'draft'), join(KEPT, `${commit}.db`));
    }
    await engine.closeProject(root);
  }
  await engine.close();
}

/** Nothing later than the commit is in either. Close `index` when done. */
export function openIndex(commit: string): { index: Snapshot; history: Commit[] } {
  const database = new Database(join(KEPT, `${commit}.db`));
  database.exec('PRAGMA cache_size = -16384; BEGIN');
  const texts = new RecentCache<string, Lines>(100);
  return {
    index: new Snapshot(database, readCatalog(database, new Catalog()), texts, () => database.close()),
    history: JSON.parse(readFileSync(join(KEPT, `${commit}.json`), 'utf8')),
  };
}
