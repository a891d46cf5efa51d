// The `sextant` command. It is CommonJS so that `hook-check` does not wait for Node's module loader to start.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { launchHook } from '../hook/launch.ts';

const [name, ...words] = process.argv.slice(2);
if (name === 'hook-check' && !words.includes('--help') && !words.includes('-h')) launchHook(words);
else void import(pathToFileURL(join(import.meta.dirname, 'sextant.js')).href);
