// The `sextant` command. It is CommonJS so that nothing waits for Node's module loader to start.
import { launchHook } from '../hook/launch.ts';
import { launchProgram } from './launch.ts';

const [name, ...words] = process.argv.slice(2);
if (name === 'hook-check' && !words.includes('--help') && !words.includes('-h')) launchHook(words);
else void launchProgram();
