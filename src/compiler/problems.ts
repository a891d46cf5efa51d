// Why a compiler could not be asked, and how to fix that.
import { Declined } from '../model/compiling.ts';
import { messageOf } from '../model/errors.ts';
import { type Notice, notice } from '../model/notice.ts';
import { clip, count } from '../model/text.ts';
import type { UserConfig } from '../workspace/user-config.ts';

/** A failure that is already put into words. */
export class Problem extends Error {
  readonly notice: Notice;

  constructor(code: string, message: string, data: Record<string, unknown> = {}) {
    super(message);
    this.notice = notice(code, message, data);
  }
}

export function noServer(what: string, { file }: UserConfig): Problem {
  return new Problem(
    'no_language_server',
    `No language server handles ${what}. To add one, list it under "language_servers" in ${file}.`,
  );
}

export function turnedOff(server: string, { file }: UserConfig): Problem {
  return new Problem('compiler_off', `${server} is turned off in ${file}.`, { server });
}

export function missing(server: string, install: string): Problem {
  return new Problem('compiler_missing', `${server} was not found. To fix that, ${install}.`, { server });
}

export function timedOut(server: string, waitedMs: number, { file }: UserConfig): Problem {
  return new Problem(
    'compiler_timeout',
    `${server} did not answer within ${waitedMs / 1000} s. It may still be loading: ask again, or raise "compiler_timeout_ms" in ${file}.`,
    { server, timeout_ms: waitedMs },
  );
}

export function disagreement(server: string, paths: readonly string[]): Notice {
  const where = paths.length === 1 ? paths[0] : `${count(paths.length, 'file')}, such as ${paths[0]}`;
  return notice(
    'compiler_partial',
    `${server} does not find what the linker proved in ${where}, so it was not trusted to rule anything out there. Check that the project's build includes that code.`,
    { server, files: paths.slice(0, 20) },
  );
}

export function noticeOf(error: unknown, server: string, install: string): Notice {
  if (error instanceof Problem) return error.notice;
  const cause = clip(messageOf(error).trim().replace(/\s+/g, ' '), 400).replace(/\.$/, '');
  if (error instanceof Declined) return notice('compiler_declined', `${server} declined: ${cause}.`, { server });
  // A version manager's stand-in starts, and only then says that it has no such program.
  if (/is not installed for|Unknown binary/.test(cause)) return missing(server, install).notice;
  return notice('compiler_failed', `${server} failed: ${cause}. If that goes on, ${install}.`, { server });
}
