// Whether a worker's endless output, with a page that reads none of it, holds up other mail or grows the daemon.
import { once } from 'node:events';
import { WebSocket } from 'ws';
import { signIn } from '../test/support/web.ts';
import { addIdleWorker, idleWorkerWorld, openRelay } from './support/idle-workers.ts';
import { residentMb } from './support/processes.ts';
import { atMost, p99, single, spread } from './support/results.ts';
import { timed } from './support/stage.ts';

const SENDS = 100;
const ROUNDS = 10;

async function openStalledPage(stage, world) {
  const { origin, headers } = await signIn(world);
  const socket = new WebSocket(`${origin}/api/changes`, { headers });
  stage.keep({ close: () => socket.terminate() });
  await once(socket, 'open');
  socket.pause();
}

export async function flood(stage) {
  const world = idleWorkerWorld(stage);
  const lead = await world.mcpLead();
  await lead.call('team_create', { name: 'crew' });
  const ann = await openRelay(world, await addIdleWorker(world, lead, 'ann'));
  await addIdleWorker(world, lead, 'loud');
  const { pid } = (await world.status()).teams[0].workers.find(({ name }) => name === 'loud');
  await openStalledPage(stage, world);

  async function sends() {
    const samples = [];
    while (samples.length < SENDS) {
      await stage.pause(10);
      const read = lead.call('inbox_read', { wait_seconds: 30, auto_ack: true });
      samples.push(await timed(() => Promise.all([ann.call('send_message', { text: '@lead Found one' }), read])));
    }
    return samples;
  }
  const memory = [];
  async function flooded() {
    process.kill(pid, 'SIGUSR2');
    const samples = await sends();
    memory.push(residentMb(world.daemonPid()));
    process.kill(pid, 'SIGUSR2');
    await stage.pause(500);
    return samples;
  }
  const samples = await stage.interleave({ flooded, calm: sends }, { rounds: ROUNDS, warmUp: 1 });
  const [loud, calm] = [samples.flooded.flat(), samples.calm.flat()];
  const { position } = await world.ask('overview');
  return [
    {
      title: 'A worker floods its output and a page stops reading, while other mail goes to a waiting lead',
      figures: [
        spread('send to read, in the flood', loud),
        spread('send to read, without it', calm),
        single('logged in all', position, 'events'),
        single('memory after the first flood', memory[0], 'MB'),
        single(`after ${ROUNDS} more`, memory.at(-1), 'MB'),
      ],
      targets: [
        atMost('ms added to the p99', p99(loud) - p99(calm), 20),
        atMost('growth of memory', memory.at(-1) / memory[0], 1.2),
      ],
    },
  ];
}
