// One team's seats on one Kubernetes host: their pods come, go, and are cleared away.
import { messageOf } from '@teamd/shared/errors';
import { Alarm } from '../../../support/alarm.ts';
import type { Clock } from '../../../support/clock.ts';
import { Queues } from '../../../support/queues.ts';
import { type Destination, keyOf, type Pipes, type Seat } from '../contract.ts';
import { CONTAINER } from './manifest.ts';
import { Notices } from './notices.ts';
import { type Pod, stateOf } from './pod.ts';
import type { Pods } from './pods.ts';
import { runningPod } from './starting.ts';
import { ClusterError } from './trouble.ts';
import { watched } from './watchdog.ts';

const FIRST_SWEEP_MS = 30_000;
const LAST_SWEEP_MS = 60 * 60_000;
/** How kubectl ends when the program was killed, as with its whole container. */
const KILLED = 'status 137';
/** A node takes some seconds to say why a container ended. */
const STATUS_LAG_MS = 10_000;

export class TeamPods {
  readonly #notices: Notices;
  readonly #nextSweep: Alarm;
  /** A seat's pod is not deleted before the kubectl that creates it has ended. */
  readonly #bySeat = new Queues();
  #swept: Promise<void> | undefined;
  #hasSweepFailed = false;

  /** `inUse`: the seats of all teams that this daemon has opened and not discarded. */
  constructor(
    private readonly clock: Clock,
    readonly pods: Pods,
    private readonly inUse: Set<string>,
  ) {
    this.#notices = new Notices(clock);
    this.#nextSweep = new Alarm(clock, 'upkeep');
  }

  async open(destination: Destination, program: string[], cancelled: AbortSignal): Promise<Pipes> {
    const { pods, clock } = this;
    const { seat } = destination;
    const tell = this.#notices.tell.bind(this.#notices, destination);
    try {
      const name = await this.#bySeat.run(seat.name, async () => {
        // First, so that no gate is given the pod of an earlier one.
        await this.#sweep(destination);
        this.inUse.add(keyOf(seat));
        return runningPod({ seat, pods, clock, cancelled, tell });
      });
      const exec = ['exec', '--stdin', `--container=${CONTAINER}`, name, '--', ...watched(program)];
      return this.#watchEnd(await pods.kubectl.start(exec), destination);
    } catch (error) {
      // A network that is away for a moment is no news. The lead is told if the host counts as gone.
      if (error instanceof ClusterError && error.trouble.kind !== 'server') tell(error.trouble);
      throw error;
    }
  }

  discard(destination: Destination): Promise<void> {
    const { seat } = destination;
    return this.#bySeat.run(seat.name, async () => {
      // This daemon made it no pod, and the caller would wait for the cluster once more. The next sweep finds an old one.
      if (this.#hasSweepFailed && !this.inUse.has(keyOf(seat))) return;
      let own: Pod[] = [];
      try {
        own = await this.#tellEndings(destination);
        await this.pods.delete(own);
      } catch (error) {
        const text = `A pod could not be deleted, and teamd will try again. ${messageOf(error)}`;
        if (own.length > 0) this.#notices.tell(destination, { kind: 'left', text });
        this.#swept = undefined;
        if (destination.isNeeded) this.#sweepLater(destination, FIRST_SWEEP_MS);
      }
      this.inUse.delete(keyOf(seat));
    });
  }

  /** An evicted pod is gone in seconds, and its reason with it, so this looks as soon as the program fails. */
  #watchEnd(pipes: Pipes, destination: Destination): Pipes {
    const noted = pipes.ended.then(({ how }) => {
      if (!/^status [1-9]/.test(how)) return;
      const look = () => this.#learnWhyEnded(destination, how === KILLED ? STATUS_LAG_MS : 0);
      void this.#bySeat.run(destination.seat.name, look).catch(() => {});
    });
    // So the look comes before a discard.
    return { ...pipes, end: () => pipes.end().then(() => noted) };
  }

  async #learnWhyEnded(destination: Destination, patienceMs: number): Promise<void> {
    const deadline = this.clock.uptime() + patienceMs;
    const runs = (pod: Pod) => stateOf(pod).is === 'running';
    while ((await this.#tellEndings(destination)).some(runs) && this.clock.uptime() < deadline);
  }

  /** Resolves with the seat's pods. */
  async #tellEndings(destination: Destination): Promise<Pod[]> {
    const own = this.pods.ofSeat(await this.pods.all(), destination.seat);
    for (const { is, trouble } of own.map(stateOf)) if (is === 'ended') this.#notices.tell(destination, trouble);
    return own;
  }

  /** Deletes this home's pods that no seat needs, once. Only a daemon knows which those are. */
  #sweep({ isNeeded = () => true }: Destination): Promise<void> {
    const isLeftOver = (seat: Seat) => !this.inUse.has(keyOf(seat)) && !isNeeded(seat);
    const sweep = async () => {
      try {
        await this.pods.delete((await this.pods.all()).filter((pod) => isLeftOver(this.pods.seatOf(pod))));
        this.#hasSweepFailed = false;
      } catch (error) {
        this.#swept = undefined;
        this.#hasSweepFailed = true;
        throw error;
      }
    };
    this.#swept ??= sweep();
    return this.#swept;
  }

  #sweepLater(destination: Destination, ms: number): void {
    const again = () => this.#sweepLater(destination, Math.min(ms * 2, LAST_SWEEP_MS));
    this.#nextSweep.set(ms, () => void this.#sweep(destination).catch(again));
  }
}
