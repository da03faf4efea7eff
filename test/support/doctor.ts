import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect } from 'vitest';
import { holds } from '../../scripts/doctor-fixes.mjs';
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

export const wordsOf = ({ detail, fix = '' }) => `${detail} ${fix}`;

const inProject = ({ project, env }) => ({ cwd: project, env, extendEnv: false, stdin: 'ignore' }) as const;

/** Runs a line as typed in the project, and resolves with what it printed. */
export const type = async (world, line) => (await execa(line, { shell: true, ...inProject(world) })).stdout;

/** Runs the first command of a fix. */
export const run = (world, { fix }) => type(world, commandsIn(fix)[0]);

/** `prefix` is a command that runs doctor with another view of the machine. */
async function checksOf({ prefix = [], ...world }) {
  const [command, ...args] = [...prefix, process.execPath, join(world.dist, 'teamd.cjs'), 'doctor', '--json'];
  const { stdout, stderr } = await execa(command, args, { ...inProject(world), reject: false });
  return JSON.parse(stdout || stderr).checks;
}

/**
 * Does what doctor says until it passes. `fixes` maps the words of a fix, as scripts/doctor-fixes.mjs finds them in the
 * source, to what a person does on reading them. It fails unless each is printed, and is gone once it is followed.
 * `about` picks checks by their name. `isFirstEnough` is for a failure from which the others follow.
 */
export async function followFixes(world, options) {
  const { fixes, about = /./, isFirstEnough, isProblem = ({ status }) => status !== 'ok' } = options;
  async function problems() {
    const checks = (await (world.checks?.() ?? checksOf(world))).filter(({ name }) => about.test(name));
    return checks.filter(isProblem).slice(0, isFirstEnough ? 1 : undefined);
  }
  const followed = new Set();
  for (let found = await problems(); found.length > 0; found = await problems()) {
    const earlier = new Set(followed);
    for (const check of found) {
      const said = wordsOf(check);
      const words = Object.keys(fixes).find((pattern) => holds(said, pattern) && !earlier.has(pattern));
      if (!words) expect.unreachable(`Doctor still says: ${said}`);
      if (!followed.has(words)) await fixes[words](world, check);
      followed.add(words);
    }
  }
  expect([...followed].sort()).toEqual(Object.keys(fixes).sort());
}

/** A world with `teamd` on PATH, and the programs that doctor's commands need. */
export function fixesWorld() {
  const world = installWorld({ config: {} });
  chmodSync(world.paths.home, 0o700);
  world.allowPrograms('chmod', 'mv', 'rm');
  world.write(
    join(world.bin, 'teamd'),
    `#!/bin/sh\nexec '${process.execPath}' '${world.dist}/teamd.cjs' "$@"\n`,
    0o755,
  );
  return world;
}
