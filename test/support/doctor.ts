import { expect } from 'vitest';
import { installWorld } from './install-world.ts';

export async function installed(...flags) {
  const world = installWorld({ config: {} });
  await world.teamd('install', ...flags);
  return world;
}

/** Each check that did not pass, as a line. */
export async function findings(world, options = {}) {
  const { status, stdout } = await world.spawn(['doctor', '--json'], options).ended;
  const { ok, checks } = JSON.parse(stdout);
  const found = checks.filter((check) => check.status !== 'ok');
  expect([ok, status]).toEqual(found.some((check) => check.status === 'failed') ? [false, 1] : [true, 0]);
  return found.map(({ status, name, detail, fix }) => `${status} ${name}: ${detail} FIX ${fix}`);
}

export async function expectFindings(world, patterns, options = {}) {
  expect(await findings(world, options)).toEqual(patterns.map((pattern) => expect.stringMatching(pattern)));
}

/** What a text shows in backticks. */
export const commandsIn = (text: string) => Array.from(text.matchAll(/`([^`]+)`/g), ([, command]) => command);
