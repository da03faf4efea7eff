// The last steps before commits leave the team's repository, for a merge and for a push alike.
import type { TeamdError } from '@teamd/shared/errors';
import { isOn } from '../../git/settings.ts';
import type { Worker } from '../../store/workers.ts';
import { send } from '../branch/copies.ts';
import { checkCommit } from '../checks/check.ts';
import type { TeamRepository } from '../team-repository.ts';
import type { Delivery, Plan } from './plan.ts';
import { repairHint } from './results.ts';
import { sign } from './signing.ts';

interface Occasion {
  what: string;
  worker?: Worker;
  refuse(why: string): TeamdError;
}

/** Rejects unless exactly this passes. Resolves with it, with the message that the hooks accepted. */
async function check(
  home: TeamRepository,
  plan: Plan,
  delivery: Delivery,
  { what, worker, refuse }: Occasion,
  cancelled: AbortSignal,
): Promise<Delivery> {
  const { commits, ids, messages } = delivery;
  const [commit = plan.start, last] = [ids.at(-1), commits.at(-1)];
  const change = messages && { parent: last?.parents[0] ?? '', messages };
  const { failure, message } = await checkCommit(home, { commit, change, worker, what, isDelivery: true }, cancelled);
  if (failure) throw refuse([failure, !messages && repairHint(home, plan, failure)].filter(Boolean).join('\n'));
  if (!last || !message || message === last.message.trimEnd()) return delivery;
  const reworded = { ...last, message };
  return { commits: commits.with(-1, reworded), ids: ids.with(-1, await home.repository.commit(reworded)) };
}

/** Resolves with the commits as they are in the person's repository, where no branch has them yet. */
export async function checkAndSign(
  home: TeamRepository,
  plan: Plan,
  draft: Delivery,
  occasion: Occasion,
  cancelled: AbortSignal,
): Promise<Delivery> {
  const { commits, ids: unsigned } = await check(home, plan, draft, occasion, cancelled);
  await send(home, unsigned.at(-1) ?? plan.start);
  const isSigned = isOn(plan.view.setup.settings, 'commit.gpgsign');
  const ids = isSigned ? await sign(home.project, commits, occasion.refuse, cancelled) : unsigned;
  cancelled.throwIfAborted();
  return { commits, ids };
}
