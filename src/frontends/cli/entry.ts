// `dist/sextant.js`, which hosts' settings name.
import type { Script } from 'node:vm';
import { launchProgram } from './launch.ts';

/** The build saves its compiled code. */
export const program: Script = await launchProgram();
