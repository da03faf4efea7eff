// Whether one of the person's commands runs in the sandbox, and how many run at once.
import { placesOf } from '../../folders/places.ts';
import type { Confinement } from '../../hosts/contract.ts';
import type { Seat } from '../../hosts/remote/contract.ts';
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

type Services = Uses<'store' | 'settings' | 'host' | 'hosts'>;

const hostOf = ({ settings }: Services, team: Team, seat: Seat | undefined) =>
  seat && settings.of(team).hosts[seat.host];

const supportAt = (services: Services, team: Team, seat: Seat | undefined) =>
  seat ? services.hosts.at(seat).sandboxSupport({}) : supportFor(services, team);

/** Leave to do without a sandbox is given for this machine alone. */
async function isLetOut(services: Services, team: Team, command: [string, string], seat: Seat | undefined) {
  if (!allowedIn(services, team) || hostOf(services, team, seat)?.confined) return true;
  return runsOutside(services, team, command, seat ? { separateNetworks: 1 } : await supportFor(services, team));
}

/** Why one of these commands cannot run yet. Each is given by its name and its script. */
export async function whyHeld(
  services: Services,
  team: Team,
  commands: [string, string][],
  seat?: Seat,
): Promise<string | undefined> {
  const areLetOut = await Promise.all(commands.map((command) => isLetOut(services, team, command, seat)));
  const { obstacle } = areLetOut.every(Boolean) ? {} : await supportAt(services, team, seat);
  if (!obstacle) return undefined;
  const why = `${obstacle.detail} Gates, set-up and git hooks run workers' code, so they wait for the user. ${obstacle.fix}`;
  return seat
    ? `On the host ${seat.host}: ${why} Or set \`confined: true\` for that host, if it is itself a sandbox.`
    : `${why} Or accept that they run outside a sandbox, with \`teamd trust\` in ${team.project}.`;
}

async function untilFree(
  services: GateServices,
  { team, seat }: GateSubject,
  command: [string, string],
  cancelled: AbortSignal,
) {
  const { store, clock, retryQueue, heldGates } = services;
  const why = await whyHeld(services, team, [command], seat);
  if (!why) return;
  const wait = async () => {
    do {
      await withDeadline(clock, LOOK_AGAIN_MS, cancelled, (signal) =>
        store.events.next(({ type }) => type === 'gates.accepted', signal),
      );
      cancelled.throwIfAborted();
    } while (await whyHeld(services, team, [command], seat));
  };
  const ifThere = (write: () => unknown) => retryQueue.run(() => store.teams.get(team.id) && write());
  ifThere(() => store.events.append('gates.held', { teamId: team.id }));
  await heldGates.hold(team.id, wait, () => ifThere(() => postNotice(store, team.id, why)));
  ifThere(() => store.events.append('gates.released', { teamId: team.id }));
}

/** Resolves with nothing if it runs outside. It waits while there is no sandbox and the person has not accepted that. */
export async function untilConfined(
  services: GateServices,
  { name, script, cwd }: Command,
  subject: GateSubject,
  cancelled: AbortSignal,
): Promise<Confinement | undefined> {
  const { store, paths } = services;
  const { team, copy, worker, seat } = subject;
  await untilFree(services, subject, [name, script], cancelled);
  const allowed = allowedIn(services, team);
  if (!allowed || (await isLetOut(services, team, [name, script], seat))) return undefined;
  const { repository, history } = placesOf(paths, team.id);
  return {
    teamId: team.id,
    kind: copy ? 'check' : 'shared',
    folder: copy?.path ?? sharedFolderOf(cwd),
    isWritable: true,
    // A gate's checkout reads its history from there.
    reveal: [...(copy && 'clone' in copy ? [repository] : []), ...(seat ? [history] : [])],
    allowed: {
      ...allowed,
      network: [...allowed.network, ...allowedHosts(store, team)],
      env: [...allowed.env, ...Object.keys(worker?.env ?? {})],
    },
  };
}

/** Gates that share a network or a port of the machine would disturb each other. */
export async function gateConcurrency(services: GateServices, team: Team, seat?: Seat): Promise<number> {
  const configured = services.settings.of(team).gate_concurrency;
  const { slots, kubernetes } = hostOf(services, team, seat) ?? {};
  const within = (count: number) => Math.min(count, slots ?? count);
  if (configured || kubernetes) return within(configured ?? slots ?? MOST_BY_DEFAULT);
  const allowed = allowedIn(services, team);
  if (!allowed || allowed.ports.length > 0 || hostOf(services, team, seat)?.confined) return 1;
  const support = await supportAt(services, team, seat);
  const areOutside = await Promise.all(
    Object.entries(gatesOf(services, team)).map((gate) => isLetOut(services, team, gate, seat)),
  );
  return support.obstacle || areOutside.some(Boolean) ? 1 : within(Math.min(support.separateNetworks, MOST_BY_DEFAULT));
}
