import { join } from 'node:path';
import { expect, test } from 'vitest';
import { boardOf, task } from '../../support/board.ts';
import { busyTeam } from '../../support/busy-team.ts';
import { script } from '../../support/test-world.ts';
import { eventually, follow, press, sees, seriousFindings, THEMES_AND_SIZES, useBrowser } from '../support/browser.ts';

const open = useBrowser();

const GATE = 'if [ -e broken.txt ]; then echo "broken.txt must not exist"; exit 1; fi';
const FIRST =
  'export function total(items) {\n  let sum = 0;\n  for (const item of items) sum += item.price;\n  return sum;\n}\n';

const region = (page, name) => page.getByRole('region', { name, exact: true });
const dialog = (page) => page.getByRole('dialog');
const field = (page, name) => dialog(page).getByLabel(name, { exact: true });
const button = (scope, name) => scope.getByRole('button', { name, exact: true });
const writes = (text, summary = 'Added total(), which sums the prices.') => [
  { write: 'total.js', text },
  { complete: summary },
];

async function teamOf(...names) {
  const prepare = (world) => {
    world.write(join(world.project, 'notes.txt'), 'old line\n');
    world.git(world.project, 'add', '.');
    world.git(world.project, 'commit', '-m', 'First');
  };
  const workers = Object.fromEntries(names.map((name) => [name, { isolation: 'worktree' }]));
  const board = await boardOf(workers, { prepare, config: { gates: { task_completed: GATE } } });
  const { world } = board;
  return {
    ...board,
    detail: (id = 't1') => world.ask('task_detail', { id }),
    landed: (file) => world.git(world.project, 'show', `${board.added[0].branch.replace(/[^/]+$/, 'all')}:${file}`),
  };
}

async function openAt(world, route, options) {
  const page = await open(world, options);
  await page.waitForURL(/team=/);
  await page.goto(`${page.url()}&${route}`);
  return page;
}

async function comment(page, line, text) {
  await press(page, `Comment on line ${line}`);
  await page.getByRole('textbox', { name: `Your comment on line ${line} of total.js` }).fill(text);
}

test('line comments outlive a reload, reach the worker as one rejection, and then the work is approved', async () => {
  const { world, create, until, landed } = await teamOf('alice');
  await create(task('Sum the prices', [{ write: '.env', text: 'A=1\n' }, ...writes(FIRST)], { reviewer: 'user' }));
  const page = await open(world);
  await eventually(() => page.title()).toBe('(1) t1 needs you · t · teamd');
  await follow(page.getByRole('navigation', { name: 'Waiting for your review' }), 't1 Sum the prices');
  await sees(region(page, 'About the task'), 'Added total(), which sums the prices.');
  await sees(region(page, 'About the task'), 'task_completed passed');
  await sees(page.locator('.held-back'), '.env');

  await comment(page, 3, 'Multiply by the quantity.');
  await comment(page, 1, 'Call it subtotal.');
  await page.getByLabel('Comment on the whole task').fill('Nearly there.');
  await page.reload();
  await sees(page, '2 line comments to send');
  await press(page, 'Send back');
  await until('t1', 'submitted', 2);
  expect(world.journal('input', 'alice').at(-1).text).toContain(
    'Nearly there.\n\n2 comments on lines:\n\n1. total.js, line 1:\n> export function total(items) {\n\nCall it subtotal.\n\n2. total.js, line 3:\n>   for (const item of items) sum += item.price;\n\nMultiply by the quantity.',
  );
  await sees(page.getByRole('list', { name: 'History' }), 'Multiply by the quantity.');

  await press(page, 'Show the latest work');
  await press(page, 'Approve');
  await until('t1', 'completed');
  expect(landed('total.js')).toContain('item.price');
  await sees(page, 'you approved it');
  await eventually(() => page.title()).toBe('t · teamd');

  await comment(page, 4, 'Round it.');
  await press(page, 'Create a follow-up task');
  await sees(region(page, 'Task t2'), 'Follow up on t1: Sum the prices');
  await sees(region(page, 'Task t2'), 'Round it.');
});

test('an approval of work that has been replaced is refused, and comments do not move to the new lines', async () => {
  const { world, create, update, until, detail } = await teamOf('alice');
  await create(task('Sum the prices', writes(FIRST), { reviewer: 'lead' }));
  await until('t1', 'submitted');
  const page = await openAt(world, 'task=t1');
  await sees(page, 'you do so in the place of lead');
  await comment(page, 2, 'Use reduce.');

  let release = (_value?: unknown) => {};
  const held = new Promise((resolve) => {
    release = resolve;
  });
  await page.route('**/api/task_detail', (route) => held.then(() => route.continue()));
  await update('t1', 'edit', { body: script(...writes(`// New\n// lines\n${FIRST}`)) });
  await update('t1', 'reject', { summary: 'Comment it' });
  await until('t1', 'submitted', 2);
  await press(page, 'Approve');
  await press(dialog(page), 'Approve anyway');
  await sees(dialog(page), 't1 has changed since the page showed it');
  expect((await detail()).task.status).toBe('in_review');

  release();
  await sees(page, 'The work has changed since you opened it');
  expect([await button(page, 'Approve').count(), await page.getByText('// lines').count()]).toEqual([0, 1]);
  await press(page, 'Show the latest work');
  await sees(region(page, 'Work'), '// lines');
  await sees(page, '1 line comment to send, 1 on an earlier version');
  expect(await region(page, 'Work').getByRole('textbox').count()).toBe(0);
  await press(page, 'Send back');
  await sees(page.getByRole('list', { name: 'History' }), /line 2 \(of an earlier version.*let sum = 0;/s);
});

test('a failing gate is overridden only after a warning, and a landed task is reverted', async () => {
  const { world, until } = await busyTeam();
  const page = await openAt(world, 'task=t2');
  await sees(region(page, 'Work'), 'broken.txt must not exist');
  await page.getByRole('list', { name: 'Gate runs' }).getByText('task_completed failed').click();
  await sees(page.getByRole('list', { name: 'Gate runs' }), 'broken.txt must not exist');
  await sees(page, 'Sent back by its checks');
  await press(page, 'Approve over the failing gate');
  await sees(dialog(page), 'Approve t2 although its gate fails?');
  await press(dialog(page), 'Approve anyway');
  await sees(page, 'done, gate overridden');

  await until('t3', 'handed_out');
  await press(page, 'Revert');
  await sees(dialog(page), 'These build on it, and stay as they are: t3.');
  await field(page, 'Reason (optional)').fill('It broke the gate.');
  await press(dialog(page), 'Revert t2');
  await until('t4', 'completed');
  await sees(region(page, 'Task t4'), 'This reverts t2. It broke the gate.');
  await follow(region(page, 'About the task'), 't2');
  await sees(page, 'Reverted by');
  expect(await button(page, 'Revert').count()).toBe(0);
});

async function contest() {
  const team = await teamOf('alice', 'bob');
  const steps = [
    { node: ['-e', 'fs.writeFileSync("total.js", process.cwd())'] },
    { complete: 'Added total(), with a loop over the items.' },
  ];
  await team.create(task('Sum the prices', steps, { attempts: ['alice', 'bob'], reviewer: 'user' }));
  await team.until('t1', 'submitted');
  return team;
}

test('attempts stand side by side, each can be read, and the picked one lands', async () => {
  const { world, until, landed } = await contest();
  const page = await openAt(world, 'view=board');
  await sees(page, 'To review');
  expect(await page.getByText('Nothing more can run').count()).toBe(0);
  await follow(page, /^t1/);
  const [alices, bobs] = ['alice', 'bob'].map((name) => page.getByRole('article', { name: `Attempt of ${name}` }));
  await eventually(() => bobs.innerText()).toMatch(
    /Gate\s+passed\s+Size\s+1 file \+1 −0\s+Time\s+[\dm ]+s\s+Cost\s+\$0\.\d\d.*Added total/s,
  );
  expect((await alices.boundingBox()).y).toBe((await bobs.boundingBox()).y);
  await sees(page.locator('.changes'), /\/alice/);
  await comment(page, 1, 'Odd.');
  await press(bobs, 'Show changes');
  await sees(page.locator('.changes'), /\/bob/);
  await sees(page, 'You have 1 comment on other attempts.');

  await press(bobs, 'Pick');
  await sees(dialog(page), 'This drops 1 comment of yours');
  await press(dialog(page), 'Pick and land');
  await until('t1', 'completed');
  expect(landed('total.js')).toContain('/bob');
  await sees(bobs, 'picked');
  expect(await button(page, 'Pick').count()).toBe(0);
});

test('once the attempts are over, a verdict is on the work of the task, with no comment on another attempt', async () => {
  const { world, until } = await contest();
  const page = await openAt(world, 'task=t1');
  const alices = page.getByRole('article', { name: 'Attempt of alice' });
  await comment(page, 1, 'Meant for alice.');
  await press(page.getByRole('article', { name: 'Attempt of bob' }), 'Show changes');
  await sees(page.locator('.changes'), /\/bob/);
  await comment(page, 1, 'Meant for bob.');
  await press(page, 'Go on with bob alone');
  await until('t1', 'submitted', 2);
  await button(page, 'Approve').waitFor();
  expect(await region(page, 'Work').innerText()).toContain("The task's changes");

  await press(alices, 'Show changes');
  await sees(page.locator('.changes'), /\/alice/);
  expect(await button(page, 'Approve').count()).toBe(0);
  await press(page, "Show the task's changes");
  await page.getByLabel('Comment on the whole task').fill('Once more.');
  await press(page, 'Send back');
  await until('t1', 'submitted', 3);
  expect(world.journal('input', 'bob').at(-1).text).toContain('Once more.');
  expect(world.journal('input', 'bob').at(-1).text).not.toContain('Meant for alice.');
  await press(page, 'Show the latest work');
  await press(page, 'Drop 1 comment on other attempts');
  await eventually(() => region(page, 'Your review').innerText()).not.toContain('other attempts');
});

test('a task is added, edited, assigned, requeued and cancelled', async () => {
  const { world, create, update, until, detail } = await teamOf('alice', 'bob');
  await create({ title: 'Groundwork', role: 'nobody' });
  const page = await openAt(world, 'view=board');
  await press(page, 'Add task');
  await field(page, 'Title').fill('Build on it');
  await field(page, 'What to do').fill(script({ approval: 'make' }));
  await field(page, 'Needs').selectOption('t1');
  await field(page, 'Reviewer').selectOption('You');
  await field(page, 'Assignee').selectOption('alice');
  await field(page, 'Files').fill('src/\n docs/a b.md \n');
  await page.reload();
  await press(page, 'Add task');
  await field(page, 'Reviewer').selectOption('alice');
  await press(dialog(page), 'Add');
  await sees(dialog(page), 'Nobody reviews their own task');
  await field(page, 'Reviewer').selectOption('You');
  await press(dialog(page), 'Add');
  await until('t2', 'created');
  expect(await detail('t2')).toMatchObject({
    task: { title: 'Build on it', assignee: 'alice', reviewer: 'user', depends_on: ['t1'] },
    files: ['src/', 'docs/a b.md'],
  });

  await follow(region(page, 'Pending'), /^t1/);
  await press(page, 'Cancel task');
  await sees(dialog(page), 'These need it, and cannot run until you edit or cancel them: t2.');
  await press(dialog(page), 'Cancel t1');
  await until('t1', 'cancelled');
  await eventually(() => page.locator('.steering button').count()).toBe(0);

  await page.goto(page.url().replace('task=t1', 'task=t2'));
  await press(page, 'Edit');
  await field(page, 'Title').fill('Build alone');
  await press(dialog(page), 'Do not wait for t1');
  await update('t2', 'edit', { body: script({ approval: 'make all' }) });
  await sees(dialog(page), 'Somebody has edited this task since you began');
  await press(dialog(page), 'Save');
  expect((await detail('t2')).task.title).toBe('Build on it');
  await dialog(page).getByLabel('Save my changes over it').check();
  await press(dialog(page), 'Save');
  await until('t2', 'handed_out');
  expect(await detail('t2')).toMatchObject({
    task: { title: 'Build alone', depends_on: [] },
    body: expect.stringContaining('make all'),
  });

  await press(page, 'Assign');
  await field(page, 'Assignee').selectOption('bob');
  await sees(dialog(page), 'It is taken from alice.');
  await press(dialog(page), 'Assign');
  await sees(page, 'bob got it');
  await press(page, 'Requeue');
  await field(page, 'Reason (optional)').fill('Start again.');
  await press(dialog(page), 'Requeue');
  await sees(page.getByRole('list', { name: 'History' }), 'user requeued it: "Start again."');
});

test('a review, attempts and the dialogs pass axe in both themes and at phone width, and work by keyboard', async () => {
  const { world, create, until } = await contest();
  await create(
    task('Sum the prices of an order', [{ write: '.env', text: 'A=1\n' }, ...writes(FIRST)], { reviewer: 'user' }),
    { title: 'Show the total', depends_on: ['Sum the prices of an order'] },
  );
  await until('t2', 'submitted');
  const page = await openAt(world, 'task=t2');
  const home = page.url().replace('&task=t2', '');

  const reach = async (name) => {
    const focused = () => page.evaluate('document.activeElement.ariaLabel ?? document.activeElement.innerText.trim()');
    for (let presses = 0; presses < 40 && (await focused()) !== name; presses++) await page.keyboard.press('Tab');
    expect(await focused()).toBe(name);
  };
  await button(page, 'Comment on line 1').waitFor();
  await reach('Comment on line 1');
  await page.keyboard.press('Enter');
  await page.keyboard.type('Call it subtotal.');

  for (const [colorScheme, viewport] of THEMES_AND_SIZES) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize(viewport);
    for (const [id, shown, opener] of [
      ['t1', '.changes table'],
      ['t2', '.line-comment'],
      ['t3', '.empty'],
      ['t3', 'dialog', 'Edit'],
      ['t2', 'dialog', 'Cancel task'],
    ]) {
      await page.goto(`${home}&task=${id}`);
      if (opener) await press(region(page, `Task ${id}`), opener);
      await (opener ? page : region(page, `Task ${id}`)).locator(shown).first().waitFor();
      expect([id, ...(await seriousFindings(page))]).toEqual([id]);
      expect(await page.locator('.review').evaluate((review) => review.scrollWidth <= review.clientWidth)).toBe(true);
      await page.keyboard.press('Escape');
      if (opener) await page.locator('.steering :focus').filter({ hasText: opener }).waitFor();
    }
  }

  await reach('Send back');
  await page.keyboard.press('Enter');
  await until('t2', 'rejected');
  await sees(page, 'you sent it back');
  expect(await page.evaluate('document.activeElement.closest(".review") !== null')).toBe(true);
});
