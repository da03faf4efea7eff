// Each real CLI's work is read on the page in real Chromium, sent back with comments on lines, and approved.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { eventually, follow, memberRow, press, sees, useBrowser, WIDE } from '../../page/support/browser.ts';
import { fileOf, linesIn } from '../../page/support/diffs.ts';
import { numbered } from '../../support/odd-changes.ts';
import { realWorld } from '../support/real-world.ts';
import { bodiesIn } from '../support/team.ts';
import { vendors } from '../support/vendors/index.ts';
import { git, workspaceIn } from '../support/workspace.ts';

const open = useBrowser();

const patch = (body) => ({ tool: 'apply_patch', input: `*** Begin Patch\n${body}\n*** End Patch\n` });

/** Each replaces one whole line. */
const EDITS = {
  'claude-code': (file_path, old_string, new_string) => ({
    tool: 'Edit',
    input: { file_path, old_string, new_string },
  }),
  codex: (path, before, after) => patch(`*** Update File: ${path}\n@@\n-${before}\n+${after}`),
  'gemini-cli': (file_path, old_string, new_string) => ({
    tool: 'replace',
    input: { file_path, instruction: 'Change the line', old_string, new_string },
  }),
  opencode: (filePath, oldString, newString) => ({ tool: 'edit', input: { filePath, oldString, newString } }),
};

const [CART, RESUME, NOTES] = ['src/cart.js', 'docs/résumé.md', 'docs/plan b/notes.md'];
const [TAX, WRONG_TAX, RIGHT_TAX] = [0, 19, 0.19].map((rate) => `const tax = ${rate};`);

const complete = (summary) => ({ team: 'task_update', input: { id: 't1', action: 'complete', summary } });

async function taskFor(vendor) {
  const world = await realWorld();
  await vendor.setUp(world);
  world.write(join(world.home, '.gitconfig'), '[user]\nname = Pat\nemail = pat@example.com\n');
  world.write(CART, `// The cart.\n${TAX}\nmodule.exports = { tax };\n`);
  world.write(RESUME, '# Résumé\nold first\nold second\n');
  world.write('legacy.txt', 'obsolete\n');
  world.write('.gitignore', '*.log\n');
  await git(world, 'add', '.');
  await git(world, 'commit', '-m', 'Add a cart');
  await world.call('team_create', { name: 'crew' });
  await world.call('worker_add', { name: 'alice', adapter: vendor.adapter, isolation: 'worktree' });
  await world.call('task_create', { title: 'Add the tax', reviewer: 'user' });
  return world;
}

test.each(vendors)('$adapter: its edits and its diff are shown, and it mends what a review says', async (vendor) => {
  const world = await taskFor(vendor);
  const page = await open(world, { url: (await world.teamd('ui', '--print')).trim() });
  const model = world.model.agent('alice');
  let request = await model.next();
  const at = (path) => join(workspaceIn(request), path);
  const act = async (...steps) => {
    for (const step of steps) {
      request.answer(step);
      request = await model.next();
    }
  };
  await follow(page, /^Board/);
  await follow(page.getByRole('region', { name: 'In progress' }), /^t1/);

  const isCodex = vendor.adapter === 'codex';
  await act(
    vendor.shell('git switch -c tax'),
    vendor.read(at(CART)),
    EDITS[vendor.adapter](at(CART), TAX, WRONG_TAX),
    vendor.read(at(RESUME)),
    vendor.write(at(RESUME), '# Résumé\n\tnew only\n'),
    vendor.write(at(NOTES), 'Plan B\n'),
    isCodex ? patch(`*** Delete File: ${at('legacy.txt')}`) : vendor.shell('rm legacy.txt'),
    vendor.shell('git add -A && git commit -m "Work in progress" | tail -1 > commit.log'),
  );
  const changed = {
    [CART]: [`-${TAX}`, `+${WRONG_TAX}`],
    [RESUME]: ['-old first', '-old second', '+\tnew only'],
    [NOTES]: ['+Plan B'],
    'legacy.txt': ['-obsolete'],
  };
  // What a shell command did is in no transcript.
  const edits = Object.entries(changed).filter(([path]) => isCodex || path !== 'legacy.txt');
  for (const [path, lines] of edits) await eventually(() => linesIn(fileOf(page, path))).toEqual(lines);

  await act(complete('Added the tax'));
  request.answer({ text: 'It is handed in' });
  await sees(page, '4 files');
  for (const [path, lines] of Object.entries(changed))
    await eventually(() => linesIn(fileOf(page, path))).toEqual(lines);
  await sees(fileOf(page, 'legacy.txt'), 'deleted');
  await world.worker('alice', ({ activity }) => activity !== 'working');

  await press(fileOf(page, CART), 'Comment on line 2');
  await page.keyboard.type('A fraction, please');
  await press(fileOf(page, RESUME), 'Comment on old line 3');
  await page.keyboard.type('Was this meant to go?');
  await press(page, 'Send back');
  request = await model.next();
  const mail = bodiesIn(request.fresh).join('\n');
  expect(mail).toContain(`${CART}, line 2:\n> ${WRONG_TAX}\n\nA fraction, please`);
  expect(mail).toContain(`${RESUME}, line 3 before the change:\n> old second\n\nWas this meant to go?`);

  await act(vendor.read(at(CART)), EDITS[vendor.adapter](at(CART), WRONG_TAX, RIGHT_TAX));
  await eventually(() => linesIn(page.getByRole('list', { name: 'Edits' }))).toEqual([
    `-${WRONG_TAX}`,
    `+${RIGHT_TAX}`,
  ]);
  await act(vendor.write(at('rows.log'), numbered(1_000, 'row')));
  await sees(fileOf(page, 'rows.log'), 'Cut: a transcript keeps only the start');
  const rows = await linesIn(fileOf(page, 'rows.log'));
  expect(rows.at(-1)).toBe(`+row ${rows.length}`);
  await act(complete('It is a fraction now'));
  request.answer({ text: 'It is mended' });
  await press(page, 'Show the latest work');
  await eventually(() => linesIn(fileOf(page, CART))).toEqual([`-${TAX}`, `+${RIGHT_TAX}`]);
  await press(page, 'Approve');
  await eventually(async () => (await world.call('task_list')).tasks[0].status).toBe('completed');
  await world.call('work_merge');
  expect(world.read(CART)).toContain(RIGHT_TAX);

  await memberRow(page, 'alice').click();
  const transcript = page.getByRole('region', { name: 'Transcript of alice' });
  await sees(transcript, 'It is mended');
  // Only the rows in sight are drawn.
  await page.setViewportSize({ ...WIDE, height: 12_000 });
  const all = [...edits.flatMap(([, lines]) => lines), `-${WRONG_TAX}`, `+${RIGHT_TAX}`, ...rows];
  await eventually(() => linesIn(transcript)).toEqual(all);
});
