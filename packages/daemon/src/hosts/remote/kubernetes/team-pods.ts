// One team's seats on one Kubernetes host: their pods come, go, and are cleared away.
import { messageOf } from '@teamd/shared/errors';
import { Alarm } from '../../../support/alarm.ts';
import type { Clock } from '../../../support/clock.ts';
import { Queues } from '../../../support/queues.ts';
import type { Destination, Pipes, Seat } from '../contract.ts';
import { CONTAINER } from './manifest.ts';
import { Notices } from './notices.ts';
import { type Pod, stateOf } from './pod.ts';
import type { Pods } from './pods.ts';
import { runningPod } from './starting.ts';
import { ClusterError } from './trouble.ts';
import { watched } from './watchdog.ts';

const FIRST_SWEEP_MS = 30_000;
const LAST_SWEEP_MS = 60 * 60_000;

const keyOf = ({ host, teamId, name }: Seat) => `${host} ${teamId} ${name}`;

export class TeamPods {
  readonly #notices: Notices;
  readonly #nextSweep: Alarm;
  /** A seat's pod is not deleted before the kubectl that creates it has ended. */
  readonly #bySeat = new Queues();
  #swept: Promise<void> | undefined;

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
      let own: Pod[] = [];
      try {
        own = await this.#tellEndings(destination);
        await this.pods.delete(own);
      } catch (error) {
        const text = `A pod could not be deleted, and teamd will try again. ${messageOf(error)}`;
        if (own.length > 0) this.#notices.tell(destination, { kind: 'left', text });
        this.#swept = undefined;
        this.#sweepLater(destination, FIRST_SWEEP_MS);
      }
      this.inUse.delete(keyOf(seat));
    });
  }

  /** An evicted pod is gone in seconds, and its reason with it, so this looks as soon as the program ends unasked. */
  #watchEnd(pipes: Pipes, destination: Destination): Pipes {
    let wasAsked = false;
    void pipes.ended.then(() => (wasAsked ? [] : this.#tellEndings(destination))).catch(() => {});
    const end = () => {
      wasAsked ||= !pipes.output.readableEnded;
      return pipes.end();
    };
    return { ...pipes, end };
  }

  /** Resolves with the seat's pods. */
  async #tellEndings(destination: Destination): Promise<Pod[]> {
    const own = this.pods.ofSeat(await this.pods.all(), destination.seat);
    for (const { is, trouble } of own.map(stateOf)) if (is === 'ended') this.#notices.tell(destination, trouble);
    return own;
  }

  /** Deletes this home's pods that no seat needs, once. */
  async #sweep({ isNeeded }: Destination): Promise<void> {
    if (!isNeeded) return;
    const isLeftOver = (seat: Seat) => !this.inUse.has(keyOf(seat)) && !isNeeded(seat);
    this.#swept ??= this.pods
      .all()
      .then((all) => this.pods.delete(all.filter((pod) => isLeftOver(this.pods.seatOf(pod)))))
      .catch((error) => {
        this.#swept = undefined;
        throw error;
      });
    return this.#swept;
  }

  #sweepLater(destination: Destination, ms: number): void {
    const again = () => this.#sweepLater(destination, Math.min(ms * 2, LAST_SWEEP_MS));
    this.#nextSweep.set(ms, () => void this.#sweep(destination).catch(again));
  }
}
