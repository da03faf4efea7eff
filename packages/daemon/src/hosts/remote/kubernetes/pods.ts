// This home's pods on one host, as one team's kubectl sees them.
import { cancellation } from '@teamd/shared/errors';
import pLimit from 'p-limit';
import * as z from 'zod';
import { type Clock, sleep } from '../../../support/clock.ts';
import type { Seat } from '../contract.ts';
import type { Kubectl } from './kubectl.ts';
import { LABELS, selectorOf } from './labels.ts';
import { manifestOf } from './manifest.ts';
import { type Pod, podSchema } from './pod.ts';

const BETWEEN_LISTS_MS = 300;
const CHANGES_AT_ONCE = 8;

const listSchema = z.object({ items: z.array(podSchema) });

export class Pods {
  /** When it last deleted one, by the clock's uptime. */
  deletedAt = Number.NEGATIVE_INFINITY;
  readonly #change = pLimit(CHANGES_AT_ONCE);
  #lastList: Promise<unknown> = Promise.resolve();
  #nextList: Promise<Pod[]> | undefined;
  #listedAt = Number.NEGATIVE_INFINITY;

  constructor(
    private readonly clock: Clock,
    readonly kubectl: Kubectl,
    private readonly home: string,
    private readonly host: string,
  ) {}

  /** From a list that is begun after this call. All who ask meanwhile share it, so one kubectl serves any number. */
  all(): Promise<Pod[]> {
    this.#nextList ??= this.#lastList.then(() => this.#list());
    this.#lastList = this.#nextList.catch(() => {});
    return this.#nextList;
  }

  async #list(): Promise<Pod[]> {
    const pause = this.#listedAt + BETWEEN_LISTS_MS - this.clock.uptime();
    if (pause > 0) await sleep(this.clock, pause);
    await this.kubectl.keepDefaults();
    this.#nextList = undefined;
    try {
      const args = ['get', 'pods', `--selector=${selectorOf(this.home, this.host)}`];
      return (await this.kubectl.json(args, listSchema.parse)).items;
    } finally {
      this.#listedAt = this.clock.uptime();
    }
  }

  seatOf({ metadata: { labels } }: Pod): Seat {
    return { host: this.host, teamId: labels[LABELS.team] ?? '', name: labels[LABELS.seat] ?? '' };
  }

  ofSeat(all: Pod[], { teamId, name }: Seat): Pod[] {
    return all.filter(({ metadata: { labels } }) => labels[LABELS.team] === teamId && labels[LABELS.seat] === name);
  }

  create(seat: Seat, cancelled: AbortSignal): Promise<Pod> {
    const manifest = JSON.stringify(manifestOf(this.home, seat, this.kubectl.cluster));
    return this.#change(() => {
      if (cancelled.aborted) throw cancellation();
      // The server validates it. kubectl would first download the schemas.
      return this.kubectl.json(['create', '--filename=-', '--validate=false'], podSchema.parse, manifest);
    });
  }

  async delete(pods: Pod[]): Promise<void> {
    const names = pods.filter(({ metadata }) => !metadata.deletionTimestamp).map(({ metadata }) => metadata.name);
    // A kuberc may have it ask first. With no answer it would delete nothing, and report success.
    const flags = ['--wait=false', '--ignore-not-found', '--interactive=false'];
    if (names.length === 0) return;
    await this.#change(() => this.kubectl.run(['delete', 'pods', ...flags, ...names]));
    this.deletedAt = this.clock.uptime();
  }
}
