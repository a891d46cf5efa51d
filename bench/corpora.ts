// The corpora that several benchmarks share.
import { readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { at } from '../src/model/collections.ts';
import { type Corpus, run } from './corpus.ts';

function npmSource(name: string, version: string): Corpus {
  return {
    name,
    download(into, scratch): void {
      const tarball = run('npm', ['pack', '--silent', `${name}@${version}`], scratch).trim();
      run('tar', ['xzf', tarball, '-C', into, '--strip-components=1', 'package/src'], scratch);
    },
  };
}

export const rxjs = npmSource('rxjs', '7.8.1');
export const effect = npmSource('effect', '3.10.0');

export const django: Corpus = {
  name: 'django',
  download(into, scratch): void {
    run('python3', ['-m', 'pip', 'download', '--quiet', '--no-deps', 'django==3.2.25'], scratch);
    run('python3', ['-m', 'zipfile', '-e', at(readdirSync(scratch), 0), '.'], scratch);
    renameSync(join(scratch, 'django'), join(into, 'django'));
  },
};

export const gostd: Corpus = {
  name: 'gostd',
  download(into, scratch): void {
    run('apt-get', ['download', 'golang-1.19-src'], scratch);
    run('dpkg-deb', ['-x', at(readdirSync(scratch), 0), '.'], scratch);
    const source = join(scratch, 'usr/share/go-1.19/src');
    for (const entry of readdirSync(source)) renameSync(join(source, entry), join(into, entry));
  },
};

export function corpusNamed(name: string): Corpus {
  const corpus = [rxjs, effect, django, gostd].find((each) => each.name === name);
  if (!corpus) throw new Error('Name a corpus: rxjs, effect, django or gostd.');
  return corpus;
}

export const linux: Corpus = {
  name: 'linux',
  download(into, scratch): void {
    run('apt-get', ['download', 'linux-source-6.1'], scratch);
    run('dpkg-deb', ['-x', at(readdirSync(scratch), 0), '.'], scratch);
    run('tar', ['xf', 'usr/src/linux-source-6.1.tar.xz', '-C', into, '--strip-components=1'], scratch);
    // Debian's copy ignores every file.
    rmSync(join(into, '.gitignore'));
  },
};
