// From a worker's send to the idle lead's next model request.
import { once } from 'node:events';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { send } from '../test/real/support/team.ts';
import { until } from '../test/support/until.ts';
import { builtInLead, namedConversations, sendTo, spawnTeammate } from './support/built-in-teams.ts';
import { addIdleWorker, idleWorkerWorld, openRelay, programPath } from './support/idle-workers.ts';
import { atLeast, atMost, besideOther, median, p99, spread } from './support/results.ts';
import { nowMs } from './support/stage.ts';
import { teamdLead } from './support/teamd-lead.ts';

const ROUNDS = 30;
const POLL_MS = 1_000;
/** For the processes of the side before to come to rest. */
const REST_MS = 1_000;
/** Neither build gains from its place in the order. */
const BUILD_ORDER = ['own', 'other', 'other', 'own', 'other', 'own', 'own', 'other'];

async function timeToRequest(lead, text, release) {
  const start = performance.now();
  release();
  const request = await lead.woken();
  if (!request.fresh.includes(text)) throw new Error(`The lead woke without "${text}": ${request.fresh}`);
  return request.at - start;
}

/** The worker stays in one long turn, with its model request open between rounds. */
async function sendingWorker({ world, lead }, sendStep) {
  const worker = world.model.agent('ann');
  let request = await worker.next();
  return async (text) => {
    const sample = await timeToRequest(lead, text, () => request.answer(sendStep(text)));
    request = await worker.next();
    return sample;
  };
}

async function teamd(stage) {
  const team = await teamdLead(stage, ['ann']);
  await team.lead.turn('Give it a job', [send('@ann Report what you find')]);
  return sendingWorker(team, (text) => send(`@lead ${text}`));
}

async function builtIn(stage) {
  const team = await builtInLead(stage);
  await team.lead.turn('Start a team', [spawnTeammate('ann', 'Report what you find')]);
  const measure = await sendingWorker(team, (text) => sendTo('team-lead', text));
  let polledAt = nowMs();
  // Each round starts at its own share of the second. The poll drifts, so that is counted from the last wake.
  return async (text, round) => {
    const sincePoll = (nowMs() - polledAt) % POLL_MS;
    await stage.pause((POLL_MS * (2 + (round + 0.5) / ROUNDS) - sincePoll) % POLL_MS);
    const start = nowMs();
    const sample = await measure(text);
    polledAt = start + sample;
    return sample;
  };
}

async function conversations(stage) {
  return sendingWorker(await namedConversations(stage, 'ann'), (text) => sendTo('boss', text));
}

async function bareWaiter(stage) {
  const world = await stage.realWorld();
  const path = join(world.root, 'waiter.sock');
  const waiters = [];
  const server = stage.keep(createServer((socket) => waiters.push(socket.on('error', () => {}))));
  await once(server.listen(path), 'listening');
  const hook = { type: 'command', command: process.execPath, args: [programPath('bare-waiter'), path] };
  world.write(join(world.home, '.claude/settings.json'), {
    hooks: { Stop: [{ hooks: [{ ...hook, asyncRewake: true, timeout: 600 }] }] },
  });
  const lead = await world.startLead({ hasRelay: false });
  await lead.turn('Wait');
  return async (text) => {
    const waiter = await until('the waiter', () => waiters.shift());
    return timeToRequest(lead, text, () => waiter.end(text));
  };
}

/** The real relay, daemon and waiter, between stand-ins for both CLIs. */
async function ownShare(stage) {
  const world = idleWorkerWorld(stage);
  // Otherwise teamd would space out wakes that come this often.
  const lead = await world.claudeLead({ endsWokenTurns: true, env: { CLAUDE_CODE_STOP_HOOK_BLOCK_CAP: '0' } });
  await lead.call('team_create', { name: 'crew' });
  const relay = await openRelay(world, await addIdleWorker(world, lead, 'ann'));
  await lead.endTurn();
  return async (text) => {
    const start = nowMs();
    await relay.call('send_message', { text: `@lead ${text}` });
    const waiter = await until('the wake', () => lead.hooks.find(({ stderr }) => stderr?.includes(text)));
    return waiter.spokeAtMs - start;
  };
}

/** `opens` has the way to set up each side. */
async function takeTurns(stage, opens, rounds, restMs) {
  const sides = {};
  for (const [name, open] of Object.entries(opens)) {
    const measure = await open(stage);
    sides[name] = async (round) => {
      await stage.pause(restMs);
      return measure(`Finding ${round}.`, round);
    };
  }
  return stage.interleave(sides, { rounds, warmUp: 1 });
}

/** Two teams of one build differ by several percent for as long as they live, so each build gets four. */
async function betweenBuilds(stage, title, open, { rounds, restMs }) {
  await stage.close();
  const stages = BUILD_ORDER.map((build) => (build === 'own' ? stage : stage.other));
  const opens = stages.map((ofBuild) => () => open(ofBuild));
  const samples = await takeTurns(stage, opens, rounds, restMs);
  const pooled = (name) => BUILD_ORDER.flatMap((build, place) => (build === name ? samples[place] : []));
  return besideOther({ title, figures: [spread('teamd', pooled('own'))], targets: [] }, pooled('own'), pooled('other'));
}

export async function wake(stage) {
  const samples = await takeTurns(stage, { builtIn, teamd, conversations, bareWaiter, ownShare }, ROUNDS, REST_MS);
  const speedBeside = (other) => median(other) / median(samples.teamd);
  const cliWake = median(samples.bareWaiter);
  const whole = {
    title: "A worker's model calls its send tool, to the idle lead's next model request",
    figures: [
      spread('teamd', samples.teamd),
      spread('built-in messages between conversations', samples.conversations),
      spread('built-in Agent Teams', samples.builtIn),
    ],
    targets: [
      atLeast('times the speed of messages between conversations', speedBeside(samples.conversations), 1.3),
      atLeast('times the speed of Agent Teams', speedBeside(samples.builtIn), 7),
    ],
  };
  const share = {
    title: "teamd's own share: a send in at the relay, to mail out of the waiter",
    figures: [spread('teamd', samples.ownShare), spread("Claude Code's own time to wake", samples.bareWaiter)],
    targets: [
      atMost("median, as a share of the CLI's median", median(samples.ownShare) / cliWake, 0.1),
      atMost("p99, as a share of the CLI's median", p99(samples.ownShare) / cliWake, 0.5),
    ],
  };
  if (!stage.other) return [whole, share];
  return [
    whole,
    share,
    // Each lead rests for over 2.3 s, or its wakes would be spaced out.
    await betweenBuilds(stage, 'The wake, build against build', teamd, { rounds: 75, restMs: 350 }),
    await betweenBuilds(stage, "teamd's own share, build against build", ownShare, { rounds: 50, restMs: 250 }),
  ];
}
