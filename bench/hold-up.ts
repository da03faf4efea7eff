// The longest that another team's call waits, while one team makes the largest calls that the limits allow.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { scenes } from './largest-calls.ts';
import { DrivenTeam, drivenWorld } from './support/driven-team.ts';
import { programPath } from './support/idle-workers.ts';
import { atMost, median, spread } from './support/results.ts';
import { timed } from './support/stage.ts';

const LONGEST_WAIT_MS = 100;
/** What a call sets off, such as hand-out or delivery, counts too. */
const AFTERMATH_MS = 250;
const PLAYS = 3;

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

/** Each play has a new daemon, so its code is as cold as at a person's first large call. */
async function play(stage, scene) {
  const world = drivenWorld(stage, { max_workers: 64 });
  const team = await DrivenTeam.open(stage, world);
  const longestWait = startOtherTeam(stage, world);
  const calls = [];
  await scene(team, async (label, work, { wholeMsAtMost } = {}) => {
    await longestWait();
    const wholeMs = await timed(work);
    await stage.pause(AFTERMATH_MS);
    calls.push({ label, wholeMs, wholeMsAtMost, ...(await longestWait()) });
  });
  await stage.close();
  return calls;
}

function resultOf(title, plays) {
  const result = { title: `${title}: the longest wait of another team's call, in ms`, figures: [], targets: [] };
  for (const [index, { label, wholeMsAtMost }] of plays[0].entries()) {
    const samples = (key) => plays.map((calls) => calls[index][key]);
    result.figures.push(spread(label, samples('ms')), spread("  the daemon's CPU in it", samples('cpuMs')));
    result.targets.push(atMost(label, median(samples('ms')), LONGEST_WAIT_MS));
    if (wholeMsAtMost) result.targets.push(atMost('  that call itself', median(samples('wholeMs')), wholeMsAtMost));
  }
  return result;
}

export async function holdUp(stage) {
  const results = [];
  for (const [title, scene] of Object.entries(scenes)) {
    const plays = [];
    while (plays.length < PLAYS) plays.push(await play(stage, scene));
    results.push(resultOf(title, plays));
  }
  return results;
}
