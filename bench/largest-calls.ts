// The scenes of `hold-up`. Each is given a new team, and `measure(label, work)`.
import { limits } from '@teamd/shared/limits';
import { MAX_TASKS_PER_CALL as BATCH } from '@teamd/shared/operations/tasks';
import { until } from '../test/support/until.ts';
import { afterPrevious, times } from './support/driven-team.ts';

const MOST_WORKERS = 64;
const FULL = limits.openTasksPerTeam;
const UNDER_A_SECOND = { wholeMsAtMost: 1_000 };

/** Words that seldom repeat, which is the most work for the search index. */
function prose(chars) {
  const words = times(Math.ceil(chars / 5), (index) => (((index + 1) * 2_654_435_761) % 36 ** 6).toString(36));
  return words.join(' ').slice(0, chars);
}

async function readAllPages(world, operation) {
  for (let after = 0; after !== undefined; ) after = (await world.ask(operation, { after })).next;
}

async function viewBoard({ lead, world }, measure) {
  await measure('task_list', () => lead.call('task_list'));
  await measure("the page's board", () => world.ask('board'));
  await measure('overview, status and usage', async () => {
    for (const name of ['overview', 'status', 'usage']) await world.ask(name);
  });
  await measure('search', () => world.ask('search', { query: 'step' }));
  await measure('export', () => readAllPages(world, 'export_tasks'));
  await measure('`teamd task list`', () => readAllPages(world, 'member_tasks'));
}

async function deleteTeam({ lead }, measure) {
  await measure('archive the team', () => lead.call('team_delete', { name: 'crew' }));
  await measure('delete it for good', () => lead.call('team_delete', { name: 'crew', permanent: true }));
}

/** No two tasks clash, so each worker gets one, and every entry has to be compared. */
const withFiles = (entryOf) => async (team, measure) => {
  await team.addWorkers(8, { hasRelays: false });
  const fields = (number) => ({ files: times(100, (index) => entryOf(number, index)) });
  await measure('task_create of 200 with 100 each', () => team.addTasks(BATCH, fields), UNDER_A_SECOND);
};

async function longestFiles(team, measure) {
  await team.addWorkers(8);
  const files = (number) => [...times(199, (index) => `${'folder/'.repeat(25)}${number}/${index}.ts`), 'src/index.ts'];
  const fields = (number) => ({ files: files(number) });
  await measure('task_create of 200, in 8 MB', () => team.addTasks(BATCH, fields));
  await team.addTasks(FULL - BATCH, fields);
  await measure('a completion', () => team.completeOne());
  const claim = () => team.workers.at(-1).relay.call('task_update', { action: 'claim' });
  await measure('a claim that finds no task', () => claim().catch(expecting('No task is ready')));
  await viewBoard(team, measure);
  await deleteTeam(team, measure);
}

const expecting = (words) => (error) => {
  if (!error.message.includes(words)) throw error;
};

async function changeEnds({ lead }, measure) {
  const edit = (id, fields) => lead.call('task_update', { id, action: 'edit', ...fields });
  await measure('edit the first', () => edit('t1', { body: 'Begin with the parser.' }));
  await measure('an edit that would close a cycle', () =>
    edit('t1', { depends_on: [`t${FULL}`] }).catch(expecting('cycle')),
  );
  await measure('edit what the last depends on', () =>
    edit(`t${FULL}`, { depends_on: times(BATCH, (index) => `t${FULL - 1 - index}`) }),
  );
  await measure('cancel the first', () => lead.call('task_update', { id: 't1', action: 'cancel' }));
}

async function chain(team, measure) {
  await team.addWorkers(8, { hasRelays: false });
  await team.addTasks(FULL, afterPrevious);
  await viewBoard(team, measure);
  await changeEnds(team, measure);
}

async function mostDependencies(team, measure) {
  await team.addWorkers(1, { hasRelays: false });
  const fields = (number) => ({ depends_on: times(Math.min(number - 1, BATCH), (index) => `t${number - 1 - index}`) });
  await team.addTasks(FULL - BATCH, fields);
  await measure('task_create of 200', () => team.addTasks(BATCH, fields));
  await viewBoard(team, measure);
  await changeEnds(team, measure);
  await deleteTeam(team, measure);
}

async function longestTexts(team, measure) {
  const { lead, world } = team;
  await team.addWorkers(8, { hasRelays: false });
  const [body, shorter] = [prose(limits.messageBytes), prose(40_000)];
  await measure('task_create of 7 with 1 MiB each', () => team.addTasks(7, () => ({ body })));
  await measure('task_create of 200 with 40 kB each', () => team.addTasks(BATCH, () => ({ body: shorter })));
  await measure('a message of 1 MiB', () => lead.call('send_message', { text: body, mentions: ['w7'] }));
  for (let sent = 0; sent < 50; sent++) await world.ask('send_message', { text: body, mentions: ['lead'] });
  await measure('inbox_read of 50 such', () => lead.call('inbox_read', { limit: 100 }));
  await measure("the page's chat", () => world.ask('chat', { limit: 200 }));
  await measure('export of the messages', () => readAllPages(world, 'export_messages'));
  await measure('`teamd history`', () => world.ask('member_history'));
  await viewBoard(team, measure);
  await deleteTeam(team, measure);
}

async function mostWorkers(team, measure) {
  const { lead, world } = team;
  await team.addWorkers(MOST_WORKERS, { hasRelays: false });
  const endTurns = () => team.workers.map((worker) => worker.endTurn('Nothing found.'));
  await measure('a job for @all', () => team.sendToAll('Look for the leak.', { gather: true }));
  await measure('they all answer', async () => {
    endTurns();
    await lead.call('inbox_read', { wait_seconds: 30, limit: 100, auto_ack: true });
  });
  const text = prose(limits.messageBytes - '@all '.length);
  await measure('a job of 1 MiB for @all', () => team.sendToAll(text));
  endTurns();
  await lead.call('inbox_read', { wait_seconds: 30 });
  const fields = (number) => ({ files: times(100, (index) => `src/part${number}/file${index}.ts`) });
  await measure('task_create of 200 with 100 files each', () => team.addTasks(BATCH, fields), UNDER_A_SECOND);
  await measure('worker_list, task_list, overview and status', async () => {
    for (const name of ['worker_list', 'task_list']) await lead.call(name);
    for (const name of ['overview', 'status']) await world.ask(name);
  });
  await measure('stop the team', () => world.ask('team_stop'));
  await measure('resume it', () => world.ask('team_resume'));
  await deleteTeam(team, measure);
}

async function fillMailbox(send) {
  for (let sent = 0; sent < limits.unreadPerMember; sent += 100)
    await Promise.all(times(100, (index) => send(`Finding ${sent + index}: the parser drops the last line.`)));
}

const unreadOf = async (world, name) =>
  (await world.ask('overview')).teams.find((team) => team.name === 'crew').members.find((one) => one.name === name)
    .unread;

async function backlog(team, measure) {
  const { lead, world } = team;
  await team.addWorkers(2, { hasRelays: false });
  await fillMailbox((text) => lead.call('send_message', { text, mentions: ['w0', 'user'], no_reply: true }));
  await measure('a job makes a worker read them', async () => {
    await lead.call('send_message', { text: '@w0 Go through these.' });
    await until('w0 to read', async () => (await unreadOf(world, 'w0')) === 0, 120_000);
  });
  await measure('its turn ends', () => team.workers[0].endTurn('All read.'));
  await measure('inbox_read', () => world.ask('inbox_read', { limit: 100 }));
  await measure('the page marks them as read', () => world.ask('chat_seen', { through: 'm999999999' }));
  await measure('the first search', () => world.ask('search', { query: 'parser', limit: 200 }));
  await measure('export', () => readAllPages(world, 'export_messages'));
  await world.ask('worker_pause', { name: 'w1' });
  await fillMailbox((text) => lead.call('send_message', { text, mentions: ['w1'] }));
  await measure('remove a worker that has as many jobs', () => lead.call('worker_remove', { name: 'w1' }));
  await deleteTeam(team, measure);
}

async function boardIsDone(team, measure) {
  await team.addWorkers(8);
  await team.addTasks(FULL);
  const summary = prose(10_000);
  for (let done = 1; done < FULL; done++) await team.completeOne(summary);
  await measure('the last completion, and the notice to the lead', async () => {
    await team.completeOne(summary);
    const { messages } = await team.lead.call('inbox_read', { wait_seconds: 30 });
    if (!messages[0]?.text.includes('The board is done')) throw new Error(`The lead got: ${messages[0]?.text}`);
    await until('every summary', async () => (await unreadOf(team.world, 'lead')) > FULL);
  });
}

export const scenes = {
  'Tasks with plain `files`': withFiles((number, index) => `src/part${number}/file${index}.ts`),
  'Tasks with globs in folders of their own': withFiles((number, index) => `src/part${number}/**/file${index}*.ts`),
  'Tasks with globs and plain files in one folder': withFiles((number, index) =>
    number % 2 ? `src/**/*.part${number}.kind${index}.ts` : `src/part${number}/file${index}.css`,
  ),
  '1,000 tasks with 200 long `files` each, one in common': longestFiles,
  'A chain of 1,000 tasks': chain,
  '1,000 tasks that each depend on 200': mostDependencies,
  'The longest texts': longestTexts,
  '64 workers': mostWorkers,
  '10,000 unread messages': backlog,
  'A board of 1,000 ends, with summaries of 10,000 characters': boardIsDone,
};
