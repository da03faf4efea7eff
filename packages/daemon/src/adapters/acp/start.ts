// From a new process to a session that takes prompts.
import { stripVTControlCharacters } from 'node:util';
import { RequestError } from '@agentclientprotocol/sdk';
import { TeamdError } from '@teamd/shared/errors';
import { oneLine } from '@teamd/shared/text';
import { decodeText } from '@teamd/shared/text-file';
import type { Clock } from '../../support/clock.ts';
import { untilSettled } from '../../support/deadline.ts';
import { type AgentProcess, type Session, type SessionEvent, type SessionSpec, StartFailure } from '../contract.ts';
import { sandboxRule } from '../sandbox-rule.ts';
import { ConfinedShell, HOW_TO_LEAVE } from './confined-shell.ts';
import { Connection } from './connection.ts';
import { Handshake } from './handshake.ts';
import { failureOf } from './outcome.ts';
import type { Launch, Profile } from './profile.ts';
import type { SessionContext } from './prompt.ts';
import { AcpSession } from './session.ts';

/** Some leads' CLIs give up on a tool call after 60 s. */
const START_TIMEOUT_S = 40;
const PRINTED_CHARS = 4_000;
const SHOWN_CHARS = 250;
const PORT_TRIES = 3;
/** The connection may break a moment before the process is seen to end. */
const EXIT_WAIT_MS = 1_000;

/** Rejects when the start cannot succeed any more, with what the agent printed in place of an answer. */
function watchStart(
  profile: Profile,
  child: AgentProcess,
  handshake: Handshake,
  clock: Clock,
  done: AbortSignal,
): Promise<never> {
  return new Promise((_, reject) => {
    let printed = '';
    const shown = (text: string) => oneLine(stripVTControlCharacters(text).trim(), SHOWN_CHARS);
    const stopListening = child.onOutput((chunk) => {
      if (printed.length < PRINTED_CHARS) printed += decodeText(chunk.subarray(0, PRINTED_CHARS));
      const asksForLogin = handshake.step === 'initialize' && profile.loginPrompt?.test(printed);
      if (asksForLogin) reject(new StartFailure({ cause: 'login', detail: shown(printed) }));
    });
    const cancelTimeout = clock.after(START_TIMEOUT_S * 1000, () => {
      const skipped = shown(printed.replace(/^\{.*"jsonrpc".*$/gm, ''));
      const stderr = shown(child.stderrTail().slice(-SHOWN_CHARS));
      const detail = [
        `No answer to ${handshake.step} within ${START_TIMEOUT_S} s.`,
        skipped && `Skipped on stdout: ${skipped}`,
        stderr && `End of stderr: ${stderr}`,
      ];
      const cause = handshake.step === 'authenticate' ? 'login' : 'other';
      reject(new StartFailure({ cause, detail: detail.filter(Boolean).join(' ') }));
    });
    void child.exited.then((how) => reject(new Error(`${profile.name} ended with ${how}`)));
    done.addEventListener('abort', () => {
      cancelTimeout();
      stopListening();
    });
  });
}

async function openSession(
  profile: Profile,
  launch: Launch,
  child: AgentProcess,
  spec: SessionSpec,
  { emit, shell }: Pick<SessionContext, 'emit' | 'shell'>,
): Promise<Session> {
  const connection = new Connection(child, profile.answers);
  const handshake = new Handshake(connection.agent, profile, launch, spec);
  const open = async () => {
    const id = await handshake.run();
    const session = new AcpSession({ id, connection, handshake, profile, launch, spec, emit, shell });
    await session.openSideChannel();
    const paysWith = profile.paysWith?.(spec, handshake.model);
    if (paysWith) emit({ type: 'login', paysWith });
    void child.exited.then(() => session.close());
    return session;
  };
  const done = new AbortController();
  try {
    return await Promise.race([open(), watchStart(profile, child, handshake, spec.clock, done.signal)]);
  } catch (error) {
    if (!(error instanceof RequestError)) throw error;
    const failure = failureOf(error, spec.clock.now());
    throw new StartFailure(handshake.step === 'authenticate' ? { ...failure, cause: 'login' } : failure);
  } finally {
    done.abort();
    launch.tidyUp?.();
  }
}

async function lostItsPort({ portTaken }: Profile, child: AgentProcess, clock: Clock): Promise<boolean> {
  if (!portTaken) return false;
  const ending = await untilSettled(clock, EXIT_WAIT_MS, child.exited);
  return ending !== undefined && portTaken.test(child.stderrTail());
}

async function startAgent(
  profile: Profile,
  spec: SessionSpec,
  context: Pick<SessionContext, 'emit' | 'shell'>,
): Promise<Session> {
  const { command, args } = spec.program;
  for (let tries = 0; tries < PORT_TRIES; tries++) {
    const launch = await profile.launch(spec, context.shell?.path);
    const child = spec.spawn({ command, args: [...args, ...launch.args] }, launch.env);
    try {
      return await openSession(profile, launch, child, spec, context);
    } catch (error) {
      const isExplained = error instanceof StartFailure || error instanceof TeamdError;
      if (isExplained || !(await lostItsPort(profile, child, spec.clock))) throw error;
    }
  }
  const detail = `It could not listen on any of ${PORT_TRIES} free ports. Allow it to listen on 127.0.0.1.`;
  throw new StartFailure({ cause: 'other', detail });
}

export async function startSession(
  profile: Profile,
  spec: SessionSpec,
  emit: (event: SessionEvent) => void,
): Promise<Session> {
  const { sandbox: policy, instructions } = spec;
  if (!policy || !profile.shell) return startAgent(profile, { ...spec, sandbox: undefined }, { emit });
  const shell = new ConfinedShell(policy, profile.shell, spec, emit);
  const told = policy.isShared ? instructions : `${instructions}\n${sandboxRule(policy, HOW_TO_LEAVE)}`;
  try {
    await shell.open();
    return await startAgent(profile, { ...spec, instructions: told }, { emit, shell });
  } catch (error) {
    shell.close();
    throw error;
  }
}
