import { type Ecosystem, everything, type Package, sharing } from '../ecosystem.ts';
import { isOwnBuild, NATIVE_SOURCES } from './native.ts';

export const autotools: Ecosystem = {
  name: 'autotools',
  manifests: ['configure.ac', 'Makefile.in'],
  sources: NATIVE_SOURCES,
  testedBy: /\bg?make .*\b(dist)?check\b/,
  describe(folder, manifest): Package | undefined {
    const template = folder.first('Makefile.am', 'Makefile.in');
    if (!template || !folder.first('configure.ac', 'configure') || !isOwnBuild(folder, manifest)) return undefined;
    const before = folder.has('Makefile')
      ? []
      : [...(folder.has('configure') ? [] : [['autoreconf', '--install']]), ['./configure']];
    // Automake always supplies `check`.
    const hasOnlyTest = template === 'Makefile.in' && !/^check\s*:/m.test(folder.text(template));
    return {
      toolchain: 'autotools',
      recipes: sharing({ covers: everything, before }, [
        // VERBOSE makes Automake print the logs of the tests that fail.
        { task: 'test', command: ['make', hasOnlyTest ? 'test' : 'check'], env: { VERBOSE: '1' } },
        { task: 'build', command: ['make'] },
        { task: 'typecheck', command: ['make'] },
      ]),
    };
  },
};
