// What a read-only connection may ask for.
import { SextantError } from '../../model/errors.ts';
import type { Connection, NextStep, Tool } from '../kit/tool.ts';
import { findTool } from '../registry.ts';
import { readArguments, withDefaults } from './arguments.ts';
import type { RunningCall } from './running-call.ts';

/** Whether a call with these arguments, under their declared names, only reads. A preview of an edit or a run does not count. */
export function onlyReads(tool: Tool, given: Readonly<Record<string, unknown>>): boolean {
  return tool.effect === 'reads' || tool.onlyReads?.(withDefaults(tool, given)) === true;
}

/** A forbidden call is told so even if its arguments are wrong too, since mending them would not help. */
export function permittedArguments(tool: Tool, input: unknown, call: RunningCall): Record<string, unknown> {
  const checkPermission = (): void => {
    if (call.connection.isReadOnly && !onlyReads(tool, call.given)) throw forbidden(tool);
  };
  let args: Record<string, unknown>;
  try {
    args = readArguments(tool, input, call.given, call);
  } catch (error) {
    if (error instanceof SextantError && 'missing' in error.details) checkPermission();
    throw error;
  }
  checkPermission();
  return args;
}

export function canTake({ offered, isReadOnly }: Connection, step: NextStep): boolean {
  const tool = offered.has(step.tool) ? findTool(step.tool) : undefined;
  return tool !== undefined && (!isReadOnly || onlyReads(tool, step.args));
}

function forbidden({ name, effect }: Tool): SextantError {
  const action = effect === 'runs' ? 'run commands' : 'write';
  return new SextantError(
    'forbidden',
    `This server is read-only, so ${name} may not ${action}. Start the server with SEXTANT_HTTP_KEY set and --allow-write.`,
    { reason: 'read_only' },
  );
}
