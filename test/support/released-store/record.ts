// Has a released teamd lead a team into every kind of unfinished work, kills it, and saves what it leaves.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { readProcess } from '@teamd/shared/process-identity';
import { fakePaths } from '../../fakes/claude/state.mjs';
import { script } from '../../fakes/mail.mjs';
import { until } from '../until.ts';
import { untilEnded, World } from '../world.ts';
import { dumpStore } from './dump.ts';

const GATE = 'read -r task; case "$task" in *Gated*) sleep 600 ;; esac';
const CONFIG = { max_workers: 16, gates: { task_completed: GATE } };

async function beginWork(world, dist) {
  const lead = await world.mcpLead({ dist });
  const teamd = (...args) => world.spawn(args, { program: join(dist, 'teamd.cjs') }).ended;
  const add = (name, more = {}) => lead.call('worker_add', { name, ...more });
  const tell = (name, steps, more = {}) => lead.call('send_message', { text: `@${name} ${script(...steps)}`, ...more });
  const create = (...tasks) => lead.call('task_create', { tasks });
  const untilTask = (id, holds) =>
    until(`task ${id}`, async () => (await lead.call('task_list')).tasks.some((task) => task.id === id && holds(task)));
  await lead.call('team_create', { name: 'crew' });
  for (const name of ['ann', 'bob', 'carl', 'dora', 'eve', 'gus', 'paula', 'rita']) await add(name);

  // Mail that the lead has read, and mail that it has not.
  await world.ask('send_message', { text: '@lead Read long ago' });
  await lead.call('inbox_read', { auto_ack: true });
  await world.ask('send_message', { text: '@lead Still unread: Grüße, 秘密語' });
  await teamd('search', 'unread');

  // A gather with one answer. The other worker is in a turn, and has been handed more mail.
  await tell('bob', [{ gate: 'bob' }, { say: 'Answer of bob' }], { gather: true });
  await world.untilAtGate('bob');
  await tell('ann', [{ say: 'Answer of ann' }], { gather: true });
  await world.untilEvent('turn.ended', { member: 'ann' });
  await lead.call('send_message', { text: `@bob ${script({ silent: true })}` });
  await world.untilJournal('queued', 'bob', 2);

  // A report that waits for a teammate.
  await tell('dora', [
    { send: `@eve ${script({ gate: 'eve' }, { say: 'Finding of eve' })}` },
    { work: 'ok' },
    { say: 'I asked eve' },
  ]);
  await world.untilAtGate('eve');
  await world.untilEvent('turn.ended', { member: 'dora' });

  // Workers that are paused by the person and by a budget, each with a job waiting.
  await world.ask('worker_pause', { name: 'paula' });
  await tell('paula', [{ say: 'Answer of paula' }]);
  await add('bud', { budget: { tokens: 100 }, task: script({ say: 'First answer of bud' }) });
  await world.untilEvent('turn.ended', { member: 'bud' });
  await tell('bud', [{ say: 'Second answer of bud' }]);

  await add('pat', { plan_approval: true, task: script({ say: 'Plan of pat' }) });
  await world.untilEvent('turn.ended', { member: 'pat' });

  // A task that has landed, one with uncommitted work in its worktree, and one that waits for that.
  await add('wendy', { isolation: 'worktree' });
  const writing = (title, ...steps) => ({
    title,
    assignee: 'wendy',
    body: script({ write: `${title}.txt`, text: `${title}\n` }, ...steps, { complete: `${title} is done` }),
  });
  await create(
    writing('survey'),
    { ...writing('draft', { gate: 'wendy' }), depends_on: ['survey'] },
    { ...writing('polish'), depends_on: ['survey', 'draft'] },
  );
  await world.untilAtGate('wendy');

  // A task in review, and one whose gate runs.
  await tell('rita', [
    { gate: 'rita' },
    { tool: 'task_update', args: { id: 't4', action: 'approve' } },
    { say: 'Approved' },
  ]);
  await world.untilAtGate('rita');
  await create({
    title: 'Reviewed',
    assignee: 'carl',
    reviewer: 'rita',
    body: script({ complete: 'Ready for review' }),
  });
  await untilTask('t4', ({ status }) => status === 'in_review');
  await world.untilEvent('turn.ended', { member: 'carl' });
  await create({ title: 'Gated', assignee: 'gus', body: script({ complete: 'Gated is done' }) });
  await world.untilEvent('task.changed', { id: 't5', what: 'checking' });

  await teamd('join', 'ben');
  await lead.call('send_message', { text: '@ben Unread by ben' });
  await create({ title: 'For ben', assignee: 'ben', body: 'By hand', depends_on: ['t1'] });
  await world.untilEvent('message.stored', { kind: 'task', to: 'ben' });
  return lead;
}

/** What the store refers to: the repository, the worktrees with their uncommitted files, and the conversations. */
function surroundingsOf(world) {
  const read = (...path) => readFileSync(join(...path), 'utf8');
  const lines = (folder, ...args) =>
    world
      .git(folder, ...args)
      .split('\n')
      .filter(Boolean);
  const folders = lines(world.project, 'worktree', 'list', '--porcelain').flatMap(
    (line) => /^worktree (.*)/.exec(line)?.[1] ?? [],
  );
  const branchOf = (folder) => lines(folder, 'branch', '--show-current')[0];
  const worktrees = folders.slice(1).map((folder) => ({
    path: relative(world.root, folder),
    branch: branchOf(folder),
    files: Object.fromEntries(
      lines(folder, 'ls-files', '--others', '--modified').map((file) => [file, read(folder, file)]),
    ),
  }));
  const { conversations } = fakePaths(world.home);
  return {
    config: CONFIG,
    branch: branchOf(world.project),
    repository: world.git(world.project, 'fast-export', '--all'),
    worktrees,
    conversations: readdirSync(conversations).map((name) => JSON.parse(read(conversations, name))),
  };
}

export async function record(dist: string, folder: string): Promise<void> {
  const world = new World({ config: CONFIG });
  try {
    world.allowPrograms('sleep');
    world.write(join(world.project, 'README.md'), 'A project\n');
    world.git(world.project, 'add', '.');
    world.git(world.project, 'commit', '--message', 'Begin');
    const lead = await beginWork(world, dist);
    const { startTime } = readProcess(lead.pid);
    // All are suspended first, since any relay would start another daemon.
    const pids = [lead.pid, ...world.workerProcesses().map(({ pid }) => pid), world.daemonPid()];
    for (const signal of ['SIGSTOP', 'SIGKILL']) for (const pid of pids) process.kill(pid, signal);
    await Promise.all(pids.map(untilEnded));

    // A start time begins with the id of the machine's boot.
    const portable = (text) => text.replaceAll(world.root, '/ROOT').replaceAll(startTime.split(':')[0], 'BOOT');
    const head =
      '-- Written by scripts/record-released-store.mjs, with /ROOT for the folder of the test. Never edit it.\n';
    writeFileSync(join(folder, 'store.sql'), head + portable(dumpStore(world.paths.store)));
    writeFileSync(join(folder, 'surroundings.json'), `${portable(JSON.stringify(surroundingsOf(world), null, 2))}\n`);
  } finally {
    await world.close();
  }
}
