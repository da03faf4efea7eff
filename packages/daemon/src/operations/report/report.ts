import type { TeamReport } from '@teamd/shared/operations/aftermath';
import type { InputOf } from '@teamd/shared/operations/table';
import { counted, shorten } from '@teamd/shared/text';
import { aboutPullRequest } from '../../progress/pull-request.ts';
import { standingOf } from '../../progress/standing.ts';
import type { Store } from '../../store/store.ts';
import { isOpen, taskName } from '../../store/tasks.ts';
import type { Team } from '../../store/teams.ts';
import { NO_ENVIRONMENT, teamObstacle } from '../../teams/obstacles.ts';
import type { Call, Handler } from '../call.ts';
import { shownUsage } from '../controls.ts';
import { teamsCalled } from '../history/scope.ts';
import { recordRedactor } from '../secrets.ts';
import { sortTasks } from './tasks.ts';
import { unmergedOf } from './unmerged.ts';

type Needs = 'settings' | 'host' | 'clock' | 'paths' | 'processes' | 'reader' | 'heldGates';

/** Of all teams together, so that the result fits in a frame. */
const MOST_TASKS = 1_000;
const SEARCHED_EVENTS = 200;
const WHY_CHARS = 1_000;

/** The active ones, and those that have ended since. If there are none, the one that ended last. */
function reportedTeams(call: Call, { team, since }: InputOf<'report'>): Team[] {
  const teams = team === undefined ? call.store.teams.inProject(call.caller.project) : teamsCalled(call, team);
  const recent = teams.filter(({ status, updatedAt }) => status === 'active' || updatedAt >= (since ?? Infinity));
  return recent.length > 0 ? recent : teams.toSorted((a, b) => a.updatedAt - b.updatedAt).slice(-1);
}

function costOf(store: Store, team: Team, since: number | undefined): TeamReport['cost'] {
  const workers = store.workers.everIn(team.id).map((worker) => {
    const used = since === undefined ? worker : store.events.usageSince(worker.id, since);
    return { name: worker.name, adapter: worker.adapter, host: worker.host ?? undefined, ...shownUsage(used) };
  });
  const priced = workers.flatMap(({ usd }) => usd ?? []);
  const sum = (amounts: number[]) => amounts.reduce((total, amount) => total + amount, 0);
  const tokens = sum(workers.map((worker) => worker.tokens));
  return { ...shownUsage({ tokens, usd: priced.length > 0 ? sum(priced) : null }), workers };
}

/** Those whose last try ended in their death, or in a failed start. */
function failedWorkers(store: Store, team: Team, since: number): TeamReport['failed_workers'] {
  return store.workers.everIn(team.id).flatMap(({ id, name, state }) => {
    if (state === 'running' || state === 'starting') return [];
    const last = store.events
      .latest({ memberIds: [id] }, SEARCHED_EVENTS)
      .findLast(({ type }) => ['worker.dead', 'worker.failed', 'worker.ready'].includes(type));
    const hasFailed = last && last.type !== 'worker.ready' && Date.parse(last.at) >= since;
    return hasFailed || state !== 'removed' ? { name, why: String(last?.data.why ?? `It is ${state}.`) } : [];
  });
}

function waitsOf(call: Call<Needs>, team: Team): Pick<TeamReport, 'standing' | 'waiting'> {
  const { state, reasons } = standingOf(call, team);
  if (team.status === 'archived') return { standing: state, waiting: [] };
  const waiting = [...new Set(reasons.filter((reason) => reason.state !== 'working').map(({ text }) => text))];
  // A new daemon expects a team's environment at any moment, but one that was started for a report gets none.
  const lacksEnvironment =
    !call.settings.environment(team.id) &&
    (call.store.board.hasAnyInPhase(team.id) || teamObstacle(call, team) === NO_ENVIRONMENT);
  if (state !== 'working' || !lacksEnvironment) return { standing: state, waiting };
  return { standing: 'needs_person', waiting: [`Nothing can start: ${NO_ENVIRONMENT}.`, ...waiting] };
}

function pullRequestOf(store: Store, team: Team): TeamReport['pull_request'] {
  const { url = '', state = 'unopened' } = store.pullRequests.get(team.id) ?? {};
  if (state === 'unopened') return undefined;
  return { url, state, text: aboutPullRequest(store, team) ?? `The pull request ${url} is ${state}.` };
}

async function reportOn(call: Call<Needs>, team: Team, since: number | undefined, room: number): Promise<TeamReport> {
  const { store } = call;
  const { id, name, status } = team;
  const redact = recordRedactor(call, team);
  const notes: string[] = [];
  const { merged, branch, kept } = await unmergedOf(call, team, notes);
  // Read only now, since a task may have landed while git was asked.
  const landings = store.landings.unmerged(id).filter((landing) => !merged.has(landing.id));
  const tasks = store.tasks
    .latest(id, Number.MAX_SAFE_INTEGER)
    .filter((task) => isOpen(task) || task.updatedAt >= (since ?? 0));
  // Whatever is cut, it is not a failure.
  const listed = tasks.toSorted((a, b) => Number(a.status === 'completed') - Number(b.status === 'completed'));
  if (tasks.length > room)
    notes.push(`${counted(tasks.length - room, 'older task')} left out. \`teamd export\` has all.`);
  const context = { store, team, redact, unmerged: new Set(landings.map(({ taskId }) => taskId)) };
  return {
    id,
    name,
    status,
    ...sortTasks(
      context,
      listed.slice(0, room).sort((a, b) => a.number - b.number),
    ),
    failed_workers: failedWorkers(store, team, since ?? 0).map((one) => ({
      ...one,
      why: shorten(redact(one.why), WHY_CHARS),
    })),
    ...waitsOf(call, team),
    pull_request: pullRequestOf(store, team),
    unmerged: {
      tasks: landings.flatMap(({ taskId }) => store.tasks.get(taskId) ?? []).map(taskName),
      branch: landings.length > 0 ? branch : undefined,
      kept,
    },
    cost: costOf(store, team, since),
    notes,
  };
}

export const report: Handler<'report', Needs> = async (input, call) => {
  const { since } = input;
  const teams = reportedTeams(call, input);
  const reports: TeamReport[] = [];
  for (const team of teams) reports.push(await reportOn(call, team, since, Math.ceil(MOST_TASKS / teams.length)));
  return { since: since === undefined ? undefined : new Date(since).toISOString(), teams: reports };
};
