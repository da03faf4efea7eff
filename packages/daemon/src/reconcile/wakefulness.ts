// Decides when the machine must not sleep.
import type { HeldGates } from '../landing/checks/held-gates.ts';
import type { Jobs } from '../landing/jobs.ts';
import { isUnderWay } from '../progress/pull-request.ts';
import type { Store } from '../store/store.ts';
import type { Worker } from '../store/workers.ts';
import { Alarm } from '../support/alarm.ts';
import type { Uses } from '../workers/services.ts';
import { isBusyWith, waitOf } from '../workers/wait.ts';

/** Holds off sleep until `released` aborts. Resolves then, or with why it could not. */
export type KeepAwake = (released: AbortSignal) => Promise<string | undefined>;

/** Taking the hold starts a process, which should neither delay mail nor be spent on a moment's work. */
const FIRST_LOOK_MS = 2_000;
/** The hold ends at the second look that finds no work, so it lasts while the lead reads a report and answers it. */
const NEXT_LOOK_MS = 15_000;
/** Covers the five hours of a plan's window, and not a weekly limit. */
const NEAR_RESET_MS = 6 * 3_600_000;

type Services = Uses<'store' | 'settings' | 'log'> & { jobs: Jobs; heldGates: HeldGates };

/** Whether its work goes on with nobody there. A command that it has merely left running is no work. */
function goesOnByItself(store: Store, worker: Worker): boolean {
  const wait = waitOf(store, worker);
  if (wait.for === 'command') return store.board.nextMoveOf(worker.id) !== undefined;
  if (wait.for !== 'resumption') return isBusyWith(wait);
  const { pauses, limitedUntil } = worker;
  return String(pauses) === 'usage_limit' && limitedUntil !== null && limitedUntil - store.clock.now() < NEAR_RESET_MS;
}

export class Wakefulness {
  /** Those that have changed, or had work at the last look. */
  readonly #teamIds = new Set<string>();
  readonly #alarm: Alarm;
  #hold: AbortController | undefined;
  #wasAtWork = false;
  #lastProblem: string | undefined;
  #isStopped = false;

  constructor(
    private readonly services: Services,
    private readonly keepAwake: KeepAwake,
  ) {
    const { store } = services;
    this.#alarm = new Alarm(store.clock, 'upkeep');
    store.changes.on('noted', (teamId) => this.#watch(teamId));
    store.events.on('appended', ({ type }) => {
      if (type === 'gates.accepted') for (const { id } of store.teams.active()) this.#watch(id);
    });
  }

  stop(): void {
    this.#isStopped = true;
    this.#alarm.clear();
    this.#release();
  }

  #watch(teamId: string): void {
    this.#teamIds.add(teamId);
    if (!this.#alarm.isSet && !this.#isStopped) this.#alarm.set(FIRST_LOOK_MS, () => this.#look());
  }

  #hasWork(teamId: string): boolean {
    const { store, settings, jobs, heldGates } = this.services;
    const team = store.teams.get(teamId);
    if (team?.status !== 'active' || !settings.environment(teamId) || !settings.of(team).keep_awake) return false;
    // Its gates wait for the person, and so does all that waits for them.
    if (heldGates.has(teamId))
      return store.crew.someStirring(teamId, (worker) => worker.inTurn && goesOnByItself(store, worker));
    const pullRequest = store.pullRequests.get(teamId);
    if (pullRequest && isUnderWay(store, pullRequest)) return true;
    if (jobs.areAnyIn(teamId) || store.teamBranches.get(teamId)?.mergeAskerId) return true;
    const goesOn = (worker: Worker) => goesOnByItself(store, worker);
    // One that waits for a usage limit has that reset due.
    return store.crew.someStirring(teamId, goesOn) || store.crew.withSomethingDue(teamId).some(goesOn);
  }

  #look(): void {
    try {
      for (const teamId of this.#teamIds) if (!this.#hasWork(teamId)) this.#teamIds.delete(teamId);
    } catch (error) {
      this.services.log.error('looking for work under way', error);
    }
    const isAtWork = this.#teamIds.size > 0;
    if (isAtWork) this.#hold ??= this.#take();
    else if (!this.#wasAtWork) this.#release();
    this.#wasAtWork = isAtWork;
    if (this.#hold) this.#alarm.set(NEXT_LOOK_MS, () => this.#look());
  }

  #take(): AbortController {
    const hold = new AbortController();
    void this.keepAwake(hold.signal).then((problem) => {
      if (!problem || problem === this.#lastProblem) return;
      this.#lastProblem = problem;
      this.services.log.write(`the machine is not kept awake: ${problem}`);
    });
    return hold;
  }

  #release(): void {
    this.#hold?.abort();
    this.#hold = undefined;
  }
}
