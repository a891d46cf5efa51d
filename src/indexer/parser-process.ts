// A program of its own, which passes jobs to a parser's thread, since only a thread can be given a large stack.
import { parserThread } from './parser-hosts.ts';

const NURSERY_MB = 48;

const thread = parserThread(
  {
    result: (result) => process.send?.(result),
    failure: (detail) => process.send?.({ skip: { code: 'parser_failed', detail } }),
  },
  NURSERY_MB,
);
process.on('message', thread.send);
// Sextant has gone. An orderly exit would wait for the parser.
process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
