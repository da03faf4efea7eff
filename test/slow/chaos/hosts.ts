// Three machines behind real sshds, and what goes wrong with their links.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { sshHost } from '../../support/hosts/ssh-host.ts';

const GATE_HOST = 'north';
/** Each team has workers on several hosts, and those that send mail have one here too. */
export const HOST_OF = { ann: 'north', ben: 'south', dot: 'west', fay: 'north', gus: 'south', hal: 'west' };
/** One that both sides give up on, and a stall that they sit out. */
const FREEZES_MS = [45_000, 2_000];

export class Fleet {
  machines = [];
  #frozen = new Map();
  #freezes = 0;

  /** Returns the settings that name them. */
  async open(world) {
    const hosts = {};
    for (const name of new Set(Object.values(HOST_OF))) {
      const machine = await sshHost(world);
      machine.allowPrograms('sleep');
      this.machines.push(machine);
      hosts[name] = { ...machine.settings, confined: true };
    }
    return { hosts, gate_host: GATE_HOST };
  }

  get isFrozen() {
    return this.#frozen.size > 0;
  }

  /** Those that have a link to lose. */
  linked(processes) {
    const hasHelper = ({ home }) => processes.some((one) => one.kind === 'helper' && one.home === home);
    return this.machines.filter((machine) => hasHelper(machine) && !this.#frozen.has(machine));
  }

  /** Nothing passes for a while, and neither side is told. */
  freeze(machine) {
    machine.wire.cut();
    const thaw = delay(FREEZES_MS[this.#freezes++ % FREEZES_MS.length], undefined, { ref: false }).then(() => {
      this.#frozen.delete(machine);
      machine.wire.restore();
    });
    this.#frozen.set(machine, thaw);
  }

  gatesRun() {
    const noted = this.machines.filter(({ home }) => existsSync(join(home, 'gates')));
    return noted.reduce((sum, machine) => sum + machine.read('gates').length, 0);
  }
}
