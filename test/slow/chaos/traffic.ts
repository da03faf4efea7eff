import { setTimeout as delay } from 'node:timers/promises';
import { script } from '../../fakes/mail.mjs';

/** So many jobs of one team are under way at once. */
const WINDOW = 12;
/** A job that has shown no end for this long no longer holds up the others. */
const PATIENCE_MS = 10_000;
const PAUSE_MS = 20;
const LONG_STEP = { node: ['-e', 'setTimeout(() => {}, 3_000)'] };
export const KILLED_RELAY = /The MCP server ended|connection to the teamd daemon was lost/;

/** One lead's side of the run: it hands out jobs that have its workers write to each other and to it. */
export class Traffic {
  /** Failed calls that no kill explains. */
  errors = [];
  #jobs = 0;
  /** Once sending is over: the workers that have yet to get their last job. */
  #awaitingLast;
  #underWay = new Map();

  constructor({ lead, workers, hostOf, ledger, random }) {
    Object.assign(this, { lead, workers, hostOf, ledger, random });
  }

  get hasFinished() {
    return this.#awaitingLast?.length === 0;
  }

  /** A note waits for the next delivery, so each worker gets one last job. */
  finish() {
    this.#awaitingLast = [...this.workers];
  }

  /** Sends until `finish`, except while it `isAhead` of the board, and takes mail until `isOver`. */
  async run(isOver, isAhead) {
    while (!isOver()) {
      let wasActive = false;
      const isHeld = !this.#awaitingLast && isAhead();
      for (let burst = isHeld ? 0 : 1 + this.random.below(WINDOW); burst > 0 && this.#hasRoom(); burst--) {
        wasActive = true;
        await this.#surviving(this.#awaitingLast ? this.#dispatchLast() : this.#dispatch());
      }
      await this.#surviving(this.lead.listen(wasActive));
      await delay(PAUSE_MS);
    }
  }

  #hasRoom() {
    this.ledger.catchUp();
    for (const [lastWords, since] of this.#underWay) {
      if (this.ledger.tried.has(lastWords) || Date.now() - since > PATIENCE_MS) this.#underWay.delete(lastWords);
    }
    return this.#awaitingLast ? !this.hasFinished : this.#underWay.size < WINDOW;
  }

  async #dispatch() {
    const { random, lead } = this;
    const name = `${lead.team}-${++this.#jobs}`;
    const worker = random.pick(this.workers);
    const others = [...this.workers.filter((other) => other !== worker), 'lead'];
    if (random.chance(0.05)) return this.#send({ text: `@${worker} note ${name}`, no_reply: true });

    const sends = Array.from({ length: 1 + random.below(4) }, (_, part) => ({
      send: `@${random.chance(0.1) ? 'all' : random.pick(others)} part ${part} of ${name} ✓`,
    }));
    // A command in a session of its own is what a careless clean-up leaves behind.
    const isRemote = worker in this.hostOf;
    const command = this.#jobs === 1 || random.chance(isRemote ? 0.3 : 0.01) ? [{ command: true }] : [];
    // Only a turn that lasts can outlive its link, and meet its successor.
    const work = isRemote && random.chance(0.1) ? [LONG_STEP] : [];
    const ending = random.chance(0.7) ? [{ say: `finished ${name}` }] : [];
    await this.#send({ text: `@${worker} job-${name} ${script(...command, ...work, ...sends, ...ending)}` });
    this.#underWay.set(sends.at(-1).send, Date.now());
  }

  async #dispatchLast() {
    await this.#send({ text: `@${this.#awaitingLast[0]} That is all.` });
    this.#awaitingLast.shift();
  }

  async #send(args) {
    const result = await this.lead.call('send_message', args);
    this.ledger.accept(this.lead.team, 'lead', args.text, result, !args.no_reply);
  }

  async #surviving(action) {
    await action.catch((error) => KILLED_RELAY.test(error.message) || this.errors.push(error.message));
  }
}
