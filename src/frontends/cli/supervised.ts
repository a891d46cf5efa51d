import { resolve } from 'node:path';
import { assetPath } from '../../model/assets.ts';
import { Home } from '../../store/home.ts';
import { Installation } from '../supervisor/installation.ts';
import { readMessages } from '../supervisor/messages.ts';
import { Supervisor } from '../supervisor/supervisor.ts';
import { readFlags, readToolSet } from './command.ts';

/** Everything that it needs is imported above, since an upgrade may replace the files while it runs. */
export async function supervisedCommand(words: string[]): Promise<number> {
  const { tools, project = '.' } = readFlags(words, { tools: { type: 'string' }, project: { type: 'string' } });
  const write = (line: string): void => void process.stdout.write(line);
  const supervisor = new Supervisor(
    new Installation(process.argv[1] ?? assetPath('sextant.js'), new Home()),
    [`--tools=${readToolSet(tools)}`, `--project=${resolve(project)}`],
    write,
  );
  readMessages(process.stdin, (message) => supervisor.fromHost(message), write);
  await new Promise((gone) => {
    process.stdin.once('end', gone).once('close', gone);
    process.once('SIGTERM', gone).once('SIGINT', gone);
  });
  await supervisor.close();
  return 0;
}
