// rust-analyzer. Left to itself it runs cargo inside the repository, whose files can name a toolchain or a compiler
// wrapper, and cargo writes a lockfile. So by default it is handed the crates and never sees a manifest.
import { join } from 'node:path';
import { Declined } from '../../model/compiling.ts';
import type { LanguageServer, Launch, LaunchContext } from '../../model/language-server.ts';
import { baseName } from '../../model/paths.ts';
import { cratesOf } from './server-crates.ts';
import { standardLibrary } from './server-library.ts';

/** The files that cargo takes for targets without being told. */
const TARGET = /(^|\/)(src\/(lib|main)|(src\/bin|tests|examples|benches)\/[^/]+(\/main)?)\.rs$/;
const PARTIAL_CHECK =
  'rust-analyzer finds fewer errors than `cargo check`, and macros from other crates may not be expanded.';

export const rustAnalyzer: LanguageServer = {
  name: 'rust-analyzer',
  languageIds: { '.rs': 'rust' },
  command: ['rust-analyzer'],
  probe: ['--version'],
  install: 'run `rustup component add rust-analyzer rust-src`',
  launch,
  layout: ({ project }, paths) => [
    project.filesNamed('Cargo.toml').map((path) => project.readText(path)),
    project.filesNamed('rust-analyzer.toml'),
    paths.filter((path) => TARGET.test(path)),
  ],
  watches: ['Cargo.lock'],
  readiness: (method, { quiescent }) => (method === 'experimental/serverStatus' ? quiescent === true : undefined),
};

async function launch(context: LaunchContext): Promise<Launch> {
  const { sources, scratch, isTrusted, run } = context;
  const shared = {
    checkOnSave: false,
    cachePriming: { enable: false },
    diagnostics: { experimental: { enable: true } },
  };
  const planned = (settings: Record<string, unknown>, more: Launch): Launch => ({
    ...more,
    initializationOptions: settings,
    settings: { 'rust-analyzer': settings },
    limits: [PARTIAL_CHECK],
  });
  if (isTrusted) return planned({ ...shared, cargo: { targetDir: join(scratch, 'target') } }, { cwd: sources.root });
  const [own] = [...sources.files.keys()].filter((path) => /^\.?rust-analyzer\.toml$/.test(baseName(path)));
  if (own !== undefined)
    throw new Declined(
      `${own} can make it run any program, so it starts only with "run_build_scripts" in your config.json`,
    );
  const env = { RUSTUP_AUTO_INSTALL: '0', CARGO_NET_OFFLINE: 'true' };
  const manifests = sources.project.filesNamed('Cargo.toml').map((path) => sources.onDisk(path));
  const sysroot = (await run('rustc', ['--print', 'sysroot'], env))?.trim();
  const crates = await cratesOf(manifests, (args) => run('cargo', args, env));
  if (!sysroot || crates.length === 0) throw new Error('`cargo metadata` found no crates, or cargo is not on PATH');
  const library = process.env.RUST_SRC_PATH ?? join(sysroot, 'lib', 'rustlib', 'src', 'rust', 'library');
  const standard = await standardLibrary(library, (program, args, more) => run(program, args, { ...env, ...more }));
  const project = { sysroot, ...standard, crates };
  return planned(
    { ...shared, linkedProjects: [project], cargo: { buildScripts: { enable: false } }, procMacro: { enable: false } },
    { env: { ...env, RUSTUP_TOOLCHAIN: sysroot } },
  );
}
