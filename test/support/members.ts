import { expect } from 'vitest';
import { testWorld } from './test-world.ts';

export const jsonLines = (text) =>
  text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

/** The commands of members' terminals in `world`. */
export function shellOf(world) {
  const run = async (...args) => {
    const { status, stdout, stderr } = await world.teamd(...args);
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
    return stdout;
  };
  return {
    world,
    run,
    json: async (...args) => jsonLines(await run(...args, '--json')),
    /** Resolves with the error of a command that must fail. */
    async refused(...args) {
      const { status, stderr } = await world.teamd(...args);
      expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringMatching(/^Error: /) });
      return stderr;
    },
    /** Waits for a member's next mail. */
    next: async (name) => jsonLines(await run('receive', name, '--wait', '--timeout', '30', '--json')),
  };
}

export async function joinedTeam(names, options) {
  const shell = shellOf(testWorld(options));
  for (const name of names) await shell.run('join', name);
  return shell;
}
