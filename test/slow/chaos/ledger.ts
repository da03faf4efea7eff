// What the agents themselves were told and shown. The verdict rests on this, not on what the daemon believes.
import { closeSync, openSync, readSync } from 'node:fs';
import { StringDecoder } from 'node:string_decoder';
import { isRunning } from '@teamd/shared/process-identity';
import { fakePaths } from '../../fakes/claude/state.mjs';
import { TurnWatch } from './turns.ts';

export class Ledger {
  /** `{id, team, from, to, text, isDispatch}` for each send that was answered with success. */
  accepted = [];
  /** `{id, team, to, text, isMarked}` for each time that a model was shown a message, in that model's order. */
  shown = [];
  /** The texts that workers have tried to send, whatever came of it. */
  tried = new Set();
  /** `{id, title}` for each task whose creation was answered with success. */
  tasks = [];
  /** The ids of the tasks whose summary the lead was shown. */
  reportedTasks = new Set();
  /** The files of dependencies that a worker did not find when it began a task. */
  missedFiles = [];
  /** By pid. */
  workerNames = new Map();
  /** By name. */
  finishedTurns = new Map();
  /** The summaries with which workers have tried to complete a task. */
  tasksHandedIn = new Set();
  turns = new TurnWatch(isRunning);
  #journal;
  #teamOf;
  #decoder = new StringDecoder();
  #buffer = Buffer.alloc(1 << 20);
  #rest = '';

  constructor(world, teamOf) {
    this.#journal = openSync(fakePaths(world.home).journal, 'a+');
    this.#teamOf = teamOf;
  }

  accept(team, from, text, { message, matched_recipients }, isDispatch = false) {
    this.accepted.push({ id: message.id, team, from, to: matched_recipients, text, isDispatch });
  }

  show(team, to, mail) {
    for (const { id, text, possible_repeat } of mail) {
      this.shown.push({ id, team, to, text, isMarked: String(possible_repeat) === 'true' });
      if (to === 'lead') for (const [, task] of text.matchAll(/Completed: (t\d+) /g)) this.reportedTasks.add(task);
    }
  }

  /** Takes in what the fake workers have written since the last call. */
  catchUp() {
    for (;;) {
      const bytes = readSync(this.#journal, this.#buffer);
      if (bytes === 0) return;
      const lines = (this.#rest + this.#decoder.write(this.#buffer.subarray(0, bytes))).split('\n');
      this.#rest = lines.pop();
      for (const line of lines) this.#take(JSON.parse(line));
    }
  }

  close() {
    closeSync(this.#journal);
  }

  #take(entry) {
    const { type, worker, pid, mail, tool, args, result, missing } = entry;
    this.turns.take(entry);
    const team = this.#teamOf(worker);
    if (type === 'start') this.workerNames.set(pid, worker);
    if (type === 'input') this.show(team, worker, mail);
    if (type === 'result') this.finishedTurns.set(worker, (this.finishedTurns.get(worker) ?? 0) + 1);
    if (type === 'look') this.missedFiles.push(...missing);
    if (tool === 'task_update') this.tasksHandedIn.add(args.summary);
    if (tool === 'send_message') this.tried.add(args.text);
    if (tool === 'send_message' && result) this.accept(team, worker, args.text, result);
  }
}
