import type { GitHub } from '../github/api.ts';
import type { WorkerServices } from '../workers/services.ts';
import type { Supervisor } from '../workers/supervisor.ts';
import type { HeldGates } from './checks/held-gates.ts';
import type { LiveGates } from './checks/live-gates.ts';
import type { TeamRepositories } from './repositories.ts';
import type { Verdicts } from './verdicts.ts';

export interface LandingServices extends WorkerServices {
  supervisor: Supervisor;
  repositories: TeamRepositories;
  verdicts: Verdicts;
  heldGates: HeldGates;
  liveGates: LiveGates;
  github: GitHub;
}

export type Uses<Names extends keyof LandingServices> = Pick<LandingServices, Names>;
