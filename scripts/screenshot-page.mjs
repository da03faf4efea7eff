// Writes page.png and land.png in docs/images: a review in the demo, and its Land view. Build first.
import { on } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execaNode } from 'execa';
import { launchChromium } from './chromium.mjs';

async function linkOf(demo) {
  let printed = '';
  for await (const [text] of on(demo.stdout, 'data', { close: ['end'] })) {
    printed += text;
    const [link] = /http:\S+sign-in\S+(?=\s)/.exec(printed) ?? [];
    if (link) return link;
  }
  throw new Error(`The demo printed no link:\n${(await demo).all}`);
}

const home = mkdtempSync(join(tmpdir(), 'teamd-'));
const browser = await launchChromium(home);
const demo = execaNode('dist/teamd.cjs', ['demo', '--keep'], { all: true, reject: false, forceKillAfterDelay: false });
try {
  // Before anything else is awaited, or the line with the link may be gone.
  const link = await linkOf(demo);
  const page = await browser.newPage({ viewport: { width: 1360, height: 820 }, deviceScaleFactor: 1.5 });
  page.setDefaultTimeout(120_000);
  await page.goto(link);
  const press = (name) => page.getByRole('button', { name, exact: true }).first().click();
  const follow = (name) => page.getByRole('link', { name }).first().click();
  const shoot = async (name) => {
    await page.mouse.move(0, 0);
    await page.screenshot({ path: `docs/images/${name}.png` });
  };
  await press('Allow');
  await follow(/^Board/);
  await page.getByRole('region', { name: 'Closed' }).getByRole('link', { name: /^t2/ }).waitFor();
  await page.getByRole('region', { name: 'In review' }).getByRole('link', { name: /^t1/ }).click();
  await page.getByRole('row').filter({ hasText: 'item.quantity' }).first().hover();
  await press('Comment on line 5');
  await page.keyboard.type('An item with no quantity should count once.');
  await shoot('page');

  await press('Send back');
  await page.getByText('An item with no quantity counts once.').first().waitFor();
  await page.reload();
  await press('Approve');
  await follow(/^Land/);
  await follow(/^carol/);
  await page.setViewportSize({ width: 1360, height: 960 });
  await page.getByText('2 commits would go').waitFor();
  await page.getByRole('region', { name: 'Output for t3' }).getByText('cart.cjs').waitFor();
  await shoot('land');
} finally {
  await browser.close();
  demo.kill();
  await demo;
  rmSync(home, { recursive: true, force: true });
}
