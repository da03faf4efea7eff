import { resolve } from 'node:path';
import { messageOf, TeamdError } from '@teamd/shared/errors';
import { inheritable } from '../config/environments.ts';
import { checkText } from '../mail/text.ts';
import { findRole } from '../roles/catalogue.ts';
import { publicId } from '../store/messages.ts';
import { abandonAddition, admitAddition, enterAddition, startAddition } from '../teams/adding.ts';
import { endWorker } from '../teams/removing.ts';
import { unacceptedSandboxNote } from '../teams/trust.ts';
import { checkFolder, chooseAdapter } from '../workers/programs.ts';
import { accessOf, optionsOf } from '../workers/rights.ts';
import { whyCommandsAsk } from '../workers/sandbox.ts';
import type { Handler } from './call.ts';
import { howToWait, joinHints } from './hints.ts';
import { checkNotReserved, checkNotUnderWorker, memberIn, teamOf } from './scope.ts';

export const addWorker: Handler<
  'worker_add',
  'host' | 'paths' | 'reader' | 'retryQueue' | 'settings' | 'supervisor' | 'repositories'
> = async (input, call) => {
  const { store, caller } = call;
  const { name, task } = input;
  checkNotUnderWorker(call);
  const team = teamOf(call, input.team);
  checkNotReserved(name);
  if (task !== undefined) checkText(task, 'task');
  if (input.system_prompt) checkText(input.system_prompt, 'system_prompt');
  const isOwner = caller.role === 'lead' || team.leadId === null;
  const env = (isOwner ? undefined : call.settings.environment(team.id)) ?? inheritable(caller.env);
  const { settings, warnings } = call.reader.read(team.project, env);

  if (input.gather && task === undefined)
    throw new TeamdError('invalid', '`gather` holds the answer to `task`. Pass both.');
  // git is asked first, so that nothing is awaited between the checks below and the change.
  const kept = input.on_existing === 'reuse' ? store.workers.named(team.id, name) : undefined;
  const folder = checkFolder(resolve(team.cwd, input.cwd ?? kept?.cwd ?? '.'));
  const project = input.isolation || kept?.isIsolated ? await call.repositories.projectFor(team, folder) : undefined;
  if (project) teamOf(call, team.name);

  const role = input.role === undefined ? undefined : findRole(input.role, team.project, env, call.paths);
  const addition = store.transaction(() =>
    enterAddition(call, { team, adder: memberIn(call, team), input, role, env, settings }),
  );
  // Only now, since a refused call changes nothing.
  if (isOwner) call.settings.supply(team.id, caller.env, 'owner');
  const { worker, earlier, mode } = addition;
  const replaced = earlier && mode !== 'reuse' ? await endWorker(call, earlier) : undefined;
  const remark = await startAddition(call, addition, project);
  const access = accessOf(call, worker, team);
  const adapter = chooseAdapter(worker.adapter, settings);
  try {
    const asking = await whyCommandsAsk(call, team, { worker, access, adapter });
    return call.commit(() => {
      const job = admitAddition(store, addition);
      return {
        team: team.name,
        name,
        sessionState: 'running' as const,
        mode,
        access,
        branch: store.workspaces.ofWorker(worker.id)?.branch,
        revived_from_dead: (mode === 'reuse' && earlier?.state === 'dead') || undefined,
        message_id: job && publicId(job.id),
        hint: joinHints(
          ...warnings,
          remark,
          replaced?.kept && `The old ${name}'s unmerged work is kept: ${JSON.stringify(replaced.kept)}.`,
          ...(role?.notes ?? []),
          ...adapter.limitations(optionsOf(worker, access)),
          asking,
          unacceptedSandboxNote(call, team),
          job && howToWait(call),
        ),
      };
    });
  } catch (error) {
    await abandonAddition(call, addition, messageOf(error));
    throw error;
  }
};
