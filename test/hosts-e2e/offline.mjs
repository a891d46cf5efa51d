// Runs inside a network namespace that has only loopback: one host against the mock model.
// Standard input is the job, as JSON, and standard output is what happened.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { json, text } from 'node:stream/consumers';
import { startMockModel } from './mock-model.mjs';

const { command, cwd, env, steps, port } = await json(process.stdin);
execFileSync('ip', ['link', 'set', 'lo', 'up']);
const model = await startMockModel(steps, port);
const host = spawn(command[0], command.slice(1), { cwd, env, stdio: ['ignore', 'pipe', 'pipe'], timeout: 240_000 });
const [stdout, stderr, [status]] = await Promise.all([text(host.stdout), text(host.stderr), once(host, 'exit')]);
model.close();
process.stdout.write(JSON.stringify({ status, log: stdout + stderr, turns: model.turns }));
