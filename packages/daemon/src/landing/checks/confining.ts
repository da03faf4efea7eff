// Whether one of the person's commands runs in the sandbox, and how many run at once.
import { join } from 'node:path';
import type { Confinement } from '../../hosts/contract.ts';
import { allowedHosts } from '../../mail/approvals.ts';
import { postNotice } from '../../mail/post-office.ts';
import type { Team } from '../../store/teams.ts';
import { withDeadline } from '../../support/deadline.ts';
import { gatesOf } from '../../workers/gates.ts';
import { allowedIn, runsOutside, sharedFolderOf, supportFor } from '../../workers/sandbox.ts';
import type { Uses } from '../services.ts';
import type { Command, GateServices, GateSubject } from './gate-runs.ts';

const MOST_BY_DEFAULT = 8;
/** Nothing tells the daemon that the sandbox has been installed. */
const LOOK_AGAIN_MS = 10_000;

/** Why one of these commands cannot run yet. Each is given by its name and its script. */
export async function whyHeld(
  services: Uses<'store' | 'settings' | 'host'>,
  team: Team,
  commands: [string, string][],
): Promise<string | undefined> {
  if (commands.length === 0 || !allowedIn(services, team)) return undefined;
  const support = await supportFor(services, team);
  if (!support.obstacle || commands.every((one) => runsOutside(services, team, one, support))) return undefined;
  const { detail, fix } = support.obstacle;
  return `${detail} Gates, set-up and git hooks run workers' code, so they wait for the user. ${fix} Or accept that they run outside a sandbox, with \`teamd trust\` in ${team.project}.`;
}

async function untilFree(services: GateServices, team: Team, command: [string, string], cancelled: AbortSignal) {
  const { store, clock, retryQueue, heldGates } = services;
  const why = await whyHeld(services, team, [command]);
  if (!why) return;
  const wait = async () => {
    do {
      await withDeadline(clock, LOOK_AGAIN_MS, cancelled, (signal) =>
        store.events.next(({ type }) => type === 'gates.accepted', signal),
      );
      cancelled.throwIfAborted();
    } while (await whyHeld(services, team, [command]));
  };
  await heldGates.hold(team.id, wait, () =>
    retryQueue.run(() => store.teams.get(team.id) && postNotice(store, team.id, why)),
  );
}

/** Resolves with nothing if it runs outside. It waits while there is no sandbox and the person has not accepted that. */
export async function untilConfined(
  services: GateServices,
  { name, script, cwd }: Command,
  { team, copy, worker }: GateSubject,
  cancelled: AbortSignal,
): Promise<Confinement | undefined> {
  const { store, paths } = services;
  await untilFree(services, team, [name, script], cancelled);
  const allowed = allowedIn(services, team);
  if (!allowed || runsOutside(services, team, [name, script], await supportFor(services, team))) return undefined;
  return {
    teamId: team.id,
    kind: copy ? 'check' : 'shared',
    folder: copy?.path ?? sharedFolderOf(cwd),
    isWritable: true,
    // A gate's checkout reads its history from there.
    reveal: copy && 'clone' in copy ? [join(paths.repositories, team.id, 'team.git')] : [],
    allowed: {
      ...allowed,
      network: [...allowed.network, ...allowedHosts(store, team)],
      env: [...allowed.env, ...Object.keys(worker?.env ?? {})],
    },
  };
}

/** Gates that share a network or a port of the machine would disturb each other. */
export async function gateConcurrency(services: GateServices, team: Team): Promise<number> {
  const configured = services.settings.of(team).gate_concurrency;
  const allowed = allowedIn(services, team);
  if (configured || !allowed || allowed.ports.length > 0) return configured ?? 1;
  const support = await supportFor(services, team);
  const isAnyOutside = Object.entries(gatesOf(services, team)).some((gate) =>
    runsOutside(services, team, gate, support),
  );
  return support.obstacle || isAnyOutside ? 1 : Math.min(support.separateNetworks, MOST_BY_DEFAULT);
}
