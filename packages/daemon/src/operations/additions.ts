// Adds workers side by side. All are checked before any is entered, and those that start are admitted together, so a
// daemon that ends half-way has added none.
import { resolve } from 'node:path';
import { codeOf, messageOf, TeamdError } from '@teamd/shared/errors';
import type { InputOf } from '@teamd/shared/operations/table';
import { shorten, shortList } from '@teamd/shared/text';
import pLimit from 'p-limit';
import type { Access } from '../adapters/contract.ts';
import { inheritable } from '../config/environments.ts';
import { LOCAL, namesOtherHost } from '../config/hosts.ts';
import type { Settings } from '../config/settings.ts';
import type { Project } from '../git/project.ts';
import { checkText } from '../mail/text.ts';
import { findRole } from '../roles/catalogue.ts';
import type { Team } from '../store/teams.ts';
import { type Addition, abandonAddition, enterAdditions, isWanted, startAddition } from '../teams/adding.ts';
import type { Unreachable } from '../teams/reaching.ts';
import { endWorker } from '../teams/removing.ts';
import { unacceptedSandboxNote } from '../teams/trust.ts';
import { applyBudgets } from '../workers/budgets.ts';
import { checkHostNames } from '../workers/placement.ts';
import { checkFolder, chooseAdapter, unusedModels } from '../workers/programs.ts';
import { accessOf, optionsOf } from '../workers/rights.ts';
import { whyCommandsAsk } from '../workers/sandbox.ts';
import { moveWorker } from '../workers/transitions.ts';
import type { Call } from './call.ts';
import { checkNotReserved, memberIn, teamOf } from './scope.ts';

/** Each start makes a clone and runs a CLI. */
const STARTS_AT_ONCE_ON_A_HOST = 8;
const SHOWN = { reasons: 5, chars: 1_200, names: 5 };

export type AdditionNeeds =
  'host' | 'hosts' | 'paths' | 'reader' | 'retryQueue' | 'settings' | 'supervisor' | 'repositories';

type Input = InputOf<'worker_add'>;
type Started = Addition & { access: Access; hints: (string | false | undefined)[] };
type Failed = { name: string; error: unknown };

export interface Outcomes {
  started: Started[];
  failed: Failed[];
}

/** Those that failed alike are named together. */
export function describeFailures(failed: Failed[]): string {
  const byReason = new Map<string, string[]>();
  for (const { name, error } of failed) {
    const reason = messageOf(error).replace(`${name} did not start: `, '');
    byReason.set(reason, [...(byReason.get(reason) ?? []), name]);
  }
  const lines = [...byReason]
    .slice(0, SHOWN.reasons)
    .map(([reason, names]) => `${shortList(names, SHOWN.names)} did not start: ${shorten(reason, SHOWN.chars)}`);
  return lines.join('\n');
}

/** Where it may run, and the checkout that its workspace is a copy of. */
async function groundOf(
  call: Call<AdditionNeeds>,
  team: Team,
  { default_host }: Settings,
  input: Input,
  projectOf: (folder: string) => Promise<Project>,
): Promise<{ input: Input; project?: Project; remark?: string }> {
  const kept = input.on_existing === 'reuse' ? call.store.workers.named(team.id, input.name) : undefined;
  const folder = checkFolder(resolve(team.cwd, input.cwd ?? kept?.cwd ?? '.'));
  const host = [input.host ?? kept?.hosts ?? default_host].flat();
  const isAskedFor = input.isolation || kept?.isIsolated || (input.host && namesOtherHost(host));
  if (!isAskedFor && !namesOtherHost(host)) return { input: { ...input, host } };
  try {
    return { input: { ...input, host }, project: await projectOf(folder) };
  } catch (error) {
    if (!(error instanceof TeamdError) || codeOf(error) === 'store') throw error;
    if (input.isolation || kept?.isIsolated) throw error;
    const why = error.message.replace(', or leave out `isolation`', '');
    if (isAskedFor) throw new TeamdError(error.code, `A worker on another host needs a workspace. ${why}`);
    const remark = `It runs on this machine and not on default_host, since it can have no workspace: ${why}`;
    return { input: { ...input, host: [LOCAL] }, remark };
  }
}

async function start(
  call: Call<AdditionNeeds>,
  entered: Addition,
  unreachable: Unreachable,
  known: (string | undefined)[],
): Promise<Started> {
  const { team, earlier, mode, role, settings } = entered;
  const replaced = earlier && mode !== 'reuse' ? await endWorker(call, earlier) : undefined;
  const { worker, remarks } = await startAddition(call, entered, unreachable);
  const access = accessOf(call, worker, team);
  const adapter = chooseAdapter(worker.adapter, settings);
  try {
    const hints = [
      ...known,
      ...remarks,
      replaced?.kept && `The old ${worker.name}'s unmerged work is kept: ${JSON.stringify(replaced.kept)}.`,
      ...(role?.notes ?? []),
      ...adapter.limitations(optionsOf(worker, access)),
      await whyCommandsAsk(call, team, { worker, access, adapter }),
      unacceptedSandboxNote(call, team),
    ];
    return { ...entered, worker, access, hints };
  } catch (error) {
    await abandonAddition(call, entered, messageOf(error));
    throw error;
  }
}

/** Call within a transaction. */
function admit({ store }: Call, team: Team, { started, failed }: Outcomes): Outcomes {
  const outcomes: Outcomes = { started: [], failed: [...failed] };
  for (const one of started) {
    const { id, name } = one.worker;
    if (isWanted(store, one.worker)) outcomes.started.push({ ...one, worker: moveWorker(store, id, 'become_ready') });
    else outcomes.failed.push({ name, error: new TeamdError('cancelled', `${name} was removed as it started.`) });
  }
  for (const { worker } of outcomes.started) applyBudgets(store, team.id, worker.id);
  return outcomes;
}

/** `conclude` runs in the transaction that admits them. If it throws, none is admitted. */
export async function addAll<Result extends object>(
  call: Call<AdditionNeeds>,
  team: Team,
  inputs: Input[],
  conclude: (outcomes: Outcomes) => Result,
): Promise<Result> {
  const { store, caller } = call;
  for (const { name, system_prompt } of inputs) {
    checkNotReserved(name);
    if (system_prompt) checkText(system_prompt, 'system_prompt');
  }
  const isOwner = caller.role === 'lead' || team.leadId === null;
  const env = (isOwner ? undefined : call.settings.environment(team.id)) ?? inheritable(caller.env);
  const { settings, warnings } = call.reader.read(team.project, env);
  for (const { host = [] } of inputs) checkHostNames(call, settings, [host].flat());

  // git is asked first, so that nothing is awaited between the checks below and the change.
  const projectOf = remembered((folder) => call.repositories.projectFor(team, folder));
  const grounds = await Promise.all(inputs.map((input) => groundOf(call, team, settings, input, projectOf)));
  teamOf(call, team.name);

  const roleOf = remembered((name) => findRole(name, team.project, env, call.paths));
  const additions = store.transaction(() => {
    const adder = memberIn(call, team);
    const requests = grounds.map(({ input, project }) => {
      const role = input.role === undefined ? undefined : roleOf(input.role);
      return { team, adder, input, role, env, settings, project };
    });
    return enterAdditions(call, team, settings, requests);
  });
  // Only now, since a refused call changes nothing.
  if (isOwner) call.settings.supply(team.id, caller.env, 'owner');

  const limitOf = remembered(() => pLimit(STARTS_AT_ONCE_ON_A_HOST));
  const unreachable: Unreachable = new Map();
  const settled = await Promise.all(
    additions.map((addition, index) =>
      limitOf(addition.worker.host ?? LOCAL)(start, call, addition, unreachable, [
        ...warnings,
        ...unusedModels(settings),
        grounds[index]?.remark,
      ]).catch((error: unknown): Failed => ({ name: addition.worker.name, error })),
    ),
  );
  const started = settled.flatMap((one) => ('error' in one ? [] : one));
  const failed = settled.flatMap((one) => ('error' in one ? one : []));
  try {
    return call.commit(() => conclude(admit(call, team, { started, failed })));
  } catch (error) {
    await Promise.all(started.map((addition) => abandonAddition(call, addition, messageOf(error))));
    throw error;
  }
}

function remembered<Value>(make: (key: string) => Value): (key: string) => Value {
  const known = new Map<string, Value>();
  return (key) => {
    const value = known.get(key) ?? make(key);
    known.set(key, value);
    return value;
  };
}
