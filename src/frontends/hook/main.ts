// The command that `init` gives to hosts.
import { launchHook } from './launch.ts';

launchHook(process.argv.slice(2));
