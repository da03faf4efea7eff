// A one-off agent is a worker in a hidden team of its own, which gets one dispatch and is then removed.
import { randomBytes } from 'node:crypto';
import { resolve } from 'node:path';
import { codeOf, messageOf, TeamdError } from '@teamd/shared/errors';
import { limits } from '@teamd/shared/limits';
import type { InputOf, OutputOf } from '@teamd/shared/operations/table';
import { projectOf } from '@teamd/shared/project';
import { counted, shorten } from '@teamd/shared/text';
import { dismiss, eraseExpired, keepAnswer } from '../../history/one-offs.ts';
import { pageOf } from '../../mail/previews.ts';
import { checkText } from '../../mail/text.ts';
import type { Role } from '../../roles/catalogue.ts';
import type { Team } from '../../store/teams.ts';
import type { Worker } from '../../store/workers.ts';
import { untilAborted, withDeadline } from '../../support/deadline.ts';
import { send } from '../../teams/sending.ts';
import { checkFolder } from '../../workers/programs.ts';
import { moveWorker } from '../../workers/transitions.ts';
import { withoutTeamAdvice } from '../../workers/wording.ts';
import type { Call, Handler } from '../call.ts';
import { joinHints } from '../hints.ts';
import { checkNotUnderWorker, memberIn } from '../scope.ts';
import { availableRoles, chooseRole, enlist, MissingProgram, newSessionId, type Order } from './prepare.ts';
import { readEntrySettings } from './sub-agents-settings.ts';
import { Watch } from './watch.ts';

type Result = OutputOf<'run_agent'>;
type Ending = Pick<Result, 'result' | 'status' | 'exit_code' | 'error'>;

/** Those of a shell. */
const EXIT = { failed: 1, timedOut: 124, noProgram: 127 };
const MAX_AVAILABLE_AGENTS = 200;
const MAX_HINT_CHARS = 4_000;
const DAEMON_ENDED =
  'The teamd daemon ended during the run, so the agent was stopped. Call again with this session_id to go on.';

function failure(error: string, exit_code = EXIT.failed, textSoFar = ''): Ending {
  return { result: textSoFar || error, status: textSoFar ? 'partial' : 'error', exit_code, error };
}

function jobOf({ prompt, extra_args = [] }: InputOf<'run_agent'>): string {
  checkText(prompt, 'prompt');
  const extras = extra_args.length > 0 ? ['', 'Further arguments from the caller:', ...extra_args] : [];
  const job = [prompt.trim(), ...extras].join('\n');
  checkText(job, 'prompt');
  return job;
}

async function work(
  call: Call<'clock' | 'supervisor'>,
  order: Order,
  team: Team,
  worker: Worker,
  watch: Watch,
): Promise<Ending> {
  const { store, supervisor, progress } = call;
  const { timeoutMs } = order.entry;
  const runner = supervisor.runner(worker.id);
  progress(`starting ${worker.adapter}`);
  const run = async (signal: AbortSignal) => {
    await Promise.race([runner.start(), untilAborted(signal)]);
    if (signal.aborted) return;
    store.transaction(() => {
      moveWorker(store, worker.id, 'become_ready');
      send(store, order.settings, memberIn(call, team), { text: jobOf(order.input), mentions: [worker.name] });
    });
    await watch.follow(signal);
  };
  try {
    await withDeadline(call.clock, timeoutMs, call.cancelled, run);
  } catch (error) {
    if (!(error instanceof TeamdError)) throw error;
    return failure(`${worker.name} did not start: ${withoutTeamAdvice(error.message)}`);
  }
  const { outcome, text } = watch;
  if (outcome?.kind === 'system') return failure(withoutTeamAdvice(outcome.text));
  if (outcome) return { result: outcome.text, status: 'success', exit_code: 0 };
  const timedOut = `The agent timed out after ${timeoutMs} ms, and was stopped. Go on with its session_id, or raise EXECUTION_TIMEOUT_MS.`;
  return failure(timedOut, EXIT.timedOut, text);
}

/** Only a model's tool result has a limit. */
function fitted({ caller, paths }: Call<'paths'>, team: Team, whole: Result): Result {
  if (caller.role === 'user' || JSON.stringify(whole).length <= limits.toolResultChars) return whole;
  const path = keepAnswer(paths, team, whole.request_id, whole.result);
  const rest = {
    ...whole,
    result: '',
    hint: joinHints(`The result is cut short. All of it is in ${path}.`, whole.hint),
  };
  return { ...rest, result: pageOf(whole.result, 0, limits.toolResultChars - JSON.stringify(rest).length).text };
}

export const runAgent: Handler<
  'run_agent',
  'clock' | 'paths' | 'reader' | 'retryQueue' | 'settings' | 'supervisor'
> = async (input, call) => {
  const { store, caller, supervisor, retryQueue } = call;
  const startedAt = call.clock.now();
  const request_id = `r${randomBytes(6).toString('hex')}`;
  const resultOf = (ending: Ending, more?: Partial<Result>): Result => ({
    ...ending,
    agent: input.agent,
    execution_time: call.clock.now() - startedAt,
    request_id,
    session_id: input.session_id,
    ...more,
  });
  checkNotUnderWorker(call);
  jobOf(input);
  const cwd = checkFolder(resolve(caller.cwd, input.cwd));
  const project = projectOf(cwd, call.paths.home);
  const { settings, warnings } = call.reader.read(project, caller.env);
  const entry = readEntrySettings(caller.env, settings);
  let role: Role;
  try {
    role = chooseRole(call, input.agent, project);
  } catch (error) {
    if (codeOf(error) !== 'not_found') throw error;
    const available_agents = availableRoles(call, project).slice(0, MAX_AVAILABLE_AGENTS);
    return resultOf(failure(messageOf(error)), { available_agents });
  }
  const order = { input, role, project, cwd, settings, entry, sessionId: input.session_id ?? newSessionId() };
  const session_id = entry.remembers ? order.sessionId : input.session_id;

  eraseExpired(call);
  let enlisted: ReturnType<typeof enlist>;
  try {
    enlisted = store.transaction(() => {
      // What a repeat of this call gets from the next daemon, which must not run the job a second time.
      call.commit(() => resultOf(failure(DAEMON_ENDED), { session_id }));
      return enlist(call, order);
    });
  } catch (error) {
    if (error instanceof MissingProgram) return resultOf(failure(error.message, EXIT.noProgram));
    throw error;
  }
  const { team, worker, env, hints } = enlisted;
  call.settings.supply(team.id, env, 'owner');
  const watch = new Watch(call, worker);
  let ending: Ending;
  try {
    ending = await work(call, order, team, worker, watch);
  } finally {
    const left = supervisor.runner(worker.id).live?.conversation.commands.count ?? 0;
    if (left > 0) hints.push(`It left ${counted(left, 'background command')} running, now ended.`);
    const ended = supervisor.end([worker]);
    retryQueue.run(() => dismiss(call, team, worker.id));
    hints.push(...(await ended).map(({ reason }) => `Not all of it ended. ${reason}`));
    // The next call of this session may have begun meanwhile.
    if (store.workers.roster(team.id).length === 0) supervisor.forget([worker.id]);
  }
  const denied = watch.denied.length > 0 ? watch.denied : undefined;
  const denial = denied && 'What is in `denied` needed approval, and nobody was there to give it.';
  const hint = joinHints(denial, ...watch.hints, ...hints, ...entry.warnings, ...warnings);
  return fitted(call, team, resultOf(ending, { session_id, denied, hint: hint && shorten(hint, MAX_HINT_CHARS) }));
};
