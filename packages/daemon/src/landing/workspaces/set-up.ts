import type { Folder } from '../../folders/contract.ts';
import { type GateServices, type GateSubject, runGate } from '../checks/gate-runs.ts';

/** Runs `worktree_setup` in a folder whose tracked files are those of `commit`. Resolves with why it failed. */
export async function setUp(
  services: GateServices,
  folder: Folder,
  commit: string,
  subject: GateSubject,
  cancelled: AbortSignal,
): Promise<string | undefined> {
  await folder.beginSetUp(commit);
  try {
    return await runGate(services, 'worktree_setup', subject, cancelled);
  } finally {
    await folder.finishSetUp(commit);
  }
}
