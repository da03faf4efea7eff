// Keeps a worker's seat on its host for as long as it needs that, and has its row say when the host is away.

import { type HostLost, type Seat, seatOfWorker } from '../hosts/remote/contract.ts';
import { postNotice } from '../mail/post-office.ts';
import { forModel, words } from '../mail/wording.ts';
import { isPresent, type Worker } from '../store/workers.ts';
import { tellOnce } from './account-notices.ts';
import type { Uses } from './services.ts';
import { moveWorker } from './transitions.ts';
import { hasTurnAhead } from './wait.ts';

const CUTS_WORTH_A_NOTICE = 10;

export class Seating {
  #cutsInTurn = 0;
  #kept: Seat | undefined;
  #loss: { host: string | null; error: HostLost } | undefined;

  constructor(
    private readonly services: Uses<'store' | 'hosts' | 'settings'>,
    private readonly onChange: () => void,
  ) {}

  noteTurnEnd(): void {
    this.#cutsInTurn = 0;
  }

  /** A host that always answers again is never given up, so the lead must hear if no turn gets done there. */
  noteCut(worker: Worker, { message }: HostLost): void {
    const { store } = this.services;
    if (!hasTurnAhead(store, worker)) return;
    if (this.#cutsInTurn + 1 === CUTS_WORTH_A_NOTICE) {
      const advice = forModel(' worker_add with on_existing "reuse" and another `host` moves one.');
      const notice = words`${worker.name}'s turn has been cut off ${CUTS_WORTH_A_NOTICE} times. ${message} It goes on trying, as do the other workers there.${advice}`;
      const lead = store.members.fixed(worker.teamId, 'lead');
      store.transaction(() =>
        tellOnce(store, worker, { topic: 'link' }, [lead.id], () => postNotice(store, worker.teamId, notice)),
      );
    }
    this.#cutsInTurn++;
  }

  noteLoss({ host }: Worker, error: HostLost): void {
    const loss = { host, error };
    this.#loss = loss;
    void error.over.then(() => {
      if (this.#loss === loss) this.#loss = undefined;
      this.onChange();
    });
  }

  /** Returns the worker as it is now. */
  follow(known: Worker | undefined, process: { session?: object } | undefined): Worker | undefined {
    if (!known || known.host === null || !isPresent(known)) {
      this.letGo();
      return known;
    }
    const { store, hosts, settings } = this.services;
    const { host, teamId } = known;
    const worker = this.#noteTrouble(known, process?.session ? null : this.#troubleOf(known, host));
    // A pod holds its worker's memory, and ends by itself when it has no link.
    const isNeeded =
      process ||
      worker.hostTrouble !== null ||
      hasTurnAhead(store, worker) ||
      settings.of(store.teams.require(teamId)).hosts[host]?.kubernetes;
    // A link takes the team's environment.
    const seat =
      isNeeded && worker.relocation !== 'leaving' && settings.environment(teamId) && seatOfWorker(host, worker);
    if (!seat || seat.host !== this.#kept?.host) this.letGo();
    if (seat && !this.#kept) {
      this.#kept = seat;
      hosts.keep(seat);
    }
    return worker;
  }

  letGo(): void {
    const seat = this.#kept;
    this.#kept = undefined;
    if (seat) this.services.hosts.letGo(seat);
  }

  #troubleOf({ hostTrouble }: Worker, host: string): string | null {
    if (this.#loss?.host === host) return this.#loss.error.message;
    return this.services.hosts.stateOf(host) === 'up' ? null : (hostTrouble ?? '');
  }

  #noteTrouble(worker: Worker, hostTrouble: string | null): Worker {
    const { store } = this.services;
    if (worker.state !== 'running' || worker.relocation === 'leaving' || worker.hostTrouble === hostTrouble)
      return worker;
    return store.transaction(() =>
      moveWorker(store, worker.id, 'note_host', { hostTrouble }, { trouble: hostTrouble ?? undefined }),
    );
  }
}
