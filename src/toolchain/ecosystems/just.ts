import { type Ecosystem, everything, type Package, sharing } from '../ecosystem.ts';
import { namedScripts } from '../script-names.ts';
import { bodiesOf } from './rules.ts';

const RECIPE = /^@?([a-zA-Z][\w-]*)((?:[^:\n"']|"[^"\n]*"|'[^'\n]*')*):(?!=)(.*)((?:\n(?:[ \t].*|(?=\n[ \t])))*)/gm;

export const just: Ecosystem = {
  name: 'just',
  manifests: ['justfile', 'Justfile', '.justfile'],
  describe(folder, manifest): Package {
    const rules = [...folder.text(manifest).matchAll(RECIPE)]
      .filter(([, , parameters = '']) => !needsArguments(parameters))
      .map(([, name = '', , needs = '', body = '']) => ({ name, needs: needs.split(/[\s()]+/), body }));
    const { recipes, scripts } = namedScripts(folder, bodiesOf(rules), (name) => ['just', name]);
    return { toolchain: 'just', scripts, recipes: sharing({ covers: everything }, recipes) };
  },
};

function needsArguments(parameters: string): boolean {
  const words = parameters
    .replace(/"[^"]*"|'[^']*'|\([^)]*\)/g, '')
    .replace(/\s*=\s*/g, '= ')
    .split(/\s+/);
  return words.some((word) => /^[+$]*[\w-]+$/.test(word));
}
