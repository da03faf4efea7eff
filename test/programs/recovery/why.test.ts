import { expect, test } from 'vitest';
import { createTeam, readMail, script, testWorld } from '../../support/test-world.ts';

const why = async (world, id) => (await world.teamd('why', id)).stdout;

test("why prints a message's path with times, and what it waits for on the way", async () => {
  const world = testWorld();
  const lead = await createTeam(await world.mcpLead(), ['ann']);
  const { message } = await lead.call('send_message', { text: `@ann ${script({ gate: 'go' }, { say: 'done' })}` });
  const { pid } = await world.untilAtGate('ann');
  expect(await why(world, message.id)).toContain('Waiting: ann is working on it. `teamd logs ann`');

  world.openGate('go');
  const [reply] = await readMail(lead);
  const printed = await why(world, message.id);
  const steps = Array.from(printed.matchAll(/^ {2}\d\d:\d\d:\d\d\S* {2}(.*)$/gm), ([, step]) => step);
  expect(steps).toEqual(['stored', `handed to ann (pid ${pid})`, 'seen', `answered by ${reply.id}`]);
  expect(printed).not.toContain('Waiting');
  expect(await world.teamd('why', 'm999')).toMatchObject({ status: 1, stderr: expect.stringContaining('no message') });
});
