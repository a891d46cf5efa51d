// Projects that offer several commands, or whose usual command would be the wrong one.
import type { Case } from './detection-cases.ts';
import { json } from './planning.ts';

const ci = (...commands: string[]) => ({
  '.github/workflows/ci.yml': `steps:\n${commands.map((command) => `  - run: ${command}\n`).join('')}`,
});
const ctest = (flags = '') =>
  `cmake -S . -B /state/cmake/build${flags} && cmake --build /state/cmake/build && ctest --test-dir /state/cmake/build --output-on-failure`;
const crate = (features: string) => ({ 'Cargo.toml': `[package]\nname = "shop"\n[features]\n${features}\n` });
const CARGO = 'cargo, clippy, rustfmt';
const GO = { 'go.mod': '', 'a_test.go': '' };

export const EVIDENCE_CASES: Case[] = [
  [
    'node: the script that CI runs, where `test` watches',
    {
      'package.json': json({ scripts: { test: 'jest --watch', 'test:e2e': 'x', 'test:all': 'y', 'test:ci': 'jest' } }),
      ...ci('npm run test:e2e', 'npm run test:ci'),
    },
    'npm, jest',
    { test: 'npm run test:ci' },
  ],
  [
    'node: the script that CI runs, where `test` only lints',
    { 'package.json': json({ scripts: { test: 'npm run lint', spec: 'mocha' } }), ...ci('npm test && npm run spec') },
    'npm, mocha',
    { test: 'npm run spec' },
  ],
  [
    'node: a root that only holds the runner for its members',
    {
      'package.json': json({ workspaces: ['a'], devDependencies: { mocha: '11' } }),
      'a/package.json': json({ scripts: { test: 'mocha' } }),
      'examples/b/b.test.js': '',
    },
    'npm, mocha',
    { test: 'a: npm run test' },
  ],
  [
    'gradle: beside a POM, where CI uses only Gradle',
    {
      'pom.xml': '<project/>',
      'build.gradle': '',
      '.gitlab-ci.yml': '# mvn test\nscript: sh ci/all.sh\n',
      'ci/all.sh': 'gradle build\n',
    },
    'gradle',
    { test: 'gradle test --continue --offline' },
  ],
  [
    'maven: beside Gradle, with no CI',
    { 'pom.xml': '<project/>', 'build.gradle': '' },
    'maven',
    { test: 'mvn -B test --offline' },
  ],
  [
    'make: a target that CI goes around',
    { ...GO, Makefile: 'test:\n\tdocker compose run tests\n', ...ci('go test ./...') },
    'go, go vet, gofmt, make',
    { test: 'go test ./...' },
  ],
  [
    'make: a target that starts the tool that CI does',
    { ...GO, Makefile: 'test:\n\t$(MAKE) unit\nunit:\n\tgo test -race ./...\n', ...ci('go test ./...') },
    'go, go vet, gofmt, make',
    { test: 'make test' },
  ],
  [
    'make: `check`, where CI runs it and not `test`',
    {
      Makefile: 'test:\n\t./a\ncheck:\n\t./test.sh\n',
      'CMakeLists.txt': 'enable_testing()',
      'a.c': '',
      ...ci('make -j2 check'),
    },
    'cmake, ctest, make',
    { test: 'make check' },
  ],
  [
    'make: with other builds of the same sources below',
    {
      Makefile: 'test:\n\t./a\n',
      'a.c': '',
      'build/cmake/CMakeLists.txt': 'enable_testing()',
      'build/vs/a.sln': '"a.vcxproj"',
    },
    'make',
    { test: 'make test' },
  ],
  [
    'task: one that CI runs',
    { ...GO, 'Taskfile.yml': 'tasks:\n  unit: go test ./...\n  test:\n    deps: [unit]\n', ...ci('task test') },
    'go, go vet, gofmt, task',
    { test: 'task test' },
  ],
  [
    'task: one that CI does not run',
    { ...GO, 'Taskfile.yml': 'tasks:\n  test:\n    cmds: [go test ./...]\n' },
    'go, go vet, gofmt, task',
    { test: 'go test ./...', 'run script=test': 'task test' },
  ],
  [
    'cmake: options that are dependent, or that only CI names',
    {
      'CMakeLists.txt':
        'cmake_dependent_option(SHOP_BUILD_TESTS\n "Tests" OFF "A" OFF)\nif(BUILD_TESTING OR SHOP_ASAN)\nset(DEP_ENABLE_TESTING OFF CACHE BOOL "" FORCE)',
      ...ci('cmake -D BUILD_TESTING=ON -DSHOP_ASAN=ON -DOTHER_BUILD_TESTS=ON'),
    },
    'cmake, ctest',
    { test: ctest(' -DSHOP_BUILD_TESTS=ON -DBUILD_TESTING=ON') },
  ],
  [
    'meson: beside CMake, where CI uses only Meson',
    {
      'CMakeLists.txt': 'enable_testing()',
      'meson.build': '',
      'meson.options': "option('docs', value: false)\noption('tests', type: 'boolean', value: false)\n",
      ...ci('meson test -C b'),
    },
    'meson',
    {
      'test filter=adds':
        'meson setup /state/meson/build --wrap-mode=nodownload -Dtests=true && meson test -C /state/meson/build --print-errorlogs adds',
    },
  ],
  [
    'autotools',
    { 'configure.ac': '', 'Makefile.am': '' },
    'autotools',
    { test: 'autoreconf --install && ./configure && make check' },
  ],
  [
    'autotools: without Automake',
    { configure: '', 'Makefile.in': 'test:\n' },
    'autotools',
    { test: './configure && make test' },
  ],
  [
    'cargo: features that CI always names',
    { ...crate('net = []'), ...ci('cargo test --features net', 'cargo test -p other') },
    CARGO,
    { test: 'cargo test --no-fail-fast --features net' },
  ],
  [
    'cargo: `full` in a matrix',
    { ...crate('full = []'), ...ci('cargo test $FEATURES', 'cargo check --features full') },
    CARGO,
    { test: 'cargo test --no-fail-fast --features full' },
  ],
  [
    'cargo: all features',
    { ...crate('net = []'), ...ci('cargo nextest run --all-features') },
    CARGO,
    { test: 'cargo test --no-fail-fast --all-features' },
  ],
  [
    'cargo: words in CI that are no declared feature',
    { ...crate('nightly = []'), ...ci('cargo test --features "--config=x"', 'cargo test --all-features') },
    CARGO,
    { test: 'cargo test --no-fail-fast' },
  ],
  [
    'cargo: an extension that is tested from Python',
    { 'Cargo.toml': '[lib]\ncrate-type = ["cdylib"]\n', 'src/lib.rs': '', 'pytest.ini': '', 'test_a.py': '' },
    'python, pytest, cargo, clippy, rustfmt',
    { test: 'python3 -m pytest' },
  ],
  [
    'go: a module of tools',
    { ...GO, 'tools/go.mod': '', 'tools/tools.go': '', 'assets/go.mod': '' },
    'go, go vet, gofmt',
    { test: 'go test ./...' },
  ],
  [
    'python: the runner that tox starts',
    {
      'tox.ini':
        '[testenv]\ncommands =\n  pip install x\n  python -bb -m coverage run -m shop.test {posargs:-v}\n[testenv:docs]\n',
      'shop/a.py': '',
      'shop/a_test.py': 'import unittest',
    },
    'python, unittest',
    { test: 'python3 -m shop.test -v', 'test filter=adds': "python3 -m unittest discover -p '*_test.py' -k adds" },
  ],
  [
    'python: Django, through tox in TOML',
    {
      'tox.toml':
        '[env_run_base]\ncommands = [["django-admin", "test", { replace = "posargs", default = ["shop"] }]]\n',
      'shop/a.py': '',
      'shop/tests.py': '',
    },
    'python',
    { test: 'python3 -m django test shop' },
  ],
  [
    'python: a runner script',
    { 'setup.py': '', 'runtests.py': '', 'tests/test_a.py': 'from django.test import TestCase' },
    'python',
    { test: 'python3 runtests.py' },
  ],
  [
    'python: unittest classes that Nox runs with pytest',
    { 'setup.py': '', 'noxfile.py': 'session.run("pytest")', 'tests/test_a.py': 'import unittest' },
    'python, pytest',
    { test: 'python3 -m pytest' },
  ],
  [
    'cargo: with projects that are samples, fixtures or without tests',
    {
      ...crate(''),
      'src/lib.rs': '#[test]',
      'tests/syntax/a.sln': '',
      'sample_shop/manage.py': '',
      'gen/Cargo.toml': '',
      'gen/src/main.rs': '',
      'agent/pom.xml': '<project/>',
      'agent/A.java': '',
    },
    `${CARGO}, maven`,
    { test: 'cargo test --no-fail-fast' },
  ],
  [
    'python: the runner that Hatch starts',
    {
      'pyproject.toml': "[tool.hatch.envs.test.scripts]\ntest = 'python -m unittest discover -s shop {args}'\n",
      'shop/a.py': '',
      'shop/a_tests.py': 'import unittest',
    },
    'python, unittest',
    {
      test: 'python3 -m unittest discover -s shop',
      'test filter=adds': "python3 -m unittest discover -p '*_tests.py' -k adds",
    },
  ],
  [
    'cmake: options of its own parts, and not of vendored ones',
    {
      'CMakeLists.txt': '',
      'core/CMakeLists.txt': 'option(core_build_tests "Tests" OFF)',
      'vendor/CMakeLists.txt': 'option(DEP_TESTS "Tests" OFF)',
    },
    'cmake, ctest',
    { test: ctest(' -Dcore_build_tests=ON') },
  ],
  [
    'go: with odds and ends, one of which CI names',
    {
      ...GO,
      'contrib/a/Makefile': 'test:\n',
      'contrib/b/Makefile': 'test:\n',
      'web/package.json': json({ scripts: { test: 'x' } }),
      ...ci('make -C contrib/b test'),
    },
    'go, go vet, gofmt, npm, make',
    { test: 'go test ./... | web: npm run test | contrib/b: make test' },
  ],
  [
    "cargo: features in a workflow's variable",
    {
      ...crate('net = []\ntls = []'),
      '.github/workflows/ci.yml': `env:\n  MORE: --features "net tls"\nrun: cargo test \${{ env.MORE }}\n`,
    },
    CARGO,
    { test: 'cargo test --no-fail-fast --features net,tls' },
  ],
  [
    'node: packages that integration tests install',
    {
      'package.json': json({ scripts: { test: 'x' } }),
      'integrationTests/ts/package.json': json({ scripts: { test: 'y' } }),
    },
    'npm',
    { test: 'npm run test' },
  ],
  [
    'cargo: an optional dependency as a feature',
    { ...crate('[dependencies]\nserde = { optional = true }'), ...ci('cargo test --features serde') },
    CARGO,
    { test: 'cargo test --no-fail-fast --features serde' },
  ],
  [
    'cargo: a workspace that CI tests in part, with all features on stable',
    {
      ...crate('nightly = []\n[workspace]\nmembers = ["slow"]'),
      'slow/Cargo.toml': '[package]\nname="slow" # heavy\n',
      ...ci(
        'rustup default stable',
        'cargo test --all --all-features --exclude slow --exclude absent -- --test-threads=1',
      ),
    },
    CARGO,
    { test: 'cargo test --no-fail-fast --all-features --workspace --exclude slow' },
  ],
];
