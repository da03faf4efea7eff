// The openings that most scenarios share, and reading the mail in a model request.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { until } from '../../support/until.ts';
import { realWorld } from './real-world.ts';

export const createTeam = (input) => ({ team: 'team_create', input: { name: 'crew', ...input } });
export const addWorker = (name, input) => ({ team: 'worker_add', input: { name, ...input } });
export const send = (text, input) => ({ team: 'send_message', input: { text, ...input } });
export const bash = (command, input) => ({ tool: 'Bash', input: { command, ...input } });
export const readReadme = (world) => ({ tool: 'Read', input: { file_path: `${world.project}/README.md` } });

export function mailIn(text) {
  return Array.from(text.matchAll(/<mail-([0-9a-f]{8}) ([^>]*)>\n(.*?)\n<\/mail-\1>/gs), ([, , attributes, body]) => ({
    ...Object.fromEntries(Array.from(attributes.matchAll(/(\w+)="([^"]*)"/g), ([, name, value]) => [name, value])),
    body,
  }));
}

export const bodiesIn = (text) => mailIn(text).map((mail) => mail.body);

export async function installedWorld() {
  const world = await realWorld();
  await world.teamd('install', 'claude', '--trust');
  return world;
}

/** An idle lead whose workers are each in the middle of a job. `jobs` holds their open model requests. */
export async function ledTeam(names = ['alice'], givenWorld = undefined) {
  const world = givenWorld ?? (await installedWorld());
  const lead = await world.startLead();
  await lead.turn('Start a team', [createTeam(), ...names.map((name) => addWorker(name, { task: `Job of ${name}` }))]);
  const jobs = {};
  for (const name of names) jobs[name] = await world.model.agent(name).next();
  return { world, lead, jobs };
}

/** Starts a turn and takes one step, by which the daemon knows of it for sure. Returns the open model request. */
export async function startThinking(world, lead) {
  return lead.step(await lead.prompt('Think'), readReadme(world));
}

/** A team that the person runs from the command line, with the worker alice. Returns her model. */
export async function workerOf(world, options = {}) {
  await world.call('team_create', { name: 'crew' });
  await world.call('worker_add', { name: 'alice', ...options });
  return world.model.agent('alice');
}

/** Sends alice a job as the person, and returns her model request. */
export async function dispatch(world, text, options = {}) {
  await world.call('send_message', { text: `@alice ${text}`, ...options });
  return world.model.agent('alice').next();
}

/** Waits until a message with one recipient is in the state. */
export async function untilDelivery(world, id, state) {
  let why: unknown;
  await until(
    () => `${id} to be ${state}: ${JSON.stringify(why)}`,
    async () => {
      why = JSON.parse(await world.teamd('why', id, '--json'));
      return why.recipients[0].state === state;
    },
  );
}

/** Has a worker write to the lead and go on. Returns the message's id and the worker's next request. */
export async function tellLead(world, name, request, text) {
  request.answer(send(text, { mentions: ['lead'] }));
  const next = await world.model.agent(name).next();
  return { id: /"id":"(m\d+)"/.exec(next.fresh)[1], next };
}

/** Proves that no wake is under way: the next model request is that of a new prompt, with no mail. */
export async function expectNoWake(lead) {
  const request = await lead.prompt('Anything new');
  expect(request.fresh).toContain('Anything new');
  expect(mailIn(request.fresh)).toEqual([]);
  await lead.endTurn(request);
  expect(lead.model.untaken).toBe(0);
  return request;
}

export function transcriptsOf(world) {
  const folder = join(world.home, '.claude/projects');
  return readdirSync(folder, { recursive: true })
    .filter((path) => path.endsWith('.jsonl'))
    .map((path) => join(folder, path));
}

/** Claude Code writes a conversation to disk a moment late, and a kill in between loses its end. */
export function untilSaved(world, text) {
  return until(`"${text}" to be saved`, () => transcriptsOf(world).some((path) => world.read(path).includes(text)));
}

/** Waits until the waiter of the lead's last turn has replaced the others. */
export function untilWaiting(world, lead) {
  return until('one waiter', () => world.processes(/hook\.cjs/, lead.pid).length === 1);
}
