// The programs that start often, and what they show a model.
import { once } from 'node:events';
import { join } from 'node:path';
import { WORKER_MARK_VARIABLE } from '@teamd/shared/names';
import { McpClient } from '../test/fakes/mcp-client.mjs';
import { until } from '../test/support/until.ts';
import { atMost, besideOther, median, spread } from './support/results.ts';
import { timed } from './support/stage.ts';

const bareNode = (world) => () => timed(() => world.spawn(['0'], { program: '-e' }).ended);

/** `open` sets one build up, and returns the way to take a sample of it. */
async function compare(stage, title, open, { limit = undefined, rounds = 50 } = {}) {
  const sides = { teamd: await open(stage), node: bareNode(stage.fakeWorld()) };
  if (stage.other) sides.other = await open(stage.other);
  const { teamd, node, other } = await stage.interleave(sides, { rounds, warmUp: 3 });
  const figures = [spread('teamd', teamd), spread('node -e 0', node)];
  const targets = limit ? [atMost('ratio of the medians', median(teamd) / median(node), limit)] : [];
  return [besideOther({ title, figures, targets }, teamd, other)];
}

function openRelayStart(stage) {
  const world = stage.fakeWorld();
  return async () => {
    let relay = {};
    const sample = await timed(async () => {
      relay = await world.mcpLead();
    });
    await relay.close();
    return sample;
  };
}

async function openShellMail(stage) {
  const world = stage.fakeWorld();
  for (const name of ['ann', 'ben']) await world.teamd('join', name);
  const isWaiting = async () =>
    (await world.ask('overview')).teams[0].members.find(({ name }) => name === 'ben').activity === 'idle';
  return async () => {
    const receiver = world.spawn(['receive', 'ben', '--wait']);
    await until('ben to wait', isWaiting);
    let sent = {};
    const sample = await timed(() => {
      sent = world.teamd('send', 'ann', 'ben', 'Hello');
      return once(receiver.child.stdout, 'data');
    });
    const [{ stdout }] = await Promise.all([receiver.ended, sent]);
    if (!stdout.includes('Hello')) throw new Error(`ben got: ${stdout}`);
    return sample;
  };
}

function openDaemonStart(stage) {
  const world = stage.fakeWorld();
  return async () => {
    const sample = await timed(async () => {
      const { status, stderr } = await world.teamd('start');
      if (status !== 0) throw new Error(stderr);
    });
    await world.teamd('stop');
    return sample;
  };
}

export const relayStart = (stage) =>
  compare(stage, 'Relay start, to its answer to `initialize`', openRelayStart, { limit: 3 });

export const shellMail = (stage) =>
  compare(stage, '`teamd send`, to the output of a waiting `teamd receive`', openShellMail, { limit: 2.5 });

export const daemonStart = (stage) =>
  compare(stage, '`teamd start`, until the daemon answers', openDaemonStart, { rounds: 20 });

export async function toolList(stage) {
  const world = stage.fakeWorld();
  async function bytes(env) {
    const relay = new McpClient({ command: process.execPath, args: [join(world.dist, 'relay.cjs')], env });
    await relay.initialize('plain-client');
    const { tools } = await relay.request('tools/list', {});
    await relay.close();
    return Buffer.byteLength(JSON.stringify(tools.map((tool) => ({ ...tool, _meta: undefined }))));
  }
  const targets = [
    atMost('bytes for a lead', await bytes(world.env), 10_000),
    atMost('bytes for a worker, with every tool', await bytes({ ...world.env, [WORKER_MARK_VARIABLE]: 'x' }), 4_000),
  ];
  return [{ title: 'The tool list: names, descriptions and input schemas', figures: [], targets }];
}
