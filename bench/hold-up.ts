// The longest that another team's call waits, while one team makes the largest calls that the limits allow.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { scenes } from './largest-calls.ts';
import { DrivenTeam, drivenWorld } from './support/driven-team.ts';
import { programPath } from './support/idle-workers.ts';
import { atMost, median, single } from './support/results.ts';
import { timed } from './support/stage.ts';

const ROUNDS = 3;
const LONGEST_WAIT_MS = 100;
/** What a call sets off, such as hand-out or delivery, counts too. */
const AFTERMATH_MS = 250;

/** Returns the way to ask for its longest wait since it was last asked. */
function startOtherTeam(stage, world) {
  const args = [programPath('other-team'), join(world.dist, 'relay.cjs'), world.daemonPid()];
  const options = { cwd: world.addProject('other'), env: world.env, stdio: ['pipe', 'pipe', 'inherit'] };
  const child = spawn(process.execPath, args, options);
  const ended = once(child, 'close');
  stage.keep({ close: () => child.stdin.end() && ended });
  return async () => {
    child.stdin.write('{}\n');
    const [line] = await Promise.race([once(child.stdout, 'data'), ended]);
    if (child.exitCode !== null) throw new Error("The other team's call failed.");
    return JSON.parse(line);
  };
}

/** Plays a scene on a new daemon. Returns a row for each call that it measures. */
async function play(stage, scene) {
  const world = drivenWorld(stage, { max_workers: 64 });
  const team = await DrivenTeam.open(stage, world);
  const longestWait = startOtherTeam(stage, world);
  const rows = [];
  await scene(team, async (label, work, { wholeMsAtMost } = {}) => {
    await longestWait();
    const wholeMs = await timed(work);
    await stage.pause(AFTERMATH_MS);
    rows.push({ label, wholeMs, wholeMsAtMost, ...(await longestWait()) });
  });
  await stage.close();
  return rows;
}

function resultOf(title, rounds) {
  const result = { title: `${title}: the longest wait of another team's call, in ms`, figures: [], targets: [] };
  for (const [index, { label, wholeMsAtMost }] of rounds[0].entries()) {
    const middle = (key) => median(rounds.map((rows) => rows[index][key]));
    result.figures.push(single(label, middle('cpuMs'), "ms of the daemon's CPU"));
    result.targets.push(atMost(label, middle('ms'), LONGEST_WAIT_MS));
    if (wholeMsAtMost) result.targets.push(atMost('  that call itself', middle('wholeMs'), wholeMsAtMost));
  }
  return result;
}

export async function holdUp(stage) {
  const sides = Object.entries(scenes).map(([title, scene]) => [title, () => play(stage, scene)]);
  const samples = await stage.interleave(Object.fromEntries(sides), { rounds: ROUNDS });
  return Object.entries(samples).map(([title, rounds]) => resultOf(title, rounds));
}
