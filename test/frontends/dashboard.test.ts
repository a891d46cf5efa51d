import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Browser, chromium, type Page } from 'playwright-core';
import { afterAll, expect, onTestFinished, type TestContext, test } from 'vitest';
import { recordHookUsage } from '../../src/store/hook-usage.ts';
import { findProgram } from '../../src/workspace/processes/find-program.ts';
import { scratchFolder } from '../support/files.ts';
import { KEY, PATIENTLY, serve } from '../support/http.ts';
import { CLI, project } from '../support/project.ts';

const MARKUP = '<img src=x onerror=document.title=1>';

const FILES = {
  'money/round.ts': `export function round(amount: number) {\n  return amount; // ${MARKUP}</pre>\n}`,
  'cart/total.ts': "import { round } from '../money/round';\nexport function total() {\n  return round(1);\n}",
  'cart/lines/line.ts': 'export const line = 1;',
  'constructor/checkout.ts':
    "import { total } from '../cart/total';\nexport function checkout() {\n  return total();\n}",
  'a&amp;b/odd.ts': `import { round } from '../money/round';\nexport class Odd {\n  '${MARKUP}'() { return round(2); }\n}`,
  'tools/report.py': 'def report(:\n    pass\n',
};

let browser: Promise<Browser> | undefined;
afterAll(async () => (await browser)?.close());

/** A page that fails the test if it asks any other origin for anything, or throws. */
async function visit(context: TestContext, url: string, colorScheme: 'light' | 'dark' = 'light') {
  const executablePath = ['chromium', 'chromium-browser', 'google-chrome']
    .map((name) => findProgram(name))
    .find(Boolean);
  if (!executablePath) context.skip('Chromium is not on PATH');
  browser ??= chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
  const page = await (await browser).newPage({ colorScheme });
  page.setDefaultTimeout(60_000);
  const faults: string[] = [];
  page.on('request', (request) => request.url().startsWith(new URL(url).origin) || faults.push(request.url()));
  page.on('pageerror', ({ message }) => faults.push(message));
  page.on('console', (message) => /Content Security|Trusted/.test(message.text()) && faults.push(message.text()));
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  await page.goto(url);
  return page;
}

const panel = (page: Page, name: string) => page.getByRole('region', { name, exact: true });

async function tabTo(page: Page, label: RegExp) {
  for (let presses = 0; presses < 40; presses++) {
    await page.keyboard.press('Tab');
    if (label.test(await page.evaluate('document.activeElement.ariaLabel ?? document.activeElement.textContent')))
      return;
  }
  throw new Error(`Tab never reaches ${label}`);
}

test('the overview shows what agents used, not what the dashboard did, and how well each language is known', async (context) => {
  const shop = project(FILES, { ownHome: true });
  const { _meta } = await shop.call('read_code', { symbol: 'total' });
  recordHookUsage(shop.engine.home, 'claude', { advised: 7, substituted: 2 });
  const page = await visit(context, (await serve(shop)).server.url);
  await panel(page, 'Index health')
    .getByRole('row', { name: /^python linked 1 1/ })
    .waitFor();
  await page.reload();
  for (const name of ['Tokens', 'Hook results']) await panel(page, name).getByText('Show as a table').click();
  expect(await panel(page, 'Tokens').getByRole('cell').last().textContent()).toBe(String(_meta.tokens_used));
  expect((await panel(page, 'Hook results').getByRole('cell').allTextContents()).slice(1)).toEqual(['7', '2', '0']);
  expect(await panel(page, 'Hook results').locator('rect').count()).toBe(3);
  expect(await panel(page, 'Calls by tool').locator('code').allTextContents()).toEqual(['read_code']);
});

test('the keyboard alone goes from a search to the source, and on through the blast radius', async (context) => {
  const shop = project(FILES, { ownHome: true });
  const page = await visit(context, (await serve(shop)).server.url);
  await page.getByRole('heading', { name: 'Overview' }).waitFor();
  await page.keyboard.press('/');
  await page.locator('input:focus').waitFor();
  await page.keyboard.type('round');
  await page.getByRole('link', { name: /^round Function/ }).waitFor();
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await panel(page, 'Source').getByText(`${MARKUP}</pre>`).waitFor();
  await page.locator('.box.depth-2', { hasText: 'checkout' }).waitFor();
  expect((await page.locator('.box.depth-1 > title').allTextContents()).sort()).toEqual([`Odd.${MARKUP}`, 'total']);
  expect([await page.locator('main img').count(), await page.title()]).toEqual([0, expect.stringContaining('Symbols')]);

  await tabTo(page, /^total, cart/);
  await page.keyboard.press('Enter');
  await panel(page, 'Source').getByText('return round(1);').waitFor();
  await page.goBack();
  await page.getByRole('heading', { name: 'round' }).waitFor();

  // Enter does not have to wait for the results.
  await page.keyboard.press('/');
  await page.keyboard.type('checkout\n');
  await page.getByRole('heading', { name: 'checkout' }).waitFor();
});

test('the map is drawn, leads into a package, and shows an edit on return to the tab', async (context) => {
  const shop = project(FILES, { ownHome: true });
  const page = await visit(context, `${(await serve(shop)).server.url}/#view=map`);
  await page.locator('.box').first().waitFor();
  expect((await page.locator('.box > title').allTextContents()).sort()).toEqual([
    'a&amp;b',
    'cart',
    'constructor',
    'money',
  ]);
  expect(await page.locator('.arrow').count()).toBe(3);
  shop.write({
    'money/round.ts': "import { checkout } from '../constructor/checkout';\nexport const round = () => checkout();",
  });
  await page.evaluate("dispatchEvent(new Event('focus'))");
  await panel(page, 'Cycles').getByRole('cell', { name: '3 packages' }).waitFor();
  await page.getByRole('link', { name: /^cart, / }).click();
  await page.getByRole('heading', { name: 'Packages / cart' }).waitFor();
  await page.locator('.box', { hasText: 'lines' }).first().waitFor();
});

test("the theme is the system's until one is chosen, and a server's key is asked for", async (context) => {
  const shop = project(FILES, { ownHome: true });
  const page = await visit(context, (await serve(shop, { key: KEY })).server.url, 'dark');
  const brightness = async () =>
    Number(/\d+/.exec(await page.evaluate('getComputedStyle(document.body).backgroundColor'))?.[0]);
  expect(await brightness()).toBeLessThan(50);
  await page.getByRole('button', { name: 'Light theme' }).click();
  await page.reload();
  await page.getByLabel(/SEXTANT_HTTP_KEY/).fill('guess');
  expect(await brightness()).toBeGreaterThan(200);
  await page.keyboard.press('Enter');
  await page.getByText('That key is wrong.').waitFor();
  await page.getByLabel(/SEXTANT_HTTP_KEY/).fill(KEY);
  await page.keyboard.press('Enter');
  await panel(page, 'Index health').getByRole('cell', { name: 'typescript' }).first().waitFor();
});

test("web hands its address to the user's browser, and serves the page there", async (context) => {
  if (process.platform === 'win32') context.skip('The stand-in browser is a script with a #! line');
  const shop = project(FILES, { ownHome: true });
  const folder = scratchFolder({
    browser: `#!/usr/bin/env node\nrequire('fs').writeFileSync(__dirname + '/opened', process.argv[2]);`,
  });
  chmodSync(join(folder, 'browser'), 0o755);
  const child = spawn(process.execPath, [CLI, 'web'], {
    cwd: shop.root,
    env: { ...shop.env, BROWSER: join(folder, 'browser') },
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  const opened = () => (existsSync(join(folder, 'opened')) ? readFileSync(join(folder, 'opened'), 'utf8') : '');
  await expect.poll(opened, PATIENTLY).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  const response = await fetch(opened());
  expect(response.headers.get('content-security-policy')).toMatch(/^default-src 'none'/);
  expect(await response.text()).toContain('<title>Sextant</title>');
  child.kill('SIGINT');
  expect(await once(child, 'exit')).toEqual([0, null]);
});
