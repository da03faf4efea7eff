// Checks one commit in a clean checkout: set-up, the person's hooks, and the gate.
import { bothEnds } from '@teamd/shared/output';
import type { Task } from '../../store/tasks.ts';
import type { Worker } from '../../store/workers.ts';
import { fileList } from '../../support/file-list.ts';
import { gatesOf } from '../../workers/gates.ts';
import type { TeamRepository } from '../team-repository.ts';
import { setUp } from '../workspaces/set-up.ts';
import { type GateSubject, redactorFor, runGate } from './gate-runs.ts';
import { hooksOf, runHooks, undoHooks } from './hooks.ts';
import type { Checkout } from './pool.ts';

const DIFF_CHARS = 3_000;
const NO_SET_UP =
  'It ran in a clean checkout, which has only what is committed. If it lacks dependencies, a worktree_setup gate may be needed, which only the user can set.';

export interface CheckRequest {
  commit: string;
  what: string;
  /** For a commit that the hooks have not seen. The first message that they accept is taken. */
  change?: { parent: string; messages: string[] };
  task?: Task;
  worker?: Worker;
  ahead?: string[];
  isDelivery?: boolean;
  gate?: 'task_completed' | 'worker_idle';
}

export interface Outcome {
  failure?: string;
  /** No worker can fix it. */
  isForLead?: boolean;
  /** If the hooks chose or changed it. */
  message?: string;
}

/** What has changed the files has not checked them as they are. */
async function describeEdits(
  home: TeamRepository,
  { folder }: Checkout,
  commit: string,
  subject: GateSubject,
  who: string,
  except: string[] = [],
) {
  const { files, diff } = await folder.editsSince(commit, except);
  if (files.length === 0) return undefined;
  const shown = bothEnds(redactorFor(home.services, subject)(diff), DIFF_CHARS);
  return `${who} changed ${fileList(files)}, so what was handed in is not what it checked. Make those changes in your own files:\n${shown}`;
}

export async function checkCommit(
  home: TeamRepository,
  request: CheckRequest,
  cancelled: AbortSignal,
): Promise<Outcome> {
  const { services, team } = home;
  const { commit, what, change, task, worker, ahead, isDelivery, gate = 'task_completed' } = request;
  const gates = gatesOf(services, team);
  const hooks = change && (await hooksOf(home));
  const hasHooks = hooks !== undefined && hooks.names.length > 0;
  if (!gates[gate] && !hasHooks && (!gates.worktree_setup || gate === 'worker_idle')) return {};

  const check = (parts: { hooks: boolean; gate: boolean }) =>
    home.checkouts.use(
      commit,
      { taskId: task?.id, what, isLocal: parts.hooks },
      cancelled,
      async (checkout): Promise<Outcome> => {
        const subject = { team, copy: checkout, seat: checkout.seat, task, worker, ahead, what, isDelivery };
        const unready = gates.worktree_setup && (await setUp(services, checkout.folder, commit, subject, cancelled));
        if (unready) return { failure: unready };

        const hooked =
          change && hooks && parts.hooks
            ? await runHooks(home, checkout, hooks, change, subject, cancelled)
            : undefined;
        if (hooked) {
          const edits = await describeEdits(home, checkout, commit, subject, "The user's hook", hooked.laidOver);
          const failure = [hooked.failure, edits].filter(Boolean).join('\n');
          if (failure) return { failure, isForLead: hooked.isForLead };
          await undoHooks(home, checkout, commit, hooked.laidOver);
        }
        if (!gates[gate] || !parts.gate) return { message: hooked?.message };

        const blocked = await runGate(services, gate, subject, cancelled);
        const edits = gate === 'task_completed' && (await describeEdits(home, checkout, commit, subject, 'The gate'));
        const failure = [blocked, edits, blocked && !gates.worktree_setup && NO_SET_UP].filter(Boolean).join('\n');
        return failure ? { failure } : { message: hooked?.message };
      },
    );

  if (!hasHooks || !gates[gate] || home.checkouts.areAllLocal) return check({ hooks: hasHooks, gate: true });
  // Hooks are the person's own files, and name the person's own programs. So they run here.
  const hooked = await check({ hooks: true, gate: false });
  if (hooked.failure) return hooked;
  const gated = await check({ hooks: false, gate: true });
  return gated.failure ? gated : hooked;
}
