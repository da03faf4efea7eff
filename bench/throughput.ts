// Many workers send at once, and what that does to the daemon's memory.
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { homePaths } from '@teamd/shared/paths';
import { readMail } from '../test/support/test-world.ts';
import { addIdleWorker, idleWorkerWorld, openRelay, programPath } from './support/idle-workers.ts';
import { activityOf, peakResidentMb, residentMb } from './support/processes.ts';
import { atLeast, atMost, median, single, spread } from './support/results.ts';
import { timed } from './support/stage.ts';

const WORKERS = 64;
const SENDS_EACH = 100;
const ROUNDS = 10;
const TEXT = `@lead ${'Forty characters of a typical finding. '.repeat(3)}`;
/** V8 hands memory back, on timers of its own, in the first half minute of rest. */
const REST_MS = 40_000;
const IDLE_S = 20;

async function startStub(world) {
  const { home, socket, store, key } = homePaths(join(world.root, 'stub'));
  mkdirSync(home);
  await once(world.spawn([socket, store, key], { program: programPath('stub-daemon') }).child.stdout, 'data');
  return home;
}

/** Each relay sends its next message when the last is accepted. Returns messages a second. */
async function burst(relays, latencies, untilRead = () => {}) {
  const count = relays.length * SENDS_EACH;
  const sendAll = async (relay) => {
    for (let sent = 0; sent < SENDS_EACH; sent++)
      latencies.push(await timed(() => relay.call('send_message', { text: TEXT })));
  };
  return (1000 * count) / (await timed(() => Promise.all([untilRead(count), ...relays.map(sendAll)])));
}

async function atRest(stage, pid) {
  await stage.pause(REST_MS);
  const before = activityOf(pid);
  await stage.pause(IDLE_S * 1000);
  const after = activityOf(pid);
  const perMinute = (key) => ((after[key] - before[key]) * 60) / IDLE_S;
  return { mb: residentMb(pid), wakeUps: perMinute('wakeUps'), cpuMs: perMinute('cpuMs') };
}

export async function throughput(stage) {
  const world = idleWorkerWorld(stage, { max_workers: WORKERS });
  const lead = await world.mcpLead();
  await lead.call('team_create', { name: 'crew' });
  const stubHome = await startStub(world);
  const pid = world.daemonPid();
  const relays = { teamd: [], stub: [] };
  async function addWorkers(count) {
    while (relays.teamd.length < count) {
      const env = await addIdleWorker(world, lead, `w${relays.teamd.length}`);
      relays.teamd.push(await openRelay(world, env));
      relays.stub.push(await openRelay(world, env, stubHome));
    }
  }
  await addWorkers(8);
  const idle = await atRest(stage, pid);
  await addWorkers(WORKERS);

  const [latencies, memory] = [{ teamd: [], stub: [] }, []];
  const sides = {
    async teamd() {
      const rate = await burst(relays.teamd, latencies.teamd, (count) => readMail(lead, count));
      memory.push(residentMb(pid));
      return rate;
    },
    stub: () => burst(relays.stub, latencies.stub),
  };
  await stage.interleave(sides, { rounds: 1 });
  for (const samples of Object.values(latencies)) samples.length = 0;
  const rates = await stage.interleave(sides, { rounds: ROUNDS });
  return [
    {
      title: `${WORKERS} workers send through their relays, and the lead reads it all`,
      figures: [
        single('teamd', median(rates.teamd), 'messages a second'),
        single('a stub that commits a row', median(rates.stub), 'messages a second'),
        spread('a send to teamd', latencies.teamd),
        spread('a send to the stub', latencies.stub),
      ],
      targets: [atLeast('ratio of the median rates', median(rates.teamd) / median(rates.stub), 1 / 3)],
    },
    {
      title: "The daemon's memory and rest",
      figures: [
        single(`after ${WORKERS * SENDS_EACH} messages`, memory[0], 'MB'),
        single(`after ${ROUNDS} times more`, memory.at(-1), 'MB'),
      ],
      targets: [
        atMost('MB, idle with 8 workers', idle.mb, 80),
        atMost('MB, peak under that load', peakResidentMb(pid), 150),
        atMost('growth over that work', memory.at(-1) / memory[0], 1.2),
        atMost('wake-ups a minute, idle', idle.wakeUps, 6),
        atMost('ms of CPU a minute, idle', idle.cpuMs, 10),
      ],
    },
  ];
}
