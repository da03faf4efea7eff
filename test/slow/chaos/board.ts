import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { script } from '../../fakes/mail.mjs';
import { KILLED_RELAY } from './traffic.ts';

const MOST_IN_GRAPH = 8;
const PAUSE_MS = 50;
const STOPPED = /(\w+) has stopped with (t\d+) /;

const fileOf = (title) => `done/${title}`;
const committing = (title) => ({
  node: ['-e', `child_process.execSync('git add -A && git commit -qm ${title}')`],
});

/** A lead that lays out one graph of tasks after another, for workers in worktrees. Each task adds a file. */
export class BoardWork {
  /** Failed calls that no kill explains. */
  errors = [];
  merges = 0;
  hasFinished = false;
  #isFinishing = false;
  #graphs = 0;
  #mailRead = 0;
  #stopped = [];

  constructor({ world, lead, ledger, random }) {
    Object.assign(this, { world, lead, ledger, random });
  }

  finish() {
    this.#isFinishing = true;
  }

  async run(isOver) {
    while (!isOver()) {
      await this.#step().catch((error) => KILLED_RELAY.test(error.message) || this.errors.push(error.message));
      await delay(PAUSE_MS);
    }
  }

  /** Merges and deletes the team. Resolves with what git then says, for the audit. */
  async close() {
    const git = (...args) =>
      this.world
        .git(this.world.project, ...args)
        .split('\n')
        .filter(Boolean);
    const titlesOn = (ref) =>
      git('ls-tree', '--name-only', ref, fileOf('')).map((file) => file.slice(fileOf('').length));
    const [branch] = git('for-each-ref', '--format=%(refname)', `refs/heads/teamd/${this.lead.team}-*/all`);
    const [landed, subjects] = [titlesOn(branch), git('log', '--format=%s', branch)];
    for (const [tool, args] of [['work_merge'], ['team_delete', { name: this.lead.team }]]) {
      await this.lead.call(tool, args).catch((error) => this.errors.push(error.message));
    }
    const folders = join(this.world.paths.home, 'worktrees');
    const leftovers = [
      ...git('worktree', 'list').slice(1),
      ...(existsSync(folders) ? readdirSync(folders) : []),
      ...git('branch', '--list', `teamd/${this.lead.team}-*`),
      ...git('status', '--porcelain'),
    ];
    return { landed, subjects, merged: titlesOn('HEAD'), leftovers };
  }

  async #step() {
    const { lead, ledger } = this;
    await lead.listen(false);
    await this.#pressStopped();
    if (ledger.tasks.some(({ id }) => !ledger.reportedTasks.has(id))) return;
    if (this.#isFinishing && ledger.tasks.length > 0) {
      // A call whose answer was lost may have created tasks all the same.
      const { tasks } = await lead.call('task_list');
      this.hasFinished = tasks.every(({ status }) => status === 'completed');
      return;
    }
    await this.#layOut();
    if (this.random.chance(0.5) && (await lead.call('work_merge')).merged) this.merges++;
  }

  /** The fake does not act on a reminder, so a call that went down with its relay is repeated at the lead's word. */
  async #pressStopped() {
    const { lead, ledger } = this;
    for (const { team, text } of ledger.shown.slice(this.#mailRead)) {
      if (team === lead.team && STOPPED.test(text)) this.#stopped.push(STOPPED.exec(text));
    }
    this.#mailRead = ledger.shown.length;
    while (this.#stopped.length > 0) {
      const [, worker, id] = this.#stopped[0];
      await lead.call('send_message', { text: `@${worker} ${script({ complete: 'at last', id })}` });
      this.#stopped.shift();
    }
  }

  async #layOut() {
    const { random, lead, ledger } = this;
    const graph = ++this.#graphs;
    const titles = Array.from({ length: 3 + random.below(MOST_IN_GRAPH - 2) }, (_, index) => `g${graph}-${index}`);
    const tasks = titles.map((title, index) => {
      const depends_on = titles.slice(0, index).filter(() => random.chance(0.3));
      const work = [{ write: fileOf(title), text: title }, ...(random.chance(0.5) ? [committing(title)] : [])];
      const steps = [{ look: depends_on.map(fileOf) }, ...work, { complete: title }];
      return { title, depends_on, body: script(...steps) };
    });
    // The order of the entries must not be what keeps the order of the work.
    ledger.tasks.push(...(await lead.call('task_create', { tasks: tasks.reverse() })).tasks);
  }
}
