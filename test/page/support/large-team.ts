// A team of 256 workers and 1,000 open tasks. Its daemon and workers run in the test's process, behind the real web server.
import { join } from 'node:path';
import { MAX_TASKS_PER_CALL } from '@teamd/shared/operations/tasks';
import { vi } from 'vitest';
import { WebServer } from '../../../packages/daemon/src/servers/web/server.ts';
import { systemClock } from '../../../packages/daemon/src/support/clock.ts';
import { CoreWorld } from '../../support/core/world.ts';
import { eventually } from './browser.ts';

vi.mock('@teamd/shared/installation', async (original) => ({
  ...(await original()),
  pageFolder: () => join(import.meta.dirname, '../../../dist/web'),
}));

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

const VERBS = ['Migrate', 'Test', 'Document', 'Speed up', 'Split'];
const NOUNS = ['the cart', 'invoices', 'the search index', 'sign-in', 'webhooks', 'the price list', 'refunds'];

/** A team whose workers the test drives. `hosts` says how many workers each other host gets. */
export async function servedTeam({ workers = 0, hosts = {} } = {}) {
  const world = new CoreWorld({ byHand: true });
  const entries = Object.keys(hosts).map((name) => [name, world.joinHost(name).settings]);
  world.configure({ max_workers: 1_000, idle_sleep_s: 3_600, hosts: Object.fromEntries(entries) });
  world.git(world.project, 'commit', '--allow-empty', '-m', 'First');
  const lead = await world.mcpLead();
  await lead.call('team_create', { name: 'crew' });
  const places = Object.entries(hosts).flatMap(([host, count]) => times(count, () => host));
  for (let number = 1; number <= workers; number++)
    await lead.call('worker_add', { name: `w${number}`, host: places[workers - number] });
  // The pause between two notices of change is the one timer that must pass by itself.
  const clock = { ...systemClock, now: () => world.clock.now() };
  const web = new WebServer({ ...world.services, clock });
  let made = 0;
  return {
    world,
    lead,
    link: async () => (await web.invite({ web_port: 0 })).link,
    /** `fieldsOf` is given the task's number. It may depend on any earlier one, as `t12`. */
    async addTasks(count, fieldsOf = (_number) => ({})) {
      for (let left = count; left > 0; left -= MAX_TASKS_PER_CALL) {
        const tasks = times(Math.min(left, MAX_TASKS_PER_CALL), () => {
          const number = ++made;
          return { key: `t${number}`, title: `${VERBS[number % 5]} ${NOUNS[number % 7]}`, ...fieldsOf(number) };
        });
        await lead.call('task_create', { tasks });
      }
      await world.settle();
    },
    async complete(name) {
      const worker = world.worker(name);
      worker.receive();
      await worker.call('task_update', { action: 'complete', summary: 'It works.' });
      worker.endTurn('Done.');
      await world.settle();
    },
    close() {
      web.close();
      return world.close();
    },
  };
}

/**
 * t1 to t60 are done. t61 to t300 are with w1 to w240, of whom w7 asks for an approval. t301 is cancelled, and t302 to
 * t601 need it. The rest, up to t1061, wait in chains behind those under way. The last 24 workers are on three hosts.
 */
export async function largeTeam() {
  const team = await servedTeam({ workers: 256, hosts: { curie: 8, bell: 8, ada: 8 } });
  const { world, lead, addTasks, complete } = team;
  await addTasks(60, (number) => ({ assignee: `w${number}`, ...(number === 1 && { title: 'Lay the keel' }) }));
  for (let number = 1; number <= 60; number++) await complete(`w${number}`);
  await addTasks(240, (number) => ({ assignee: `w${number - 60}`, depends_on: [`t${1 + (number % 60)}`] }));
  await addTasks(1, () => ({ title: 'Choose a payment provider', depends_on: ['t61'] }));
  await addTasks(300, () => ({ depends_on: ['t301'] }));
  await lead.call('task_update', { id: 't301', action: 'cancel' });
  await addTasks(460, (number) => ({ depends_on: [`t${number < 842 ? number - 541 : number - 240}`] }));
  for (let number = 1; number <= 240; number++) {
    world.worker(`w${number}`).receive();
    world.worker(`w${number}`).beginTool({ input: 'npm test' });
  }
  world.worker('w7').askApproval('rm -r build');
  await world.settle();
  return team;
}

export const region = (page, name) => page.getByRole('region', { name, exact: true });

export const focused = (page) => eventually(() => page.evaluate('document.activeElement.innerText'));

/** The ids of the cards of which a good part can be seen, in the order of the page. */
export const cardsInSight = (scope) =>
  scope.locator('.card').evaluateAll((cards) =>
    cards.flatMap((card) => {
      const own = card.getBoundingClientRect();
      const frame = card.closest('.rows, .frame').getBoundingClientRect();
      const width = Math.min(own.right, frame.right) - Math.max(own.left, frame.left);
      const height = Math.min(own.bottom, frame.bottom, innerHeight) - Math.max(own.top, frame.top);
      const isShown = card.checkVisibility({ opacityProperty: true, visibilityProperty: true });
      return isShown && width > 10 && height > 10 ? card.querySelector('.quiet').textContent : [];
    }),
  );
