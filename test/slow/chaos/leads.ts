// The two kinds of lead, behind one face. Each does what its user would when a relay or a hook has died.
import { isAlive } from '../../support/world.ts';

/** Gets its mail pushed: by a waiter when idle, through the relay when busy. */
export class HookedLead {
  #lead;
  #pushesTaken = 0;

  constructor({ world, dist, team, ledger }) {
    Object.assign(this, { world, dist, team, ledger });
  }

  async start() {
    this.#lead = await this.world.claudeLead({ dist: this.dist });
    await this.#lead.call('team_create', { name: this.team });
  }

  async call(tool, args) {
    if (!isAlive(this.#lead.relayPid)) await this.#lead.reconnect();
    return this.#lead.call(tool, args);
  }

  /** Ends the turn, if one is open, and otherwise waits to be woken. */
  async listen(wasActive) {
    const isWoken = this.#lead.pushes.length > this.#pushesTaken;
    for (const { mail } of this.#lead.pushes.slice(this.#pushesTaken)) this.ledger.show(this.team, 'lead', mail);
    this.#pushesTaken = this.#lead.pushes.length;
    // Nothing wakes a lead whose only waiter was killed, until its user types.
    const isDeaf = this.#lead.runningHooks.length === 0;
    if (isDeaf && !isWoken && !wasActive) await this.#lead.prompt('Any news?');
    if (isWoken) await this.#lead.step();
    if (isDeaf || isWoken || wasActive) await this.#lead.endTurn();
  }

  close() {
    return this.#lead.exit();
  }
}

/** Has no hooks, and reads its inbox. It is its relay, so after a kill it resumes the team as a new lead. */
export class PlainLead {
  #client;

  constructor({ world, dist, team, ledger }) {
    Object.assign(this, { world, dist, team, ledger });
  }

  async start() {
    const client = await this.world.mcpLead({ dist: this.dist });
    await client.call('team_create', { name: this.team });
    this.#client = client;
  }

  async call(tool, args) {
    if (this.#client.hasExited) await this.start();
    return this.#client.call(tool, args);
  }

  async listen() {
    const { messages } = await this.call('inbox_read', { auto_ack: true, limit: 100, wait_seconds: 0.05 });
    this.ledger.show(this.team, 'lead', messages);
  }

  close() {
    return this.#client.close();
  }
}
