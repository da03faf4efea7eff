import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { realWorld } from '../support/real-world.ts';
import { workerOf } from '../support/team.ts';
import { geminiCli } from '../support/vendors/gemini-cli.ts';
import { vendors } from '../support/vendors/index.ts';

async function follow(vendor, stepAt, env = {}) {
  const world = await realWorld();
  Object.assign(world.env, env);
  await vendor.setUp(world);
  await vendor.allow(world, 'cat');
  const alice = await workerOf(world, { adapter: vendor.adapter });
  let steps = 0;
  alice.follow(() => stepAt(steps++, world));
  await world.call('send_message', { text: '@alice Get it to pass' });
  return { world, alice, mail: await world.nextMail() };
}

describe.each(vendors)('$adapter', (vendor) => {
  test('a call that is repeated with one result ends in one notice, and the next message is answered', async () => {
    const { world, alice, mail } = await follow(vendor, () => vendor.shell('cat README.md'));
    // Gemini CLI gives up by itself, at the sixth.
    expect(mail.text).toMatch(
      vendor === geminiCli
        ? /stopped itself for repeating a call/
        : /Paused at max_repeats: .* 25 times.*\n.*cat README\.md/,
    );
    // The CLI may ask its model once more before it is ended.
    expect(alice.requests.length).toBeLessThan(30);

    alice.follow(() => ({ text: 'Stopped' }));
    await world.call('send_message', { text: '@alice Leave it' });
    expect(await world.nextMail()).toMatchObject({ from: 'alice', text: 'Stopped' });
    expect(alice.requests.at(-1).history).toContain('Get it to pass');
    expect((await world.call('inbox_read')).messages).toEqual([]);
  });

  test('edits of one file, each followed by the same check, go on past the limit', async () => {
    const { mail } = await follow(
      vendor,
      (step, world) => {
        if (step >= 16) return { text: 'It passes' };
        return step % 2 ? vendor.shell('cat README.md') : vendor.write(join(world.project, 'a.txt'), `Try ${step}\n`);
      },
      { TEAMD_MAX_REPEATS: '3' },
    );
    expect(mail).toMatchObject({ from: 'alice', text: 'It passes' });
  });
});
