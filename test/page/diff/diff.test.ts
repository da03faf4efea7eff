import { expect, test } from 'vitest';
import { boardOf, task } from '../../support/board.ts';
import { commitOddProject, makeOddChanges } from '../../support/odd-changes.ts';
import { eventually, PHONE, press, sees, seriousFindings, useBrowser } from '../support/browser.ts';
import { fileOf, linesIn } from '../support/diffs.ts';

const open = useBrowser();

async function openTask(world, options) {
  const page = await open(world, options);
  await page.waitForURL(/team=/);
  await page.goto(`${page.url()}&task=t1`);
  return page;
}

async function reviewOf(work, options) {
  const { world, create, until } = await boardOf({ alice: { isolation: 'worktree' } }, { prepare: commitOddProject });
  await create(task('Change everything', [{ gate: 'edit' }, { complete: 'Changed' }], { reviewer: 'user' }));
  await eventually(() => world.journal('gate', 'alice')).toHaveLength(1);
  work(world, world.journal('start', 'alice').at(-1).cwd);
  await world.openGate('edit');
  await until('t1', 'submitted');
  return openTask(world, options);
}

async function oddReview(options) {
  const page = await reviewOf(makeOddChanges, options);
  await sees(fileOf(page, 'windows.txt'), 'three');
  return page;
}

const head = (page, path) => fileOf(page, path).getByRole('button').first();
const focused = (page) => page.locator(':focus').getAttribute('aria-label');

test('a review shows each kind of change for what it is, unified or side by side, in both themes', async () => {
  const refused = [];
  const page = await oddReview({
    prepare: (page) =>
      page.on('console', (line) => /Content Security Policy/i.test(line.text()) && refused.push(line.text())),
  });
  await sees(page, '25 files');
  await eventually(() => linesIn(fileOf(page, 'docs/résumé.md'))).toEqual(['-old résumé', '+new résumé']);
  await eventually(() => linesIn(fileOf(page, 'docs/plan b/notes.md'))).toEqual(['-old plan', '+new plan']);
  await eventually(() => linesIn(fileOf(page, 'hidden.js'))).toEqual(['-safe();', '+steal();']);
  await eventually(() => linesIn(fileOf(page, 'unix.txt'))).toEqual(['-one', '+one\\r']);
  const said = {
    'gone.txt': 'deleted',
    'emptied.txt': 'The file is empty.',
    link: 'A symbolic link.',
    'now-a-link': 'It was a file, and is now a symbolic link.',
    'run.sh': 'now executable',
    'before.txt → after.txt': '17 unchanged lines',
    'logo.png': 'A binary file, 6 B → 7 B.',
    'windows.txt': 'These lines end in CR LF.',
  };
  for (const [path, words] of Object.entries(said)) await sees(fileOf(page, path), words);
  await fileOf(page, 'unended.txt').locator('.unended-insert').waitFor();
  await sees(fileOf(page, 'app/cart.ts').locator('.hljs-keyword'), 'export');
  await press(fileOf(page, 'nul.js'), 'Show as text');
  await sees(fileOf(page, 'nul.js'), 'sneak');

  await press(page, 'Side by side');
  await page.reload();
  const row = fileOf(page, 'app/cart.ts').getByRole('row').filter({ hasText: 'Math.max' });
  await eventually(() => linesIn(row)).toEqual(['-  return sum - discount;', '+  return Math.max(0, sum - discount);']);
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme });
    expect(await seriousFindings(page)).toEqual([]);
  }

  const lock = fileOf(page, 'app/package-lock.json');
  expect(await head(page, 'app/package-lock.json').getAttribute('aria-expanded')).toBe('false');
  await head(page, 'app/package-lock.json').click();
  await sees(lock, 'Cut: the page reads only the first 1 MB');
  await press(lock, 'Show more');
  await eventually(() => lock.locator('.diff-line').count()).toBe(3_000);
  expect(refused).toEqual([]);
});

test('lines are commented on by keyboard, with one tab stop for a file', async () => {
  const page = await oddReview();
  const cart = fileOf(page, 'app/cart.ts');
  await sees(cart, 'digits');
  await head(page, 'app/cart.ts').focus();
  for (const key of ['Tab', 'ArrowDown', 'ArrowDown', 'ArrowDown']) await page.keyboard.press(key);
  expect(await focused(page)).toBe('Comment on old line 6');
  await page.keyboard.press('Enter');
  await page.keyboard.type('This was right');
  await page.keyboard.press('Escape');
  expect(await focused(page)).toBe('Comment on old line 6');
  for (const key of ['End', 'Enter']) await page.keyboard.press(key);
  await page.keyboard.type('Why two?');
  await sees(cart, '2 comments');

  await page.reload();
  const comment = cart.getByRole('textbox', { name: 'Your comment on old line 6 of app/cart.ts' });
  expect(await comment.inputValue()).toBe('This was right');
  await comment.fill('');
  await page.keyboard.type('Changed my mind');
  expect(await comment.inputValue()).toBe('Changed my mind');
  await press(cart, 'Delete the comment on line 22');
  await sees(cart, /^1 comment$/);
  expect(await focused(page)).toBe('Comment on line 22');
  await page.keyboard.press('Tab');
  expect(await page.locator(':focus').innerText()).toContain('app/package-lock.json');
});

test('on a phone the diff is unified, fits the screen, and takes a comment by touch', async () => {
  const prepare = (page) => page.addInitScript("localStorage.setItem('teamd-diff-layout', 'split')");
  const page = await oddReview({ viewport: PHONE, hasTouch: true, isMobile: true, colorScheme: 'dark', prepare });
  await fileOf(page, 'app/cart.ts').getByRole('button', { name: 'Comment on line 7' }).tap();
  await page.keyboard.type('Good');
  await sees(fileOf(page, 'app/cart.ts'), '1 comment');
  expect(await page.locator('.diff-split').count()).toBe(0);
  expect(await page.locator('.changes').evaluate((box) => box.scrollWidth)).toBeLessThanOrEqual(PHONE.width);
  expect(await seriousFindings(page)).toEqual([]);
});

test('of 2,000 files all can be listed, and only the open ones are read', async () => {
  const page = await reviewOf((world, folder) => {
    for (let n = 1_000; n < 3_000; n++) world.write(`${folder}/many/${n}.txt`, 'same\n');
  });
  await page.getByText('List the other 1,500 files').click();
  await head(page, 'many/2999.txt').click();
  await eventually(() => page.locator('.diff').count()).toBe(31);
  expect(await page.locator('.changed-file').count()).toBe(2_000);
  expect(page.requests.filter((url) => url.endsWith('/change_patch'))).toHaveLength(31);
});

test.each([
  ['a workspace', { isolation: 'worktree' }],
  ['a shared folder', {}],
])("an open task's edits in %s appear as they are made", async (_, options) => {
  const { world, create } = await boardOf({ alice: options }, { prepare: commitOddProject });
  const write = (name) => [{ gate: name }, { write: name, text: `in ${name}\n` }];
  await create(task('Write two files', [...write('a.txt'), ...write('b.txt'), { gate: 'end' }]));
  const page = await openTask(world);
  await sees(page, 'No edit to a file is recorded.');
  for (const name of ['a.txt', 'b.txt']) {
    await world.openGate(name);
    await sees(fileOf(page, name), `in ${name}`);
  }
});
