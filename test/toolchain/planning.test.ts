import { describe, expect, test } from 'vitest';
import { json, planned } from './planning.ts';

const withScripts = (scripts: Record<string, string>, more = {}) => json({ scripts, ...more });

describe('scripts', () => {
  test('a script wins over the default, unless it would watch or write', () => {
    const devDependencies = { jest: '1', eslint: '1', prettier: '1' };
    const scripts = {
      test: 'jest --watch',
      lint: 'eslint --fix .',
      format: 'prettier --write .',
      'type-check': 'tsc -p a',
    };
    const project = planned({ 'package.json': withScripts(scripts, { devDependencies }) });
    expect(project.commands('check')).toEqual(['npm run type-check', 'npx --no -- eslint .', 'npx --no -- jest']);
    expect(project.commands('format')).toEqual(['npx --no -- prettier --check .']);
    expect(project.commands('format', { fix: true })).toEqual(['npm run format']);
  });

  test("npm's placeholder is no test command", () => {
    const project = planned({ 'package.json': withScripts({ test: 'echo "Error: no test specified" && exit 1' }) });
    expect(project.commands('test')).toEqual([]);
  });

  test('a script that names its own paths keeps its options when narrowed', () => {
    const scripts = { test: 'TZ=UTC mocha --require test/setup.js --bail test/' };
    const project = planned({ 'package.json': withScripts(scripts), 'test/a.js': '' });
    expect(project.commands('test', { filter: 'adds' })).toEqual(['npm run test -- --grep adds']);
    expect(project.commands('test', { file: 'test/a.js' })).toEqual([
      'npx --no -- mocha --require test/setup.js --bail test/a.js',
    ]);
    expect(project.plan('test', { file: 'test/a.js' }).steps[0].env.TZ).toBe('UTC');
  });

  test.for([
    [{ test: 'npm run lint && tsc --noEmit && vitest run --coverage' }, 'npx --no -- vitest run --coverage -t adds'],
    [{ test: 'npm run lint && npm run build && vitest run' }, 'npm run test -- -t adds'],
    [{ test: 'eslint . && vitest run', pretest: 'tsc' }, 'npm run test -- -t adds'],
  ] as const)('a narrowed run skips the checks before the runner, but no build: %j', ([scripts, narrowed]) => {
    const project = planned({ 'package.json': withScripts(scripts) });
    expect(project.commands('test', { filter: 'adds' })).toEqual([narrowed]);
    expect(project.commands('test')).toEqual(['npm run test']);
  });

  test("Node's options go before its paths", () => {
    const project = planned({ 'package.json': withScripts({ test: 'node --test test/*.js' }), 'test/a.js': '' });
    expect(project.commands('test', { filter: 'adds' })).toEqual(['node --test --test-name-pattern=adds test/a.js']);
  });

  test('a script that cannot be narrowed runs whole, and says so', () => {
    const project = planned({ 'package.json': withScripts({ test: 'node check.js' }) });
    expect(project.commands('test', { filter: 'adds' })).toEqual(['npm run test']);
    expect(project.plan('test', { filter: 'adds' }).notes).toEqual([expect.stringContaining('takes no such filter')]);
  });

  test('a Makefile wins over the default until a filter is given', () => {
    const project = planned({ Makefile: 'test: unit\nunit:\n\t$(GO) test ./...\nall:\n', 'go.mod': '' });
    expect(project.commands('test')).toEqual(['make test']);
    expect(project.commands('test', { filter: 'TestA' })).toEqual(['go test -run TestA ./...']);
    expect(project.commands('build')).toEqual(['go build ./...']);
  });

  test('run takes only a listed name', () => {
    const project = planned({
      'package.json': withScripts({ dev: 'vite', '--version': 'x' }),
      Makefile: 'docs:\n\tx\n',
      'web/package.json': withScripts({ e2e: 'x' }),
    });
    expect(project.commands('run', { script: 'docs' })).toEqual(['make docs']);
    expect(project.commands('run', { script: 'e2e' })).toEqual(['web: npm run e2e']);
    for (const script of ['dev; ls', '--version', 'constructor', 'A=1']) {
      expect(() => project.plan('run', { script })).toThrow('The scripts are: docs, dev, e2e.');
    }
  });
});

describe('monorepos', () => {
  const member = withScripts({ test: 'vitest run' });
  const members = {
    'packages/a/package.json': member,
    'packages/a/a.test.ts': '',
    'packages/a/a.ts': '',
    'packages/b/package.json': member,
  };

  test('the root covers each member and ecosystem, and no fixture or example', () => {
    const project = planned({
      'package.json': '{}',
      'pnpm-workspace.yaml': 'packages: [packages/*, "!packages/old"]',
      ...members,
      'packages/old/package.json': member,
      'packages/a/test/fixtures/package.json': '{ broken',
      'examples/go/go.mod': '',
      'api/go.mod': '',
    });
    expect(project.commands('test')).toEqual([
      'api: go test ./...',
      'packages/a: pnpm run test',
      'packages/b: pnpm run test',
    ]);
    expect(project.commands('test', { cwd: 'packages' })).toHaveLength(3);
    expect(project.commands('test', { cwd: 'examples/go' })).toEqual(['examples/go: go test ./...']);
    expect(project.commands('test', { file: 'packages/a/a.test.ts' })).toEqual(['packages/a: pnpm run test a.test.ts']);
    expect(project.commands('test', { file: 'packages/a/a.ts' })).toEqual(['packages/a: pnpm run test']);
    expect(project.summary('packages/a')).toBe('pnpm, vitest');
  });

  test('a nested package that CI never names is left out, and the answer says so', () => {
    const modules = {
      'go.mod': '',
      'a_test.go': '',
      'addon/go.mod': '',
      'addon/a_test.go': '',
      'myapp/go.mod': '',
      'myapp/a_test.go': '',
    };
    const withCi = (script: string) => planned({ ...modules, '.travis.yml': `script: ${script}` });
    const project = withCi('go test ./... && cd addon && go test ./...');
    const all = ['go test ./...', 'addon: go test ./...', 'myapp: go test ./...'];
    expect(project.commands('test')).toEqual(all.slice(0, 2));
    expect(project.plan('test').notes).toEqual([expect.stringContaining('myapp')]);
    expect(project.commands('test', { cwd: 'myapp' })).toEqual(all.slice(2));
    expect(project.commands('test', { filter: 'TestA' })).toHaveLength(3);
    expect(withCi('find . -name go.mod -execdir go test ./... +').commands('test')).toEqual(all);
    expect(planned(modules).commands('test')).toEqual(all);
  });

  test("a root script stands for the members unless it is about the root's own tests", () => {
    const root = (test: string) => ({
      'package.json': withScripts({ test }, { workspaces: ['packages/*'] }),
      'test/a.js': '',
      ...members,
    });
    expect(planned(root('turbo run test')).commands('test')).toEqual(['npm run test']);
    expect(planned(root('mocha test')).commands('test')).toHaveLength(3);
    expect(planned(root('turbo run test')).commands('test', { filter: 'adds' })).toEqual([
      'packages/a: npm run test -- -t adds',
      'packages/b: npm run test -- -t adds',
    ]);
  });

  test("a member with no linter uses the root's", () => {
    const project = planned({ 'package.json': json({ workspaces: ['packages/*'] }), 'biome.json': '{}', ...members });
    expect(project.commands('lint', { cwd: 'packages/a' })).toEqual(['npx --no -- biome lint packages/a']);
  });

  test('a build leaves out a task file that only makes an image, unless that is asked for', () => {
    const project = planned({
      'go.mod': 'module shop',
      'main.go': '',
      'pkg/image/Makefile': 'build:\n\tdocker build .',
      'pkg/image/Dockerfile': '',
      'solver/Makefile': 'build:\n\tgfortran s.f90',
      'solver/s.f90': '',
    });
    expect(project.commands('build')).toEqual(['go build ./...', 'solver: make build']);
    expect(project.plan('build').notes).toEqual([expect.stringContaining('or installers: pkg/image')]);
    expect(project.commands('build', { cwd: 'pkg/image' })).toEqual(['pkg/image: make build']);
  });

  test('members are built after those that they depend on', () => {
    const buildable = (name: string, dependencies = {}) => withScripts({ build: 'x' }, { name, dependencies });
    const project = planned({
      'app/package.json': buildable('app', { lib: '*' }),
      'lib/package.json': buildable('lib'),
    });
    expect(project.commands('build')).toEqual(['lib: npm run build', 'app: npm run build']);
  });

  test('a file belongs to the ecosystem of its kind', () => {
    const project = planned({ 'package.json': member, 'pytest.ini': '', 'tests/test_a.py': '', 'tests/a.test.ts': '' });
    expect(project.commands('test')).toEqual(['npm run test', 'python3 -m pytest']);
    expect(project.commands('test', { file: 'tests/test_a.py' })).toEqual(['python3 -m pytest tests/test_a.py']);
  });

  test('a target that enters a folder covers it, and no other', () => {
    const project = planned({
      Makefile: 'test:\n\tcd api && go test ./...\n',
      'api/go.mod': '',
      'web/package.json': member,
    });
    expect(project.commands('test')).toEqual(['make test', 'web: npm run test']);
  });

  test("a second build file for another ecosystem's code is not run", () => {
    const project = planned({ 'Package.swift': '', 'CMakeLists.txt': '', 'Sources/a.swift': '' });
    expect(project.commands('test')).toEqual(['swift test']);
  });

  test('Cargo and Maven workspaces run once from the top', () => {
    const cargo = planned({ 'Cargo.toml': '[workspace]\nmembers = ["crates/*"]', 'crates/a/Cargo.toml': '' });
    expect(cargo.commands('test')).toEqual(['cargo test --no-fail-fast --workspace']);
    expect(cargo.commands('test', { cwd: 'crates/a' })).toEqual(['crates/a: cargo test --no-fail-fast']);
    const maven = planned({ 'pom.xml': '<project><module>core</module></project>', 'core/pom.xml': '<project/>' });
    expect(maven.commands('test')).toEqual(['mvn -B test --offline']);
    expect(maven.commands('test', { cwd: 'core' })).toEqual(['mvn -B test -pl ./core -am --offline']);
  });

  test('a list of tests is split among their owners', () => {
    const project = planned({
      ...members,
      'api/go.mod': '',
      'api/x/a_test.go': 'func TestA(t)\nfunc TestB(t)\n',
      'py/pytest.ini': '',
      'py/test_a.py': '',
      'py/test_b.py': '',
    });
    const tests = [
      { file: 'packages/a/a.test.ts' },
      { file: 'api/x/a_test.go', name: 'TestB' },
      { file: 'py/test_a.py' },
      { file: 'py/test_b.py', name: 'test_b' },
    ];
    expect(project.commands('test', { tests })).toEqual([
      'packages/a: npm run test -- a.test.ts',
      "api: go test -run '^(TestB)$' ./x",
      'py: python3 -m pytest test_a.py test_b.py',
    ]);
    expect(project.commands('test', { tests: [] })).toEqual([]);
    const many = Array.from({ length: 500 }, (_, n) => ({ file: `py/test_number_${n}.py` }));
    expect(project.commands('test', { tests: many })).toEqual(['py: python3 -m pytest']);
  });
});

describe('known traps', () => {
  test('pytest in an optional extra is run with that extra', () => {
    const project = planned({
      'pyproject.toml': '[project.optional-dependencies]\ndocs = ["x"]\ndev = ["pytest>=8"]\n',
      'uv.lock': '',
    });
    expect(project.commands('test')).toEqual(['uv run --extra dev pytest']);
    expect(project.plan('test').steps[0].lacks()).toMatchObject({ what: 'pytest', fix: 'uv sync --extra dev' });
  });

  test('a Go workspace is run module by module', () => {
    const project = planned({
      'go.work': 'use (\n\t./a // first\n\t./b\n)\n',
      'a/go.mod': '',
      'b/go.mod': '',
      'c/go.mod': '',
    });
    expect(project.commands('test')).toEqual(['a: go test ./...', 'b: go test ./...']);
    expect(project.commands('lint')).toEqual(['a: go vet ./...', 'b: go vet ./...']);
    expect(project.plan('test', { cwd: 'c' }).steps[0].env.GOWORK).toBe('off');
  });

  test.for([
    ['build.gradle', "tasks.register('slowTest', Test) {}"],
    ['build.gradle', 'task slowTest(type: Test) {}'],
    ['build.gradle', 'testing { suites { slowTest(JvmTestSuite) {} } }'],
    ['build.gradle.kts', 'tasks.register<Test>("slowTest") {}'],
    ['build.gradle.kts', 'val slowTest by tasks.registering(Test::class) {}'],
  ])("Gradle's own test task is run or offered: %s %s", ([name, text]) => {
    const project = planned({ [name]: text, gradlew: '' });
    expect(project.commands('test', { filter: 'CartIT' })).toEqual([
      './gradlew --continue --offline test --tests CartIT slowTest --tests CartIT',
    ]);
    expect(project.plan('test').notes).toEqual([expect.stringContaining('slowTest')]);
    expect(project.commands('run', { script: 'slowTest' })).toEqual(['./gradlew slowTest --offline']);
  });
});

describe('sextant.json', () => {
  const files = { 'package.json': withScripts({ test: 'jest' }), 'api/go.mod': '', 'api/a.go': '' };

  test('an override wins, in each of its forms', () => {
    const commands = {
      test: `A=1 ./check --name "a b" 'c' && ./again`,
      build: ['make', 'a b'],
      lint: { command: 'lint', fix: 'lint --fix', file: ['--only={file}'] },
      seed: 'node seed.js',
    };
    const project = planned(files, commands);
    expect(project.commands('test')).toEqual(["./check --name 'a b' c && ./again"]);
    expect(project.commands('build')).toEqual(["make 'a b'"]);
    expect(project.commands('lint', { fix: true, file: 'api/a.go' })).toEqual(['lint --fix --only=api/a.go']);
    expect(project.commands('run', { script: 'seed' })).toEqual(['node seed.js']);
  });

  test('an override with a cwd replaces only that folder', () => {
    const project = planned(files, {
      test: [{ command: 'gotestsum', cwd: 'api', filter: ['--', '-run', '{filter}'] }],
    });
    expect(project.commands('test', { filter: '$&' })).toEqual([
      "api: gotestsum -- -run '$&'",
      "npm run test -- -t '$&'",
    ]);
  });

  test.for<[unknown, string]>([
    ['make', 'commands must be an object'],
    [{ test: 5 }, 'commands.test must be a string, a list of strings or an object'],
    [{ test: [] }, 'commands.test is empty'],
    [{ test: 'a | b' }, 'commands.test needs a shell'],
    [{ test: 'cd a && b' }, 'give the folder as "cwd"'],
    [{ test: { cmd: 'a' } }, 'has the unknown key "cmd"'],
    [
      { test: [{ command: 'a' }, { command: 'a', filter: ['-k'] }] },
      'commands.test[1].filter must be a list of strings, one of which holds {filter}',
    ],
    [{ test: { command: 'a', cwd: '../x' } }, 'must be a folder inside the project'],
    [{ test: { command: 'a', cwd: 'absent' } }, 'which is not a folder'],
    [{ test: { command: 'a', fix: 'b' } }, 'is only for lint and format'],
  ])('%j is refused', ([commands, message]) => {
    expect(() => planned(files, commands).plan('test')).toThrow(message);
  });
});

describe('bad input', () => {
  test.for([
    ['Cargo.toml', '[package]\nname = shop\n', /on line 2\. Correct/],
    ['Taskfile.yml', 'tasks:\n\ttest: a\n', /line 2, column 1\. Correct/],
  ] as const)('the line at fault in %s is given', ([name, text, place]) => {
    expect(() => planned({ [name]: Buffer.from(text) }).plan('test')).toThrow(place);
  });

  test.for(['package.json', 'Cargo.toml', 'pyproject.toml', 'pom.xml', 'pubspec.yaml'])(
    'a malformed %s is named',
    (name) => {
      const project = planned({ [`app/${name}`]: '<a> = {: [\n: -' });
      expect(() => project.plan('test')).toThrow(`app/${name} is malformed`);
      expect(project.summary()).toBe('');
    },
  );

  test('values of the wrong shape are passed over', () => {
    expect(
      planned({ 'package.json': json({ scripts: ['a'], workspaces: 3, devDependencies: null }) }).commands('test'),
    ).toEqual([]);
  });

  test('a filter or a file cannot become an option', () => {
    const project = planned({ 'pytest.ini': '', '-p_test.py': '', '@a_test.py': '' });
    for (const filter of ['--collect-only', ' -x', '@options', 'a\nb']) {
      expect(() => project.plan('test', { filter })).toThrow('filter must be one line');
    }
    expect(project.commands('test', { file: '-p_test.py' })).toEqual(['python3 -m pytest ./-p_test.py']);
    expect(project.commands('test', { file: '@a_test.py' })).toEqual(['python3 -m pytest ./@a_test.py']);
  });

  test('a fix never reaches beyond the file that was named', () => {
    const project = planned({ 'Cargo.toml': '', 'src/a.rs': '' });
    expect(() => project.plan('format', { fix: true, file: 'src/a.rs' })).toThrow('cannot be limited to src/a.rs');
  });

  test('a missing command says how to supply one', () => {
    expect(() => planned({ 'package.json': '{}' }).plan('lint')).toThrow('commands.lint in sextant.json');
  });
});
