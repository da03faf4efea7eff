import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import axe from 'axe-core';
import Sqlite from 'better-sqlite3';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { launchChromium } from '../../../scripts/chromium.mjs';
import { signInLink } from '../../support/web.ts';

const PATIENCE_MS = 45_000;

export const WIDE = { width: 1360, height: 820 };
export const PHONE = { width: 375, height: 740 };
export const THEMES_AND_SIZES = [WIDE, PHONE].flatMap((viewport) => [
  ['light', viewport],
  ['dark', viewport],
]);

/** One Chromium for the file. Returns what opens a page with a profile of its own. */
export function useBrowser() {
  const home = mkdtempSync(join(tmpdir(), 'teamd-'));
  let launched: ReturnType<typeof launchChromium>;
  beforeAll(async () => {
    launched = launchChromium(home);
    await launched;
  });
  afterAll(async () => {
    await (await launched).close();
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  });

  /** `requests` has every address that the page asked for. An uncaught error in the page fails the test. */
  return async (world, { url, prepare, ...options } = {}) => {
    const context = await (await launched).newContext({ viewport: WIDE, ...options });
    context.setDefaultTimeout(PATIENCE_MS);
    const page = Object.assign(await context.newPage(), { requests: [] });
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('request', (request) => page.requests.push(request.url()));
    onTestFinished(async () => {
      await context.close();
      expect(errors).toEqual([]);
    });
    await prepare?.(page);
    await page.goto(url ?? (await signInLink(world)));
    return page;
  };
}

export const eventually = (look) => expect.poll(look, { timeout: PATIENCE_MS });
export const chatOf = (page) => page.getByRole('region', { name: 'Messages' });
export const messageWith = (page, hasText) => chatOf(page).getByRole('article').filter({ hasText });
export const press = (scope, name) => scope.getByRole('button', { name, exact: true }).click();
export const follow = (scope, name) => scope.getByRole('link', { name }).first().click();
export const sees = (scope, text) => scope.getByText(text).first().waitFor();
export const memberRow = (page, name) =>
  page.getByRole('list', { name: /^Members of/ }).getByRole('link', { name: new RegExp(`^${name}`) });

export async function seriousFindings(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate('axe.run()');
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`));
}

/** Writes "Old N" as messages of the lead into the store of a daemon that is not running. */
export function addHistory(world, teamId, count) {
  const store = new Sqlite(world.paths.store);
  store
    .prepare(
      `WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < ?)
       INSERT INTO messages (teamId, sender, kind, preempt, createdAt, text)
       SELECT ?, 'lead', 'message', 0, ?, 'Old ' || n FROM numbers`,
    )
    .run(count, teamId, Date.now());
  store.close();
}
