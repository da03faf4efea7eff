const IN_TURN = ['input', 'tool', 'look', 'node', 'command', 'result'];

/** Finds turns that run in two processes at once, in the one journal that the fake workers of all hosts append to. */
export class TurnWatch {
  overlaps = [];
  /** By worker: `{process, inTurn, successor}` for each of its processes, by pid. */
  #lives = new Map();

  constructor(private readonly isRunning) {}

  take({ type, worker, pid, process }) {
    const lives = this.#lives.get(worker) ?? new Map();
    this.#lives.set(worker, lives);
    if (type === 'start') lives.set(pid, { process });
    const life = lives.get(pid);
    if (!life || !IN_TURN.includes(type)) return;
    if (life.successor) this.#note(worker, pid, life.successor);
    life.inTurn = type !== 'result';
    if (type !== 'input' || life.successor) return;
    for (const [otherPid, other] of lives) {
      if (other === life) break;
      if (other.successor) continue;
      other.successor = pid;
      // One that is silent may still be spending. If it runs now, it did when this entry was written.
      if (other.inTurn && this.isRunning(other.process)) this.#note(worker, otherPid, pid);
    }
  }

  #note(worker, earlier, later) {
    const overlap = `${worker}, in ${earlier} and ${later}`;
    if (!this.overlaps.includes(overlap)) this.overlaps.push(overlap);
  }
}
