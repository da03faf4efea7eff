// Has fake agents send messages and land tasks through the built programs, and kills at random. Exits 1 on any fault.
import { InvalidArgumentError, program } from 'commander';
import { loadTestCode } from './load-test-code.mjs';

const FAULTS = {
  lost: 'accepted messages lost',
  outOfOrder: 'out of order',
  unmarkedRepeats: 'unmarked repeats',
  withoutOutcome: 'dispatches without an outcome',
  tasksLost: 'tasks lost',
  tasksEarly: 'tasks begun without the work that they depend on',
  tasksDoubled: 'tasks handed out twice',
  tasksNotLanded: 'completed tasks not landed or not merged',
  tasksLandedTwice: 'tasks landed twice',
  tasksWithoutCommit: 'completed tasks without a commit of their own',
  turnsAtOnce: 'turns in two processes at once',
  leftInGit: 'worktrees, branches or changes left',
  processesLeft: 'processes left',
  refusedCalls: 'calls refused',
  standstills: 'standstills',
};
const EXAMPLES = 3;
const PROGRESS_STEP = 1000;

function count(text) {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Give a whole number.');
  return Number(text);
}

const options = program
  .name('npm run chaos --')
  .option('--seed <number>', 'fixes the jobs and the order of kills, but not their timing', count, 1)
  .option('--messages <number>', 'send at least so many', count, 10_000)
  .option('--tasks <number>', 'hand in at least so many, with the kills spread over them too', count, 0)
  .option('--kills <number>', 'of the daemon, relays, hooks and workers', count, 200)
  .option('--hosts', 'put most workers and the gates on three ssh hosts, and also kill helpers and cut links')
  .option('--no-redelivery', 'run a copy of the daemon that never queues mail again, which must fail')
  .option('--no-clear-up', "run a copy in which nothing ends a killed helper's workers, which must fail with --hosts")
  .option('--keep <folder>', "copy the store, the logs and the workers' journal there")
  .parse()
  .opts();

let nextReport = PROGRESS_STEP;
function onProgress({ messages, kills }) {
  if (messages < nextReport) return;
  nextReport += PROGRESS_STEP;
  console.error(`${messages} messages, ${kills} kills`);
}

const { runChaos, signal } = await loadTestCode('./test/slow/chaos/run.ts');

const started = Date.now();
const { messages, dispatches, deliveries, markedRepeats, tasks, merges, gatesOnHosts, kills, faults } = await runChaos({
  ...options,
  onProgress,
  signal,
});
const killed = Object.entries(kills).map(([kind, times]) => `${kind} ${times}`);
console.log(`Seed ${options.seed}, ${Math.round((Date.now() - started) / 1000)} s`);
console.log(`${messages} messages accepted, ${dispatches} of them dispatches`);
console.log(`${deliveries} deliveries, ${markedRepeats} of them marked as possible repeats`);
console.log(`${tasks} tasks, and ${merges} merges along the way`);
if (options.hosts) console.log(`${gatesOnHosts} gates run on a host`);
console.log(`Kills: ${killed.join(', ')}`);
for (const [fault, label] of Object.entries(FAULTS)) {
  console.log(`${faults[fault].length} ${label}`);
  for (const example of faults[fault].slice(0, EXAMPLES)) console.log(`    ${example}`);
}
process.exitCode = Object.values(faults).some((found) => found.length > 0) ? 1 : 0;
