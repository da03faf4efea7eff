import { join, resolve } from 'node:path';
import { TeamdError } from '@teamd/shared/errors';
import { WORKER_MARK_VARIABLE } from '@teamd/shared/names';
import { platform } from '@teamd/shared/platform/index';
import { decodeText } from '@teamd/shared/text-file';
import { execa } from 'execa';
import { denialsOf } from '../../sandbox/denials.ts';
import { type Denials, writePlan } from '../../sandbox/plan.ts';
import type { Clock } from '../../support/clock.ts';
import { untilSettled } from '../../support/deadline.ts';
import { textAt } from '../../support/files.ts';
import { findProgram } from '../../support/find-program.ts';
import type { ProgramCommand, ProgramResult, ShellCommand, ShellResult } from '../contract.ts';
import { endingOf } from './agent-process.ts';
import type { Printed } from './printed.ts';
import type { Run } from './runs.ts';
import type { LocalSandbox } from './sandbox/sandbox.ts';

const DRAIN_MS = 1_000;
const OPTIONS = { extendEnv: false, reject: false, detached: platform.hasProcessGroups, windowsHide: true } as const;

export async function runShell(
  run: Run,
  command: ShellCommand,
  clock: Clock,
  sandbox: LocalSandbox,
  printed: Printed,
): Promise<ShellResult> {
  const { script, cwd, input } = command;
  try {
    const shell = platform.shell((program) => findProgram(program, command.env));
    const env = { ...command.env, PWD: cwd, [WORKER_MARK_VARIABLE]: run.mark };
    const policy =
      command.sandbox && (await sandbox.policy(command.sandbox, { cwd, env, temp: join(run.folder, 'tmp') }));
    if (run.isOver) throw new TeamdError('cancelled', 'The command was stopped as it started.');
    const report = join(run.folder, 'denials.json');
    const [program = shell, ...args] = policy ? writePlan(run.folder, { policy, shell, report }) : [shell, '-c'];
    const child = execa(program, [...args, script], { ...OPTIONS, cwd, env, buffer: false });
    for (const stream of ['stdout', 'stderr'] as const)
      child[stream].setEncoding('utf8').on('data', (text: string) => printed.add(stream, text));
    child.stdin.on('error', () => {}).end(input);
    const exited = endingOf(child);
    run.adopt({ pid: child.pid, exited });
    const ending = await exited;
    const seen = textAt(report);
    await run.end();
    // Its pipes close now that nothing of it is left.
    await untilSettled(clock, DRAIN_MS, child);
    const output = printed.all();
    const passed = ending === 'status 0';
    const denials = policy && seen && !passed ? denialsOf(policy, JSON.parse(seen) as Denials, output, env) : undefined;
    return { ending, passed, output, denials };
  } finally {
    await run.end();
  }
}

export async function runProgram(run: Run, launch: ProgramCommand): Promise<ProgramResult> {
  const { command, args, cwd, env, input, files, enoughBytes } = launch;
  try {
    const program = findProgram(command, env);
    if (!program) throw new TeamdError('not_found', `${command} is not on PATH. Install it.`);
    const child = execa(resolve(program), args, {
      ...OPTIONS,
      cwd,
      env,
      ...(input ? { input } : { stdin: files?.input ? { file: files.input } : 'ignore' }),
      ...(files?.output && { stdout: { file: files.output }, buffer: { stdout: false } }),
      encoding: 'buffer',
      stripFinalNewline: false,
      ...(enoughBytes && { maxBuffer: { stdout: enoughBytes } }),
    });
    run.adopt({ pid: child.pid, exited: child });
    const { stdout, stderr, isMaxBuffer, failed, exitCode, originalMessage = '' } = await child;
    const isCut = enoughBytes !== undefined && stdout?.length === enoughBytes && isMaxBuffer;
    // A program can exit with 0 although its input was not read or its output was lost, as on a full disk.
    const isBroken = failed && exitCode === 0;
    return {
      ...(isCut ? { status: 0, isCut } : { status: isBroken ? undefined : exitCode }),
      stdout: decodeText(stdout ?? new Uint8Array()),
      stderr: (!isBroken && decodeText(stderr ?? new Uint8Array()).trim()) || originalMessage,
    };
  } finally {
    await run.forget();
  }
}
