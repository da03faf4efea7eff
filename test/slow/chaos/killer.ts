import { setTimeout as delay } from 'node:timers/promises';
import { isRunning } from '@teamd/shared/process-identity';
import { processesOf } from './processes.ts';

const KINDS = ['daemon', 'relay', 'hook', 'worker'];
const OF_HOSTS = ['helper', 'closed link', 'frozen link'];
const MAX_JITTER_MS = 150;
const RETRY_MS = 25;

/** Sends SIGKILL to processes of the world and cuts the links of its `fleet`, spread over the run. */
export class Killer {
  total = 0;
  #deck = [];
  #turnsAtLastKill = new Map();

  constructor({ world, fleet, ledger, random }) {
    Object.assign(this, { world, fleet, ledger, random });
    this.kinds = fleet.machines.length > 0 ? [...KINDS, ...OF_HOSTS] : KINDS;
    this.counts = Object.fromEntries(this.kinds.map((kind) => [kind, 0]));
  }

  /** `isDue(n)` says whether the run has come far enough for kill number `n`, from 0. */
  async run({ kills, isDue, isOver }) {
    while (this.total < kills && !isOver()) {
      if (isDue(this.total)) await this.#killOne(isOver);
      else await delay(RETRY_MS);
    }
  }

  async #killOne(isOver) {
    // Drawn as from a deck, so that a short run also hits every kind.
    if (this.#deck.length === 0) this.#deck = [...this.kinds, ...this.kinds];
    const [kind] = this.#deck.splice(this.random.below(this.#deck.length), 1);
    const choice = this.random.below(1 << 16);
    await delay(this.random.below(MAX_JITTER_MS));
    for (; !isOver(); await delay(RETRY_MS)) {
      this.ledger.catchUp();
      const processes = processesOf([this.world, ...this.fleet.machines]);
      const isLink = kind.endsWith('link');
      const victims = isLink
        ? this.fleet.linked(processes)
        : processes.filter((one) => one.kind === kind && this.#isFairGame(one));
      // A host where a command runs has the most to leave behind.
      const hasCommand = ({ home }) => processes.some((one) => one.home === home && one.program.endsWith(' -e'));
      const pool = OF_HOSTS.includes(kind) && victims.some(hasCommand) ? victims.filter(hasCommand) : victims;
      const victim = pool[choice % pool.length];
      if (!victim || !(isLink ? this.#cut(kind, victim) : this.#kill(victim))) continue;
      this.counts[kind]++;
      this.total++;
      return;
    }
  }

  #cut(kind, machine) {
    if (kind === 'frozen link') this.fleet.freeze(machine);
    else machine.wire.drop();
    return true;
  }

  /** A worker that is killed again and again with no turn in between is given up by design, and its mail refused. */
  #isFairGame({ kind, pid }) {
    if (kind !== 'worker') return true;
    const name = this.ledger.workerNames.get(pid);
    return name !== undefined && this.#turnsOf(name) > (this.#turnsAtLastKill.get(name) ?? -2) + 1;
  }

  #turnsOf(name) {
    return this.ledger.finishedTurns.get(name) ?? 0;
  }

  #kill(victim) {
    try {
      if (!isRunning(victim)) return false;
      process.kill(victim.pid, 'SIGKILL');
    } catch (error) {
      if (error.code === 'ESRCH') return false;
      throw error;
    }
    const name = this.ledger.workerNames.get(victim.pid);
    if (victim.kind === 'worker') this.#turnsAtLastKill.set(name, this.#turnsOf(name));
    return true;
  }
}
