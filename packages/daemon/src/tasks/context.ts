import type { Worktrees } from '../landing/worktrees.ts';
import type { SupervisorContext } from '../workers/context.ts';
import type { Supervisor } from '../workers/supervisor.ts';

export interface BoardContext extends SupervisorContext {
  supervisor: Supervisor;
  worktrees: Worktrees;
}

/** How a check or a merge ended, in words for whoever asked for it. */
export interface Verdict {
  passed: boolean;
  text: string;
}
