import type { Files } from '../support/files.ts';
import { json } from './planning.ts';

const vitest = json({ scripts: { test: 'vitest run' }, devDependencies: { vitest: '4' } });
const pytest = '[project]\nname = "shop"\ndependencies = ["pytest>=8"]\n';

/** The expected commands, by action and then `filter=…`, `file=…` or `fix`. */
export type Case = [name: string, files: Files, summary: string, commands: Record<string, string>];

export const CASES: Case[] = [
  [
    'node: npm',
    {
      'package.json': vitest,
      'package-lock.json': '',
      'eslint.config.js': '',
      '.prettierrc': '',
      'tsconfig.json': '{}',
      'a.test.ts': '',
    },
    'npm, vitest, eslint, prettier, tsc',
    {
      test: 'npm run test',
      'test filter=adds file=a.test.ts': 'npm run test -- -t adds a.test.ts',
      lint: 'npx --no -- eslint .',
      'lint fix file=a.test.ts': 'npx --no -- eslint --fix a.test.ts',
      format: 'npx --no -- prettier --check .',
      'format fix': 'npx --no -- prettier --write .',
      typecheck: 'npx --no -- tsc --noEmit',
    },
  ],
  [
    'node: pnpm',
    { 'package.json': json({ devDependencies: { jest: '30' } }), 'pnpm-lock.yaml': '', '[id].test.js': '' },
    'pnpm, jest',
    { test: 'pnpm exec jest', 'test file=[id].test.js': "pnpm exec jest --runTestsByPath './[id].test.js'" },
  ],
  [
    'node: yarn, declared over a stray lock file',
    { 'package.json': json({ packageManager: 'yarn@4.1.0', scripts: { test: 'mocha' } }), 'package-lock.json': '' },
    'yarn, mocha',
    { 'test filter=adds': 'yarn run test --grep adds' },
  ],
  [
    'node: bun with a script',
    { 'package.json': vitest, 'bun.lock': '', 'biome.json': '{}' },
    'bun, vitest, biome',
    {
      test: 'bun run test',
      lint: 'bun x --no-install biome lint .',
      'format fix': 'bun x --no-install biome format --write .',
    },
  ],
  [
    "node: bun's own runner",
    { 'package.json': '{}', 'bun.lockb': '', 'a.test.ts': '' },
    'bun',
    { test: 'bun test', 'test filter=adds file=a.test.ts': 'bun test -t adds ./a.test.ts' },
  ],
  [
    'deno',
    { 'deno.jsonc': '{ // tasks\n "tasks": { "test": "deno test -A" }, }' },
    'deno',
    {
      test: 'deno task test',
      'test filter=adds': 'deno task test --filter adds',
      lint: 'deno lint',
      format: 'deno fmt --check',
      typecheck: 'deno check .',
    },
  ],
  [
    'python: uv',
    {
      'pyproject.toml': `${pytest}[dependency-groups]\ntypes = ["mypy"]\n[tool.ruff]\n[build-system]\n`,
      'uv.lock': '',
      'test_a.py': '',
    },
    'uv, pytest, ruff, mypy',
    {
      test: 'uv run pytest',
      'test filter=TestCart::test_adds file=test_a.py': "uv run pytest -k 'TestCart and test_adds' test_a.py",
      lint: 'uv run ruff check --no-fix .',
      'lint fix': 'uv run ruff check --fix .',
      format: 'uv run ruff format --check .',
      typecheck: 'uv run --group types mypy .',
      build: 'uv build',
    },
  ],
  [
    'python: poetry',
    { 'pyproject.toml': '[tool.poetry.group.dev.dependencies]\npytest = "8"\nblack = "24"\n' },
    'poetry, pytest, black',
    { test: 'poetry run pytest', format: 'poetry run black --check .' },
  ],
  [
    'python: pdm',
    { 'pyproject.toml': `${pytest}[tool.pdm.scripts]\ntest = { cmd = "pytest -x" }\n`, 'pdm.lock': '' },
    'pdm, pytest',
    { test: 'pdm run test', 'test filter=adds': 'pdm run pytest -k adds' },
  ],
  [
    'python: pipenv',
    { Pipfile: '[dev-packages]\npytest = "*"\nflake8 = "*"\n' },
    'pipenv, pytest, flake8',
    { test: 'pipenv run pytest', lint: 'pipenv run flake8 .' },
  ],
  [
    'python: a virtual environment',
    {
      'requirements.txt': 'pytest\n',
      'pyrightconfig.json': '{}',
      '.venv/pyvenv.cfg': '',
      '.venv/bin/python': '',
      '.venv/bin/pyright': '',
    },
    'venv, pytest, pyright',
    { test: '.venv/bin/python -m pytest', typecheck: '.venv/bin/pyright' },
  ],
  [
    'python: unittest with no manifest',
    { 'tests/test_a.py': 'import unittest\n' },
    'python, unittest',
    { test: 'python3 -m unittest discover -s tests', 'test file=tests/test_a.py': 'python3 -m unittest tests.test_a' },
  ],
  ['python: Django', { 'manage.py': '' }, 'python, django', { 'test filter=adds': 'python3 manage.py test -k adds' }],
  [
    'go',
    {
      'go.mod': 'module shop\n',
      'cart/cart.go': '',
      'cart/cart_test.go': 'func TestMain(m)\nfunc TestA(t)\nfunc TestB(t)\n',
    },
    'go, go vet, gofmt',
    {
      test: 'go test ./...',
      'test filter=TestA': 'go test -run TestA ./...',
      'test file=cart/cart_test.go': "go test -run '^(TestA|TestB)$' ./cart",
      'test file=cart/cart.go': 'go test ./cart',
      build: 'go build ./...',
      lint: 'go vet ./...',
      format: 'gofmt -l .',
      'format fix': 'gofmt -w .',
    },
  ],
  [
    'cargo',
    { 'Cargo.toml': '[package]\nname = "shop"\n', 'src/cart/mod.rs': '#[test]', 'tests/api.rs': '' },
    'cargo, clippy, rustfmt',
    {
      test: 'cargo test --no-fail-fast',
      'test filter=adds file=tests/api.rs': 'cargo test --no-fail-fast --test api adds',
      'test file=src/cart/mod.rs': 'cargo test --no-fail-fast -- cart::',
      typecheck: 'cargo check --all-targets',
      lint: 'cargo clippy --all-targets -- -D warnings',
      format: 'cargo fmt --check',
    },
  ],
  [
    'maven',
    { 'pom.xml': '<project>spotless-maven-plugin</project>', mvnw: '' },
    'maven, spotless',
    {
      test: './mvnw -B test --offline',
      'test filter=CartTest.adds':
        "./mvnw -B test --offline '-Dtest=CartTest#adds' -Dsurefire.failIfNoSpecifiedTests=false -DfailIfNoTests=false",
      build: './mvnw -B package -DskipTests --offline',
      'format fix': './mvnw -B spotless:apply --offline',
    },
  ],
  [
    'gradle',
    { 'build.gradle.kts': '', 'src/test/java/CartTest.java': '' },
    'gradle',
    {
      test: 'gradle test --continue --offline',
      'test filter=adds file=src/test/java/CartTest.java': 'gradle --continue --offline test --tests CartTest.adds',
      build: 'gradle assemble --offline',
    },
  ],
  [
    'dotnet',
    { 'Shop.sln': 'Project("{}") = "T", "tests\\T\\T.csproj"', 'tests/T/T.csproj': '' },
    'dotnet',
    {
      test: 'dotnet test --no-restore',
      'test filter=Adds': 'dotnet test --no-restore --filter Adds',
      format: 'dotnet format --verify-no-changes --no-restore',
    },
  ],
  [
    'cmake',
    { 'CMakeLists.txt': '', 'src/CMakeLists.txt': '' },
    'cmake, ctest',
    {
      'test filter=adds':
        'cmake -S . -B /state/cmake/build && cmake --build /state/cmake/build && ctest --test-dir /state/cmake/build --output-on-failure -R adds',
    },
  ],
  [
    'cmake: a configured tree',
    { 'CMakeLists.txt': '', 'build/CMakeCache.txt': '' },
    'cmake, ctest',
    { test: 'cmake --build build && ctest --test-dir build --output-on-failure' },
  ],
  [
    'cmake: presets',
    {
      'CMakeLists.txt': '',
      'CMakePresets.json': json({
        buildPresets: [{ name: 'b', configurePreset: 'c' }],
        testPresets: [{ name: 't', configurePreset: 'c' }],
      }),
    },
    'cmake, ctest',
    { test: 'cmake --preset=c && cmake --build --preset=b && ctest --preset=t --output-on-failure' },
  ],
  [
    'make',
    { Makefile: 'CC := gcc\nall: app\ncheck: all\n\t./app\n', 'app.c': '' },
    'make',
    { test: 'make check', build: 'make all' },
  ],
  [
    'just',
    { justfile: 'x := "a"\n\ntest *args:\n  ./run {{args}}\n\nlint level="high":\n  ./lint\n' },
    'just',
    { test: 'just test', lint: 'just lint' },
  ],
  [
    'ruby: RSpec',
    { Gemfile: "gem 'rspec'\n", '.rubocop.yml': '', 'spec/a_spec.rb': '' },
    'bundler, rspec, rubocop',
    {
      'test filter=adds file=spec/a_spec.rb': 'bundle exec rspec -e adds spec/a_spec.rb',
      'lint fix': 'bundle exec rubocop -a',
    },
  ],
  [
    'ruby: Minitest',
    { Gemfile: '', Rakefile: 'Rake::TestTask.new\n', 'test/a_test.rb': '' },
    'bundler, rake',
    {
      test: 'bundle exec rake test',
      'test filter=adds': 'bundle exec ruby -Ilib -Itest -r./test/a_test.rb -e nil -- -n /adds/',
    },
  ],
  [
    'php',
    { 'composer.json': json({ scripts: { test: ['phpunit'] } }), 'phpunit.xml.dist': '', 'phpstan.neon': '' },
    'composer, phpunit, phpstan',
    {
      test: 'composer run-script test',
      'test filter=adds': 'vendor/bin/phpunit --filter adds',
      typecheck: 'vendor/bin/phpstan analyse',
    },
  ],
  [
    'swift',
    { 'Package.swift': '', '.swiftlint.yml': '' },
    'swift, swiftlint',
    { 'test filter=adds': 'swift test --filter adds', build: 'swift build', lint: 'swiftlint lint' },
  ],
  [
    'dart',
    { 'pubspec.yaml': 'name: shop\n' },
    'dart',
    {
      'test filter=adds': 'dart test --name adds',
      lint: 'dart analyze',
      format: 'dart format --output=none --set-exit-if-changed .',
    },
  ],
  [
    'dart: Flutter',
    { 'pubspec.yaml': 'dependencies:\n  flutter:\n    sdk: flutter\n' },
    'flutter',
    { test: 'flutter test --no-pub', lint: 'flutter analyze --no-pub' },
  ],
  [
    'elixir',
    { 'mix.exs': '{:credo, "~> 1.7"}' },
    'mix, credo',
    {
      'test filter=adds': "mix test --only 'test:test adds'",
      build: 'mix compile',
      lint: 'mix credo',
      format: 'mix format --check-formatted',
    },
  ],
  ['zig', { 'build.zig': '' }, 'zig', { test: 'zig build test', build: 'zig build', format: 'zig fmt --check .' }],
  [
    'scala',
    { 'build.sbt': '', 'project/plugins.sbt': 'sbt-scalafmt' },
    'sbt, scalafmt',
    {
      test: 'sbt test',
      'test filter=CartSuite': "sbt 'testOnly *CartSuite'",
      'test filter=Cart;clean': 'sbt test',
      format: 'sbt scalafmtCheckAll',
    },
  ],
  ['scala: Mill', { 'build.mill': '', mill: '' }, 'mill', { test: './mill __.test' }],
  ['haskell: Stack', { 'stack.yaml': '', 'shop.cabal': '' }, 'stack', { test: 'stack test --no-install-ghc' }],
  ['haskell: Cabal', { 'cabal.project': '', 'core/core.cabal': '' }, 'cabal', { test: 'cabal test all --offline' }],
  [
    'clojure: Leiningen',
    { 'project.clj': '' },
    'lein',
    { test: 'lein test', 'test filter=shop.cart-test/adds': 'lein test :only shop.cart-test/adds' },
  ],
  [
    'clojure: deps.edn',
    { 'deps.edn': '{:aliases {:test {:exec-fn runner/test}}}' },
    'clojure',
    { test: 'clojure -X:test' },
  ],
  [
    'node: AVA and XO',
    { 'package.json': json({ devDependencies: { ava: '6', xo: '1' } }) },
    'npm, ava, xo',
    {
      'test filter=adds': "npx --no -- ava --match '*adds*'",
      'test filter=adds*': "npx --no -- ava --match 'adds*'",
      lint: 'npx --no -- xo',
    },
  ],
  [
    'node: SvelteKit',
    { 'package.json': json({ scripts: { types: 'tsc -d', check: 'svelte-kit sync && svelte-check' } }) },
    'npm, svelte-check',
    { typecheck: 'npm run check' },
  ],
  [
    'go: golangci-lint',
    { 'go.mod': '', '.golangci.yml': 'issues:\n  fix: true\n' },
    'go, golangci-lint, gofmt',
    { lint: 'golangci-lint run --fix=false ./...', 'lint fix': 'golangci-lint run --fix ./...' },
  ],
  [
    'cmake: tests behind an option',
    {
      'CMakeLists.txt': ['SHOP_BUILD_TESTS', 'SHOP_BUILD_TESTS_SLOW', 'SKIP_TESTS', 'SHOP_DISABLE_TESTS']
        .map((name) => `option(${name} "Tests" OFF)\n`)
        .join(''),
    },
    'cmake, ctest',
    { build: 'cmake -S . -B /state/cmake/build -DSHOP_BUILD_TESTS=ON && cmake --build /state/cmake/build' },
  ],
  [
    'cmake: presets that inherit from hidden ones',
    {
      'CMakeLists.txt': '',
      'CMakePresets.json': json({
        buildPresets: [
          { name: 'base', hidden: true, configurePreset: 'c' },
          { name: 'b', inherits: 'base' },
        ],
        testPresets: [
          { name: 'base', hidden: true, configurePreset: 'c' },
          { name: 't', inherits: ['base'] },
        ],
      }),
    },
    'cmake, ctest',
    { test: 'cmake --preset=c && cmake --build --preset=b && ctest --preset=t --output-on-failure' },
  ],
  [
    "ruby: Minitest with RSpec's mocks",
    { Gemfile: "gem 'rspec-mocks'\n", Rakefile: 'Rake::TestTask.new\n', 'test/test_a.rb': '' },
    'bundler, rake',
    { test: 'bundle exec rake test' },
  ],
  [
    'php: a ruleset that names no files',
    { 'composer.json': '{}', 'phpcs.xml': '<ruleset/>' },
    'composer, phpcs',
    { lint: "vendor/bin/phpcs '--ignore=*/vendor/*' ." },
  ],
  [
    'haskell: both tools, and CI that uses Cabal',
    { 'stack.yaml': '', 'shop.cabal': '', '.github/workflows/ci.yml': 'run: cabal test\n' },
    'cabal',
    { test: 'cabal test all --offline' },
  ],
  [
    'clojure: an alias that only adds Kaocha',
    { 'deps.edn': '{:aliases {:test {:extra-deps {lambdaisland/kaocha {}}} ; }\n :repl {:main-opts []}}}' },
    'clojure',
    { test: 'clojure -M:test -m kaocha.runner' },
  ],
  [
    'clojure: an alias that starts nothing',
    { 'deps.edn': '{:aliases {:test {:extra-paths ["test"]} :repl {:main-opts []}}}' },
    'clojure',
    { test: '' },
  ],
];
