// One step being run: its commands in turn, into one log.
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { messageOf } from '../../model/errors.ts';
import { statsOf } from '../../workspace/disk.ts';
import { findProgram, withPathPrefix } from '../../workspace/processes/find-program.ts';
import { type RunningProcess, startProcess } from '../../workspace/processes/start-process.ts';
import type { Lack, Probe } from '../ecosystem.ts';
import type { Folder } from '../folder.ts';
import { ECOSYSTEMS } from '../registry.ts';
import type { Step } from '../step.ts';
import { Capture } from './capture.ts';
import { programLack } from './missing.ts';

export type Ending = { code: number | null } | { lack: Lack };

const LISTENING =
  /\b(listening|ready (in|on)|serving|watching for|(running|started|available) (at|on))\b|\/\/(localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1?\]):\d/i;
/** The first is Sextant's own secret. The second makes a nested `node --test` report to a parent that is not there. */
const WITHHELD = ['SEXTANT_HTTP_KEY', 'NODE_TEST_CONTEXT', 'FORCE_COLOR'];

export class Execution {
  readonly capture: Capture;
  readonly ending: Promise<Ending>;
  /** When it first said something that a server says once it is up. */
  listeningAt: number | undefined;
  lastOutputAt = performance.now();
  private running: RunningProcess | undefined;
  private isStopped = false;

  constructor(
    readonly step: Step,
    private readonly folder: Folder,
    command: string[],
    readonly logPath: string,
  ) {
    this.capture = new Capture(logPath, step.task === undefined ? (line) => this.notice(line) : undefined);
    this.ending = this.runAll([...step.before, command]).finally(() => this.capture.close());
  }

  get pid(): number | undefined {
    return this.running?.pid;
  }

  async stop(): Promise<void> {
    this.isStopped = true;
    await this.running?.stop();
    await this.ending;
  }

  /** Leaves it running, but not at the price of keeping Sextant alive. */
  detach(): void {
    this.running?.unref();
  }

  private notice(line: string): void {
    this.lastOutputAt = performance.now();
    if (this.listeningAt === undefined && LISTENING.test(line)) this.listeningAt = this.lastOutputAt;
  }

  private async runAll(commands: string[][]): Promise<Ending> {
    const [cwd, env] = [this.folder.absolute(), this.environment()];
    const { probe } = this.step;
    if (probe && !(await this.passes(probe, { cwd, env })) && !this.isStopped) return { lack: probe.otherwise };
    for (const [name = '', ...args] of commands) {
      if (this.isStopped) return { code: null };
      const program = findProgram(name, { cwd, env });
      if (program === undefined) {
        const isThere = name.includes('/') && statsOf(join(cwd, name))?.isFile();
        return {
          lack: isThere ? { what: `Permission to run ${name}`, fix: `chmod +x ${name}` } : programLack(this.step, name),
        };
      }
      try {
        this.running = await startProcess(program, args, { cwd, env });
      } catch (error) {
        if (!(error instanceof Error && 'syscall' in error)) throw error;
        return { lack: { what: `A working ${name} (${messageOf(error)})` } };
      }
      this.capture.listen(this.running.stdout);
      this.capture.listen(this.running.stderr);
      const { code } = await (this.isStopped ? this.running.stop() : this.running.exited);
      if (code !== 0 || this.isStopped) return { code };
    }
    return { code: 0 };
  }

  /** A tool that cannot be asked passes, so that the real command reports what is wrong with it. */
  private async passes({ questions }: Probe, place: { cwd: string; env: NodeJS.ProcessEnv }): Promise<boolean> {
    for (const { command, answer } of questions) {
      const program = findProgram(command[0] ?? '', place);
      const running = program && (await startProcess(program, command.slice(1), place).catch(() => undefined));
      if (!running) return true;
      this.running = running;
      running.stderr.resume();
      const printed = text(running.stdout).catch(() => '');
      const { code } = await (this.isStopped ? running.stop() : running.exited);
      if (this.isStopped || (code === 0 && answer.test(await printed))) return true;
    }
    return false;
  }

  private environment(): NodeJS.ProcessEnv {
    const inherited = Object.entries(process.env).filter(([name]) => !WITHHELD.includes(name));
    // CI turns off watch modes and prompts. A named script runs as it would for its author.
    const env = {
      ...Object.fromEntries(inherited),
      PYTHONUNBUFFERED: '1',
      ...(this.step.task && { CI: 'true' }),
      ...this.step.env,
    };
    const names = ECOSYSTEMS.flatMap(({ programFolders = [] }) => programFolders);
    const own = this.folder.upwards.flatMap((each) =>
      names.filter((name) => each.has(name)).map((name) => each.absolute(name)),
    );
    return withPathPrefix(env, own);
  }
}
