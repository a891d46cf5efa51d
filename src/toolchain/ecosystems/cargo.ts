import { type Ecosystem, type Package, type Selection, sharing } from '../ecosystem.ts';
import type { Folder } from '../folder.ts';
import { listAt, stringsAt, textAt } from '../manifest.ts';
import { memberTest } from '../patterns.ts';
import { CARGO_TEST, testExclusions, testFeatures } from './cargo-features.ts';

const TEST_ATTRIBUTE = /#\[[\w:]*test\b/;

export const cargo: Ecosystem = {
  name: 'cargo',
  manifests: ['Cargo.toml'],
  sources: /\.rs$/,
  testedBy: CARGO_TEST,
  offline: { CARGO_NET_OFFLINE: 'true', RUSTUP_AUTO_INSTALL: '0' },
  uninstalled: /you're using offline mode|but --offline was specified|offline mode \(via `--offline`\)/,
  describe(folder): Package {
    const manifest = folder.data('Cargo.toml');
    const isWorkspace = 'workspace' in manifest;
    const whole = isWorkspace ? ['--workspace'] : [];
    const all = isWorkspace ? ['--all'] : [];
    const listed = memberTest(stringsAt(manifest, 'workspace', 'members'));
    // A path dependency is a member without being listed.
    const hasMember = (directory: string): boolean =>
      isWorkspace && (listed(directory) || folder.text('Cargo.toml').includes(`path = "${directory}"`));
    const aliases = Object.keys(folder.data('.cargo/config.toml').alias ?? {});
    const clippy = ['cargo', 'clippy', '--all-targets'];
    return {
      toolchain: 'cargo',
      name: textAt(manifest, 'package', 'name'),
      install: 'cargo fetch',
      hasMember,
      scripts: Object.fromEntries(aliases.map((name) => [name, { command: ['cargo', name] }])),
      recipes: sharing({ covers: hasMember }, [
        {
          task: 'test',
          command: ['cargo', 'test', '--no-fail-fast', ...testFeatures(folder)],
          whole: isWorkspace ? [...whole, ...testExclusions(folder)] : [],
          select: (selection) => selectTests(folder, selection),
          selectsSources: true,
          doubtful: !isWorkspace && isUntested(folder),
        },
        { task: 'build', command: ['cargo', 'build'], whole },
        { task: 'typecheck', command: ['cargo', 'check', '--all-targets'], whole },
        // Most of what Clippy finds is a warning, which alone would exit with 0.
        { task: 'lint', tool: 'clippy', command: clippy, whole: [...whole, '--', '-D', 'warnings'] },
        { task: 'lint:fix', tool: 'clippy', command: [...clippy, '--fix', '--allow-dirty', '--allow-no-vcs'], whole },
        { task: 'format', tool: 'rustfmt', command: ['cargo', 'fmt', '--check'], whole: all },
        { task: 'format:fix', tool: 'rustfmt', command: ['cargo', 'fmt'], whole: all },
      ]),
    };
  },
};

/** Such as a helper program, or a library that is tested from another language and may not even link alone. */
function isUntested(folder: Folder): boolean {
  const sources = folder.files(/\.rs$/);
  const hasDocTests = String(stringsAt(folder.data('Cargo.toml'), 'lib', 'crate-type')) !== 'cdylib';
  const holdsTests = (text: string): boolean =>
    TEST_ATTRIBUTE.test(text) || (hasDocTests && /^\s*\/\/[/!] ```/m.test(text));
  return sources.length > 0 && !sources.some((path) => path.startsWith('tests/') || holdsTests(folder.text(path)));
}

/** An integration test is chosen by its target, and unit tests by their module's path. */
function selectTests(folder: Folder, { files, filter, names }: Selection): string[] {
  const targets = files.flatMap((file) => integrationTarget(folder, file) ?? []);
  const modules = files.flatMap((file) => {
    const path = /^src\/(?!bin\/|lib\.rs$|main\.rs$)([\w/]+?)(?:\/mod)?\.rs$/.exec(file)?.[1];
    return path && TEST_ATTRIBUTE.test(folder.text(file)) ? `${path.replaceAll('/', '::')}::` : [];
  });
  const flags = targets.length === files.length ? [...new Set(targets)].flatMap((name) => ['--test', name]) : [];
  if (filter !== undefined) return [...flags, filter];
  const filters = names ?? (modules.length === files.length ? modules : []);
  return filters.length > 0 ? [...flags, '--', ...filters] : flags;
}

function integrationTarget(folder: Folder, file: string): string | undefined {
  const manifest = folder.data('Cargo.toml');
  const declared = listAt(manifest, 'test').find((target) => textAt(target, 'path') === file);
  if (declared) return textAt(declared, 'name');
  if (/^autotests\s*=\s*false/m.test(folder.text('Cargo.toml'))) return undefined;
  const [, name, rest] = /^tests\/(\w[\w-]*)(\.rs$|\/)/.exec(file) ?? [];
  return rest === '.rs' || folder.has(`tests/${name}/main.rs`) ? name : undefined;
}
