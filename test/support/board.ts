import { readMail, script, testWorld } from './test-world.ts';

/** A team with a plain MCP lead. `workers` maps each name to its worker_add arguments. */
export async function boardOf(workers, { prepare, ...options } = {}) {
  const world = testWorld(options);
  world.allowPrograms('cat', 'sleep');
  await prepare?.(world);
  return driveBoard(world, workers, readMail);
}

/** For either kind of world. */
export async function driveBoard(world, workers, readMail) {
  const lead = await world.mcpLead();
  await lead.call('team_create', { name: 't' });
  const added = [];
  for (const [name, args] of Object.entries(workers)) added.push(await lead.call('worker_add', { name, ...args }));
  return {
    world,
    lead,
    added,
    create: (...tasks) => lead.call('task_create', { tasks }),
    update: (id, action, args) => lead.call('task_update', { id, action, ...args }),
    tell: (name, ...steps) => lead.call('send_message', { text: `@${name} ${script(...steps)}` }),
    /** The text of the lead's next delivery. */
    wake: async () => (await readMail(lead)).map(({ text }) => text).join('\n'),
    statuses: async () => (await lead.call('task_list')).tasks.map(({ status }) => status),
    until: (id, what, count) => world.untilEvent('task.changed', { id, what }, count),
    errors: (worker) => world.journal('tool', worker).flatMap(({ error }) => error ?? []),
  };
}

export const task = (title, steps, fields) => ({ title, body: script(...steps), ...fields });
export const quick = (title, fields) => task(title, [{ complete: `${title} is done` }], fields);

/** A shell command that lasts until the test writes that file into the scratch home. */
export const untilFile = (name) => `while [ ! -e "$HOME/${name}" ]; do sleep 0.05; done`;
