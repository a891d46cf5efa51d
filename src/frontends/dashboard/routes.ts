// The dashboard's static files. They need no key, so they hold nothing of any project: the page asks over REST.
import { readdirSync, readFileSync } from 'node:fs';
import type { Hono } from 'hono';
import { assetPath } from '../../model/assets.ts';
import { extensionOf } from '../../model/paths.ts';

const TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
};

/** Should a name ever be taken for markup, it can still run nothing and send nothing. */
const POLICY =
  "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";

/** The files are read now, so that an upgrade cannot give a page that this server's routes do not fit. */
export function mountDashboard(app: Hono): void {
  for (const name of readdirSync(assetPath('dashboard'))) {
    const body = readFileSync(assetPath('dashboard', name), 'utf8');
    const headers = {
      'content-type': TYPES[extensionOf(name)] ?? 'text/plain',
      'content-security-policy': POLICY,
      'referrer-policy': 'no-referrer',
    };
    app.get(name === 'index.html' ? '/' : `/assets/${name}`, () => new Response(body, { headers }));
  }
}
