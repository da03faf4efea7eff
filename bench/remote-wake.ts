// From a worker's reply to the mail leaving the idle lead's waiter, on this machine and through a real sshd.
import { sshHost } from '../test/support/hosts/ssh-host.ts';
import { until } from '../test/support/until.ts';
import { installPipedCli } from './support/piped-workers.ts';
import { atMost, median, spread } from './support/results.ts';
import { nowMs } from './support/stage.ts';

const ROUND_TRIP_MS = 20;
const ALLOWANCE_MS = 10;
const ROUNDS = 30;
/** For the processes of the reply before to come to rest. */
const REST_MS = 400;

const REPLIES = {
  'A message': (worker, text) => worker.call('send_message', { text: `@lead ${text}` }),
  'A final text': (worker, text) => worker.endTurn(text),
};

export async function remoteWake(stage) {
  const world = stage.fakeWorld();
  const host = await sshHost(world);
  host.wire.delayMs = ROUND_TRIP_MS / 2;
  const jobs = [];
  for (const machine of [world, host]) await installPipedCli(stage, machine, (worker) => jobs.push(worker));
  world.configure({ hosts: { far: host.settings } });
  world.git(world.project, 'commit', '--allow-empty', '-m', 'First');
  // Otherwise teamd would space out wakes that come this often.
  const lead = await world.claudeLead({ endsWokenTurns: true, env: { CLAUDE_CODE_STOP_HOOK_BLOCK_CAP: '0' } });
  await lead.call('team_create', { name: 'crew' });
  await lead.call('worker_add', { name: 'local', isolation: 'worktree' });
  await lead.call('worker_add', { name: 'remote', isolation: 'worktree', host: 'far' });

  let replies = 0;
  const timeToWake = async (worker, reply) => {
    await stage.pause(REST_MS);
    const [text, start] = [`Finding ${++replies}.`, nowMs()];
    await reply(worker, text);
    const waiter = await until('the wake', () => lead.hooks.find(({ stderr }) => stderr?.includes(text)));
    return waiter.spokeAtMs - start;
  };
  const round = (name) => async () => {
    await stage.pause(REST_MS);
    await lead.call('send_message', { text: `@${name} Report what you find` });
    await lead.endTurn();
    const worker = await until('the job', () => jobs.shift());
    const sample = {};
    for (const [kind, reply] of Object.entries(REPLIES)) sample[kind] = await timeToWake(worker, reply);
    return sample;
  };
  const samples = await stage.interleave(
    { local: round('local'), remote: round('remote') },
    { rounds: ROUNDS, warmUp: 1 },
  );
  return Object.keys(REPLIES).map((kind) => {
    const [local, remote] = [samples.local, samples.remote].map((side) => side.map((sample) => sample[kind]));
    return {
      title: `${kind} of a worker, to mail out of the waiter`,
      figures: [spread(`over ssh, with a round trip of ${ROUND_TRIP_MS} ms`, remote), spread('local', local)],
      targets: [atMost('ms more, by the median', median(remote) - median(local), ROUND_TRIP_MS + ALLOWANCE_MS)],
    };
  });
}
