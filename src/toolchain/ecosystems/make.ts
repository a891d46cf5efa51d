import { ciRunsScript } from '../ci.ts';
import { type Ecosystem, everything, type Package, type Recipe, sharing } from '../ecosystem.ts';
import { captures } from '../manifest.ts';
import { namedScripts } from '../script-names.ts';
import { bodiesOf, type Rule } from './rules.ts';

export const make: Ecosystem = {
  name: 'make',
  manifests: ['GNUmakefile', 'makefile', 'Makefile'],
  describe(folder, manifest): Package | undefined {
    const own = folder.text(manifest);
    if (own.startsWith('# CMAKE generated file')) return undefined;
    const included = [...own.matchAll(/^-?include +([\w./-]+)$/gm)]
      .filter(([, name = '']) => !folder.path(name).startsWith('..'))
      .map(([, name]) => folder.text(name));
    const bodies = bodiesOf(rulesIn([own, ...included].join('\n')));
    const { recipes, scripts } = namedScripts(folder, bodies, (name) => ['make', name]);
    // These are GNU conventions, and often mean something else beside another build tool.
    const conventional: Recipe[] = [
      ...('check' in bodies ? [{ task: 'test' as const, command: ['make', 'check'] }] : []),
      { task: 'build', command: 'all' in bodies ? ['make', 'all'] : ['make'] },
    ];
    const isNative = folder.files(/\.(c|cc|cpp|cxx|m|s|f90)$/i).length > 0;
    const compiles = isNative || 'all' in bodies;
    const inCi = (name: string): boolean => ciRunsScript(folder, 'make', name);
    const checksInCi =
      isNative && 'check' in bodies && inCi('check') && !inCi('test') && /test/i.test(bodies.check ?? '');
    return {
      toolchain: 'make',
      scripts,
      recipes: sharing({ covers: everything }, [
        ...(checksInCi ? [{ task: 'test' as const, script: bodies.check, command: ['make', 'check'] }] : []),
        ...recipes,
        ...conventional.filter(({ task }) => task === 'test' || compiles),
      ]),
    };
  },
};

function rulesIn(makefile: string): Rule[] {
  const text = makefile.replace(/\\\n/g, ' ');
  return [
    ...text.matchAll(/^(\w[\w./ -]*)::?(?![:=])(.*)((?:\n(?:\t.*|#.*|if.*|else.*|endif.*|(?=\n\t)))*)/gm),
  ].flatMap(([, targets = '', header = '', body = '']) => {
    const [needs = '', inline = ''] = header.replace(/#.*/, '').split(/;(.*)/);
    const called = captures(body, /\$[({]MAKE[)}] +(\w[\w-]*)/g);
    return targets
      .split(' ')
      .filter(Boolean)
      .map((name) => ({ name, needs: [...needs.split(/\s+/), ...called], body: inline + body }));
  });
}
