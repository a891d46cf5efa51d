import { spawn } from 'node:child_process';
import { findProgram } from '../../workspace/processes/find-program.ts';
import { systemProgram } from '../../workspace/processes/windows.ts';
import { readFlags, wholeNumber } from './command.ts';
import { serveHttp } from './serve.ts';

export function webCommand(words: string[]): Promise<number> {
  const flags = readFlags(words, {
    port: { type: 'string' },
    root: { type: 'string', multiple: true },
    project: { type: 'string' },
    'no-open': { type: 'boolean' },
  });
  const roots = [...(flags.project === undefined ? [] : [flags.project]), ...(flags.root ?? [])];
  return serveHttp({ port: wholeNumber('port', flags.port, 0, 65_535) ?? 0, roots }, (url) => {
    // The key stays out of the address, since other users can read a program's arguments. The page asks for it.
    if (!flags['no-open']) openBrowser(url);
    console.error('Press Ctrl+C to stop.');
  });
}

function openBrowser(url: string): void {
  const [name, ...args] = process.env.BROWSER
    ? [process.env.BROWSER]
    : process.platform === 'win32'
      ? [systemProgram('rundll32.exe'), 'url.dll,FileProtocolHandler']
      : [process.platform === 'darwin' ? 'open' : 'xdg-open'];
  const failed = (): void => console.error(`No browser could be started with ${name}. Open ${url} in one.`);
  const program = findProgram(name ?? '');
  if (program === undefined) failed();
  else {
    // The browser is the user's, and goes on after Sextant stops.
    const browser = spawn(program, [...args, url], { detached: true, stdio: 'ignore' });
    browser
      .on('error', failed)
      .on('exit', (status) => status && failed())
      .unref();
  }
}
