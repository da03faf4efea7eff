import { codeOf, messageOf, TeamdError } from '@teamd/shared/errors';
import type { Leftover } from '@teamd/shared/operations/aftermath';
import type { InputOf, OutputOf } from '@teamd/shared/operations/table';
import { findLeftovers, type Scope } from '../../history/leftovers.ts';
import type { Call, Handler } from '../call.ts';
import { checkNotUnderWorker } from '../scope.ts';
import { teamsCalled } from './scope.ts';

type Needs = 'settings' | 'host' | 'clock' | 'paths' | 'repositories';

function scopeOf(call: Call, { team: name, all = false }: InputOf<'prune_list'>): Scope {
  const { store, caller } = call;
  const named = name === undefined ? store.teams.inProject(all ? null : caller.project) : teamsCalled(call, name);
  const teams = named.filter(({ status }) => status === 'archived');
  if (name === undefined)
    return { teams, projects: [caller.project, ...named.map(({ project }) => project)], hasOwnerless: all };
  if (teams.length > 0) return { teams, projects: [], hasOwnerless: false };
  throw new TeamdError(
    'conflict',
    `The team "${name}" is active, so nothing of it is pruned. End it with team_delete.`,
  );
}

export const listLeftovers: Handler<'prune_list', Needs> = async (input, call) => {
  const { found, notes } = await findLeftovers(call, scopeOf(call, input));
  return { leftovers: found.map(({ leftover }) => leftover), notes };
};

const isSame = (one: Leftover, other: Leftover) => one.name === other.name && one.repository === other.repository;

export const prune: Handler<'prune', Needs | 'supervisor'> = async (input, call) => {
  checkNotUnderWorker(call, 'remove what teams have left');
  // The person may have taken long to answer.
  const { found } = await findLeftovers(call, scopeOf(call, input));
  const result: OutputOf<'prune'> = { removed: [], failed: [] };
  for (const asked of input.leftovers) {
    const now = found.find(({ leftover }) => isSame(leftover, asked));
    const fail = (why: string) => result.failed.push({ name: asked.name, why });
    if (!now) fail('It is no longer among what ended teams have left.');
    else if (now.leftover.state === 'yours') fail(`It stays, since ${now.leftover.why}.`);
    else if (now.leftover.commit !== asked.commit || now.leftover.state !== asked.state)
      fail('It has changed since it was listed. Run `teamd prune` again.');
    else {
      try {
        await now.remove();
        result.removed.push(now.leftover);
      } catch (error) {
        if (codeOf(error) === 'store') throw error;
        fail(messageOf(error));
      }
    }
  }
  return result;
};
