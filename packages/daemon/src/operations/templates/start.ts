// team_create with a template. Each step adds only what is missing, so the same call finishes a start that failed.
import { resolve } from 'node:path';
import { TeamdError } from '@teamd/shared/errors';
import type { Backlog } from '@teamd/shared/operations/backlog';
import type { InputOf, OutputOf } from '@teamd/shared/operations/table';
import { shorten } from '@teamd/shared/text';
import { checkText } from '../../mail/text.ts';
import type { Team } from '../../store/teams.ts';
import { send } from '../../teams/sending.ts';
import { checkFolder } from '../../workers/programs.ts';
import { type AdditionNeeds, addAll, describeFailures } from '../additions.ts';
import { linkEarlierTasks } from '../backlog/additions.ts';
import type { Call, Handler } from '../call.ts';
import { createTasks } from '../create-tasks.ts';
import { howToWait, joinHints } from '../hints.ts';
import { checkNotUnderWorker, memberIn, teamOf } from '../scope.ts';
import { createTeam } from '../teams.ts';
import { type Plan, planFor } from './plan.ts';

const HINT_CHARS = 6_000;

async function startSeats(call: Call<AdditionNeeds>, team: Team, { seats }: Plan) {
  const inputs = seats.map(({ input }) => input);
  const { started, failed } = await addAll(call, team, inputs, (outcomes) => outcomes);
  if (failed.length === 0) return started;
  throw new TeamdError(
    'unavailable',
    `${describeFailures(failed)}\nThe team "${team.name}" is kept, and has no goal or tasks yet. Repeat this once that is fixed: it starts only who is missing.`,
  );
}

/** Members that get tasks read the goal with their first. Otherwise it is a job: the manager's, or else everyone's. */
function sendGoal(call: Call<'settings'>, team: Team, { template, tasks }: Plan, text: string): void {
  const { manager, members } = template;
  const names = members.map(({ name }) => name);
  const tell = (mentions: string[], how: { noReply?: boolean; gather?: boolean }) => {
    if (mentions.length === 0) return;
    const { message } = send(call.store, call.settings.of(team), memberIn(call, team), { text, mentions, ...how });
    call.store.pins.setGoal(team.id, message.id);
  };
  if (tasks.length > 0)
    tell(
      names.filter((name) => name !== manager),
      { noReply: true },
    );
  if (manager) tell([manager], {});
  else if (tasks.length === 0) tell(names, { gather: true });
}

function nextStep(call: Call, { template }: Plan, hasGoal: boolean): string | undefined {
  if (call.caller.role === 'user') return undefined;
  if (hasGoal) return howToWait(call);
  if (template.reviewer && !template.manager)
    return `They wait for tasks. Give them with task_create, each with reviewer "${template.reviewer}".`;
  return `They wait for a goal. Send it to ${template.manager ? `@${template.manager}` : '@all, with gather'}.`;
}

type Needs =
  | 'clock'
  | 'host'
  | 'hosts'
  | 'paths'
  | 'processes'
  | 'reader'
  | 'retryQueue'
  | 'settings'
  | 'supervisor'
  | 'verdicts'
  | 'web'
  | 'repositories';

export const createTeamFromTemplate: Handler<'team_create', Needs> = ({ template, goal, ...fields }, call) => {
  if (template !== undefined) return startTemplate({ ...fields, template, goal }, call);
  if (goal === undefined) return createTeam(fields, call);
  throw new TeamdError('invalid', '`goal` goes to the members of a `template`. Pass both, or neither.');
};

export async function startTemplate(
  { template, goal, backlog, ...fields }: InputOf<'team_create'> & { template: string; backlog?: Backlog },
  call: Call<Needs>,
): Promise<OutputOf<'team_create'>> {
  const { store, caller } = call;
  checkNotUnderWorker(call);
  if (goal !== undefined) checkText(goal, 'goal');
  const cwd = fields.cwd === undefined ? undefined : checkFolder(resolve(caller.cwd, fields.cwd));
  const plan = await planFor(call, { ...fields, template, cwd, goal, backlog });
  if (plan.problems.length > 0) {
    const problems = shorten(plan.problems.join('\n'), HINT_CHARS);
    throw new TeamdError(
      'config',
      `Nothing was started from "${plan.template.name}" (${plan.template.source}).\n${problems}`,
    );
  }

  // Only the last step is remembered as this call's result.
  const step = { ...call, commit: store.transaction };
  const created = await createTeam(fields, step);
  const team = teamOf(call, created.name);
  const added = await startSeats(step, team, plan);
  if (plan.template.manager) store.teams.update(team.id, { manager: plan.template.manager });
  const hints = new Set([created.hint, ...plan.notes, ...added.flatMap(({ hints }) => hints)]);
  const resultWith = (board?: OutputOf<'task_create'>) => ({
    ...created,
    workers: added.map(({ worker, access }) => ({ name: worker.name, access })),
    tasks: board?.tasks?.map(({ id }) => id),
    hint: joinHints(
      shorten(joinHints(...hints) ?? '', HINT_CHARS),
      board ? board.hint : nextStep(call, plan, goal !== undefined),
    ),
  });
  const giveGoal = () => plan.goal !== undefined && sendGoal(call, team, plan, plan.goal);
  const link = () => {
    for (const change of plan.items ? linkEarlierTasks(call, team, plan.items) : []) hints.add(change);
  };
  if (plan.tasks.length === 0) {
    return call.commit(() => {
      giveGoal();
      link();
      return resultWith();
    });
  }
  // The goal goes with the tasks in one transaction, and before them.
  const commit: Call['commit'] = (addTasks) =>
    store.transaction(() => {
      giveGoal();
      const board = addTasks();
      link();
      call.commit(() => resultWith(board as OutputOf<'task_create'>));
      return board;
    });
  const board = await createTasks({ team: team.name, tasks: plan.tasks }, { ...call, commit });
  // Tasks that the task_created gate had to see could not be waited for until now.
  store.transaction(link);
  return resultWith(board);
}
