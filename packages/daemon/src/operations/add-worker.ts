import { TeamdError } from '@teamd/shared/errors';
import { NAME_PATTERN, NAME_RULE, numberedNames } from '@teamd/shared/names';
import type { InputOf, OutputOf } from '@teamd/shared/operations/table';
import { shorten } from '@teamd/shared/text';
import { LOCAL } from '../config/hosts.ts';
import { checkText } from '../mail/text.ts';
import { publicId } from '../store/messages.ts';
import type { Team } from '../store/teams.ts';
import { send } from '../teams/sending.ts';
import { type AdditionNeeds, addAll, describeFailures, type Outcomes } from './additions.ts';
import type { Call, Handler } from './call.ts';
import { howToWait, joinHints } from './hints.ts';
import { checkNotUnderWorker, memberIn, teamOf } from './scope.ts';

type Input = InputOf<'worker_add'>;

const HINT_CHARS = 4_000;
/** More names than this would not fit in a result. */
const MOST_NAMED = 200;

/** A call with `count` that is made again adds who is missing, and gives nobody the task twice. */
function alreadyThere({ store }: Call, team: Team, input: Input, names: string[]): string[] {
  if (input.count === undefined || input.on_existing !== undefined) return [];
  const there = names.filter((name) => store.workers.named(team.id, name)?.state === 'running');
  if (there.length < names.length) return there;
  throw new TeamdError(
    'conflict',
    `${names[0]} to ${names.at(-1)} are running already, so nothing was done. send_message gives them a job, and a higher \`count\` adds more.`,
  );
}

function countedResult({ started, failed }: Outcomes, existing: string[]) {
  const isBrief = started.length + failed.length + existing.length > MOST_NAMED;
  const shown = (name: string) => (isBrief ? name.slice(name.lastIndexOf('-') + 1) : name);
  const byHost = new Map<string, string[]>();
  for (const { worker } of started)
    byHost.set(worker.host ?? LOCAL, [...(byHost.get(worker.host ?? LOCAL) ?? []), shown(worker.name)]);
  return {
    started: Object.fromEntries(byHost),
    failed: failed.length > 0 ? failed.map(({ name }) => shown(name)) : undefined,
    existing: existing.length > 0 ? existing.map(shown) : undefined,
  };
}

export const addWorker: Handler<'worker_add', AdditionNeeds> = async (input, call) => {
  const { store } = call;
  const { task: text, gather, count } = input;
  checkNotUnderWorker(call);
  const team = teamOf(call, input.team);
  if (text !== undefined) checkText(text, 'task');
  if (gather && text === undefined) throw new TeamdError('invalid', '`gather` holds the answer to `task`. Pass both.');
  const names = numberedNames(input.name, count);
  if (!names.every((name) => NAME_PATTERN.test(name)))
    throw new TeamdError('invalid', `${names.at(-1)} is too long for a name: ${NAME_RULE}.`);
  const existing = alreadyThere(call, team, input, names);
  const inputs = names.filter((name) => !existing.includes(name)).map((name) => ({ ...input, name }));

  return addAll(call, team, inputs, (outcomes): OutputOf<'worker_add'> => {
    const { started, failed } = outcomes;
    const [first] = started;
    if (!first) {
      const error = failed[0]?.error;
      if (count === undefined) throw error;
      throw new TeamdError(
        error instanceof TeamdError ? error.code : 'unavailable',
        `None started. ${describeFailures(failed)}`,
      );
    }
    const { worker, mode, earlier, access, settings } = first;
    const mentions = started.map((one) => one.worker.name);
    const job =
      text === undefined ? undefined : send(store, settings, memberIn(call, team), { text, mentions, gather }).message;
    return {
      team: team.name,
      name: input.name,
      sessionState: 'running',
      mode,
      access,
      ...(count === undefined
        ? {
            host: worker.host ?? undefined,
            branch: store.workspaces.ofWorker(worker.id)?.branch,
            revived_from_dead: (mode === 'reuse' && earlier?.state === 'dead') || undefined,
          }
        : countedResult(outcomes, existing)),
      message_id: job && publicId(job.id),
      hint: joinHints(
        failed.length > 0 &&
          `Only ${started.length} of ${inputs.length} started. ${describeFailures(failed)} The same call without \`on_existing\` adds who is missing.`,
        job && existing.length > 0 && 'Those in `existing` were running already, and did not get the task.',
        shorten(joinHints(...new Set(started.flatMap(({ hints }) => hints))) ?? '', count ? HINT_CHARS : Infinity),
        job && howToWait(call),
      ),
    };
  });
};
