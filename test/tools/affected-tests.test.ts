import { expect, test } from 'vitest';
import { project, type TestProject } from '../support/project.ts';

async function testsToRun(made: TestProject) {
  const { tests_to_run } = await made.call('changes', { precise: false });
  return tests_to_run.map(({ kind, file_path, name }) => (kind === 'Module' ? file_path : name));
}

const SETTINGS = 'INSTALLED_APPS = []\nUSE_TZ = True\nPAGE_SIZE = 20\n';
const VIEWS = 'def index(request):\n    return 1\n\ndef health(request):\n    return 2\n';
const SITE = {
  'manage.py': '',
  'site_/settings.py': SETTINGS,
  'shop/views/settings.py': 'LIMIT = 3\n',
  'shop/views/pages.py': VIEWS,
  'shop/paging.py': 'from django.conf import settings\n\ndef size():\n    return settings.PAGE_SIZE\n',
  'shop/urls.py':
    'from django.urls import path\nfrom shop.views import pages\n\nurlpatterns = [\n    path(\n        "",\n        pages.index,\n        name="index",\n    ),\n    path("health/<int:n>", pages.health),\n]\n',
  'shop/tests/test_pages.py':
    'class PagesTest:\n    def test_index(self):\n        self.client.get(reverse("shop:index"))\n\n    def test_health(self):\n        self.client.get("/health/1?full")\n',
  'shop/tests/test_paging.py':
    'from shop.paging import size\n\nclass PagingTest:\n    def assert_size(self):\n        size()\n\n    def test_size(self):\n        self.assert_size()\n\n    def test_other(self):\n        pass\n',
};
const EVERY_FILE = ['shop/tests/test_pages.py', 'shop/tests/test_paging.py'];

test.each([
  ['a setting that only Django reads', { 'site_/settings.py': SETTINGS.replace('True', 'False') }, EVERY_FILE],
  ['a deleted setting', { 'site_/settings.py': SETTINGS.replace('USE_TZ = True\n', '') }, EVERY_FILE],
  ['a setting with a user', { 'site_/settings.py': SETTINGS.replace('20', '5') }, ['test_size', ...EVERY_FILE]],
  ['a view that is named settings', { 'shop/views/settings.py': 'LIMIT = 4\n' }, []],
  ['a view behind a named route', { 'shop/views/pages.py': VIEWS.replace('1', '3') }, ['test_index']],
  ['a view behind a path', { 'shop/views/pages.py': VIEWS.replace('2', '3') }, ['test_health']],
  ["what a test's helper calls", { 'shop/paging.py': 'def size():\n    return 1\n' }, ['test_size']],
])('%s reaches its tests', async (_, change, expected) => {
  const site = project(SITE, { git: true });
  site.write(change);
  expect(await testsToRun(site)).toEqual(expected);
});

test('a decorated handler is reached by its path, and a set-up method by its class', async () => {
  const app = '@app.get("/items/{id}")\ndef item(id):\n    return 1\n\ndef seed():\n    return 2\n';
  const made = project(
    {
      'app.py': app,
      'tests/test_app.py':
        'from app import seed\n\ndef test_item(client):\n    client.get("/api/items/7")\n\ndef test_users(client):\n    client.get("/api/users/7")\n\nclass SeedTest:\n    def setUp(self):\n        seed()\n\n    def test_a(self):\n        pass\n\n    def test_b(self):\n        pass\n',
      'page.html': 'a',
    },
    { git: true },
  );
  made.write({ 'app.py': app.replace('1', '3').replace('2', '4'), 'page.html': 'b' });
  const text = await made.text('changes', { precise: false });
  expect(text).toContain('tests/test_app.py: test_item, SeedTest.{test_a, test_b}\n');
  expect(text).toContain('References cannot show which tests depend on page.html.');
});

const CRATE = {
  'Cargo.toml': '[package]\nname = "clock"\n',
  'src/main.rs': 'mod format;\nmod report;\n\nfn main() {\n    report::line();\n}\n',
  'src/format.rs': 'pub fn pad() {}\n\n#[test]\nfn pads() {\n    pad();\n}\n',
  'src/report.rs':
    'use crate::format::pad;\n\npub fn line() {\n    pad();\n}\n\n#[cfg(test)]\nfn sample() {\n    line();\n}\n\n#[test]\nfn reports() {\n    sample();\n}\n',
  'tests/cli.rs':
    'fn program() -> &\'static str {\n    env!("CARGO_BIN_EXE_clock")\n}\n\n#[test]\nfn starts() {\n    program();\n}\n\n#[test]\nfn unrelated() {}\n',
};

test("a renamed Rust module reaches its own tests, its users' and those that run the program", async () => {
  const crate = project(CRATE, { git: true });
  crate.git('mv', 'src/format.rs', 'src/layout.rs');
  expect((await testsToRun(crate)).sort()).toEqual(['pads', 'reports', 'starts']);
});

test('a new `mod` line affects nothing that imports from its file', async () => {
  const crate = project({ ...CRATE, 'src/format.rs': 'pub fn pad() {}\n' }, { git: true });
  crate.write({ 'src/format.rs': 'mod extra;\npub fn pad() {}\n', 'src/format/extra.rs': '' });
  expect(await crate.call('changes', { precise: false })).toMatchObject({ impacted: [], tests_to_run: [] });
});

test('plan_change shows a line once, and keeps doubts about callers of callers apart', async () => {
  const made = project({
    'a.py':
      'def tidy(x):\n    return x\n\nclass Row:\n    def save(self):\n        tidy(tidy(1))\n\ndef store(row):\n    row.save()\n',
  });
  const text = await made.text('plan_change', { target: 'tidy', precise: false });
  expect(text).toContain(' 6 Row.save (x2): tidy(tidy(1))\n');
  expect(text).toContain('Every direct use is proven. Further out, 1 unproven site may use Row.save.');
});

test('plan_change follows no test helper to its tests, and lists no import beside a use', async () => {
  const site = project(SITE);
  const callersOf = async (target: string) =>
    (await site.call('plan_change', { target, precise: false })).blast_radius.callers.map(({ name }) => name);
  expect(await callersOf('size')).toEqual(['assert_size']);
  expect(await callersOf('shop/paging.py')).toEqual(['assert_size']);
});
