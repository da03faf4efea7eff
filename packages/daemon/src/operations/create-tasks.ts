import { TeamdError } from '@teamd/shared/errors';
import type { InputOf, OutputOf } from '@teamd/shared/operations/table';
import { shorten } from '@teamd/shared/text';
import { LOCAL } from '../config/hosts.ts';
import { whyHeld } from '../landing/checks/confining.ts';
import { foreseeBoard } from '../reconcile/board.ts';
import { directs } from '../store/members.ts';
import { admitBatch, type Entry, enterAtOnce, enterInSteps, isLarge } from '../tasks/create.ts';
import { checkMayCreate } from '../tasks/worker-tasks.ts';
import { checkGatesAreAccepted } from '../teams/trust.ts';
import { gatesOf } from '../workers/gates.ts';
import type { Handler } from './call.ts';
import { howToWait, joinHints } from './hints.ts';
import { memberIn, sharedTeamOf } from './scope.ts';
import { shownTask } from './shown-tasks.ts';

/** Keeps the result of the largest call within the limit. */
const ECHOED_TITLE_CHARS = 40;
const PAUSED_HINT =
  'Stored, but paused at max_worker_tasks until the lead has had a say. It will be told. Make no more tasks, and end your turn.';

function entriesOf({ team: _, tasks, title, ...fields }: InputOf<'task_create'>): Entry[] {
  if (title !== undefined && !tasks) return [{ title, ...fields }];
  if (tasks && title === undefined && Object.keys(fields).length === 0) return tasks;
  throw new TeamdError('invalid', 'Pass either `title`, with the fields of that one task, or `tasks` alone.');
}

export type CreateNeeds = 'host' | 'hosts' | 'processes' | 'reader' | 'retryQueue' | 'settings' | 'verdicts';

export const createTasks: Handler<'task_create', CreateNeeds> = async (input, call) => {
  const { store, verdicts } = call;
  const team = sharedTeamOf(call, input.team);
  const me = memberIn(call, team);
  const entries = entriesOf(input);
  checkGatesAreAccepted(call, team);
  const areChecksHere = call.settings.of(team).gate_host.includes(LOCAL);
  const here = Object.entries(gatesOf(call, team)).filter(([name]) => areChecksHere || name === 'task_created');
  const held = await whyHeld(call, team, here);
  checkMayCreate(call, team, me);
  const gates = Object.keys(gatesOf(call, team));
  const needsVetting = gates.includes('task_created');
  let ids: number[] = [];

  const resultOf = (hint: string | undefined): OutputOf<'task_create'> => {
    const tasks = ids.map((id) => shownTask(store, store.tasks.require(id)));
    const shown = input.tasks
      ? { tasks: tasks.map((task) => ({ ...task, title: shorten(task.title, ECHOED_TITLE_CHARS) })) }
      : { task: tasks[0] };
    return {
      ...shown,
      gates,
      hint: joinHints(gates.length === 0 && "No gate applies, so a task is complete on its worker's word.", held, hint),
    };
  };
  const started = () => {
    const standstill = foreseeBoard(call, team.id, directs(me));
    if (store.tasks.get(ids[0] ?? null)?.isPaused) return resultOf(PAUSED_HINT);
    return resultOf(standstill ?? (directs(me) ? howToWait(call) : undefined));
  };

  const batch = { team, creator: me, entries };
  // The verdict is listened for at once, since the gate starts as soon as this has committed.
  const finish = (enter: () => number[]) => {
    const result = call.commit(() => {
      ids = enter();
      admitBatch(call, batch, ids, needsVetting);
      return needsVetting
        ? resultOf(
            `The task_created gate ${held ? 'has yet to run' : 'is still running'}. If it blocks, nothing is created and mail says why.`,
          )
        : started();
    });
    return {
      result,
      pending: needsVetting && !held && ids[0] !== undefined ? verdicts.wait(ids[0], call.cancelled) : undefined,
    };
  };
  const { result, pending } = isLarge(batch)
    ? await enterInSteps(call, batch, call.cancelled, (entered) => finish(() => entered))
    : finish(() => enterAtOnce(store, batch));
  const verdict = await pending;
  if (verdict?.passed === false) throw new TeamdError('forbidden', verdict.text);
  return verdict ? store.transaction(started) : result;
};
