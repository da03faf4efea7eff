import type { WorkerServices } from '../workers/services.ts';
import type { Supervisor } from '../workers/supervisor.ts';
import type { Verdicts } from './verdicts.ts';
import type { Worktrees } from './worktrees.ts';

export interface LandingServices extends WorkerServices {
  supervisor: Supervisor;
  worktrees: Worktrees;
  verdicts: Verdicts;
}

export type Uses<Names extends keyof LandingServices> = Pick<LandingServices, Names>;
