// Under default settings, a Claude Code lead in manual mode gives one task to a worker of each vendor.
import { join } from 'node:path';
import { until } from '../../support/until.ts';
import { addWorker, createTeam } from './team.ts';
import { vendors } from './vendors/index.ts';
import { git, workspaceIn } from './workspace.ts';

/** Commits a small project whose gate runs its tests, with any files that are there already. */
export async function stockShop(world) {
  world.write(join(world.home, '.gitconfig'), '[user]\nname = Pat\nemail = pat@example.com\n');
  world.write('package.json', { name: 'shop', type: 'module', scripts: { test: 'node --test' } });
  world.write(
    'prices.test.js',
    `import assert from 'node:assert';
import { readdirSync } from 'node:fs';
for (const name of readdirSync('prices')) assert((await import(\`./prices/\${name}\`)).default > 0);
`,
  );
  world.write('prices/herring.js', 'export default 3;\n');
  world.write('.teamd/config.yaml', { gates: { task_completed: 'npm test' } });
  await git(world, 'add', '.');
  await git(world, 'commit', '-m', 'Open the shop');
}

export async function openShop(world) {
  world.write('scripts/list.sh', 'ls prices | wc -l | sed "s/$/ prices/"\n');
  await stockShop(world);
  await world.teamd('install', 'claude', '--trust');
  await world.teamd('trust', '--yes');
}

/** Each step, and what its result must say. */
const stepsOf = ({ adapter, read, write, shell }, id, folder) => [
  [read(join(folder, 'prices/herring.js')), /export default 3/],
  [write(join(folder, `prices/${adapter}.js`), 'export default 5;\n'), /./],
  [shell('npm test 2>&1 | tail -n 12'), /fail 0/],
  [shell('bash scripts/list.sh'), /\d prices/],
  [shell('git status --short > "$TMPDIR/status.txt" && cat "$TMPDIR/status.txt"'), /\?\? prices\//],
  [shell('git add -A && git commit -m "Add a price"'), /1 file changed/],
  [{ team: 'task_update', input: { id, action: 'complete', summary: `Priced by ${adapter}` } }, /completed/],
];

async function work(world, vendor, id) {
  const model = world.model.agent(vendor.adapter);
  let request = await model.next(120_000);
  for (const [step, result] of stepsOf(vendor, id, workspaceIn(request))) {
    request.answer(step);
    request = await model.next(120_000);
    if (!result.test(request.fresh)) throw new Error(`${vendor.adapter}, ${JSON.stringify(step)}: ${request.fresh}`);
  }
  request.answer({ text: 'Done' });
}

/** The person allows whatever is asked, so that all of it is counted. Resolves once the work is merged. */
export async function playOrdinaryJob(world) {
  for (const vendor of vendors) await vendor.setUp(world);
  await openShop(world);
  const lead = await world.startLead();
  // Each worker is named after its adapter.
  const names = vendors.map(({ adapter }) => adapter);
  await lead.turn('Price four fish', [
    createTeam(),
    ...names.map((name) => addWorker(name, { adapter: name, isolation: 'worktree' })),
    { team: 'task_create', input: { tasks: names.map((name) => ({ title: `Price ${name}`, assignee: name })) } },
  ]);
  const wakes = [];
  lead.model.follow(({ fresh }) => {
    wakes.push(fresh);
    return { text: 'Noted.' };
  });

  const asked = new Map();
  let isOver = false;
  const allow = async () => {
    for (const line of (await world.teamd('logs', '--json', '--lines', '500')).split('\n').filter(Boolean)) {
      const { type, member, data } = JSON.parse(line);
      if (type !== 'approval.asked' || asked.has(data.id)) continue;
      asked.set(data.id, member);
      await world.teamd('approve', data.id);
    }
    return isOver;
  };
  const working = Promise.all(vendors.map((vendor, index) => work(world, vendor, `t${index + 1}`))).finally(() => {
    isOver = true;
  });
  await Promise.all([working, until('the work to end', allow, 300_000)]);
  for (const name of names) await world.worker(name, ({ activity }) => activity === 'idle');
  await until('the lead to hear of the end', () => wakes.some((text) => text.includes('work_merge')) && !lead.isBusy());

  // A wake that was still under way would come ahead of this prompt, or with it.
  lead.model.follow(undefined);
  const request = await lead.prompt('Merge it');
  if (request.fresh.includes('<mail-')) wakes.push(request.fresh);
  await lead.endTurn(await lead.step(request, { team: 'work_merge', input: {} }));
  const approvals = names.map((name) => [name, [...asked.values()].filter((member) => member === name).length]);
  return { approvals: Object.fromEntries(approvals), wakes };
}
