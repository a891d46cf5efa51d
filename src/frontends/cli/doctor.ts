// `sextant doctor`: the `health` report in full, with a handshake against each registered server.
import { type Health, healthTool, overviewOf } from '../../tools/health.ts';
import { BUDGET } from '../../tools/runtime/arguments.ts';
import { Engine } from '../../tools/runtime/engine.ts';
import { execute } from '../../tools/runtime/execute.ts';
import { print, readFlags } from './command.ts';
import { cliConnection, ProgressLine } from './terminal.ts';

export async function doctorCommand(words: string[]): Promise<number> {
  const { json: isJson, project } = readFlags(words, { json: { type: 'boolean' }, project: { type: 'string' } });
  const engine = new Engine();
  const progress = new ProgressLine();
  const input = { max_tokens: BUDGET.most, ...(project !== undefined && { project }) };
  const { json, text, error } = await execute(engine, cliConnection(), healthTool(true), input, {
    onProgress: progress.show,
  }).finally(() => {
    progress.clear();
    return engine.close();
  });
  const health = json as typeof json & Health;
  if (isJson) await print(JSON.stringify(json));
  else if (error) console.error(text);
  else await print(doctorText(health));
  return error || health.status === 'error' ? 1 : 0;
}

function doctorText(health: Health): string {
  const overview = [['project', health.root || 'none'], ...overviewOf(health)];
  const width = Math.max(...overview.map(([label = '']) => label.length));
  const findings = health.findings.flatMap(({ severity, subject, message, fix }) => [
    `${severity.padEnd(7)}  ${subject}: ${message}`,
    ...(fix ? [`${''.padEnd(7)}  Fix: ${fix}`] : []),
  ]);
  const lines = [...overview.map(([label = '', text]) => `${label.padEnd(width)}  ${text}`), '', ...findings];
  // Names from a repository's files must not steer the terminal.
  return lines.map((line) => line.replace(/\p{Cc}/gu, ' ')).join('\n');
}
