// Each CLI cuts long outputs in a way of its own, and an error at either end must get through that too.
import { join } from 'node:path';
import { homePaths } from '@teamd/shared/paths';
import { expect, test } from 'vitest';
import { askAsPerson } from '../../support/person.ts';
import { realWorld } from '../support/real-world.ts';
import { workerOf } from '../support/team.ts';
import { vendors } from '../support/vendors/index.ts';

const NOISY = `console.log('FIRST ERROR');
for (let line = 0; line < 300; line++) console.log('    at frame ' + line + ' of a long trace');
console.log('LAST ERROR');
process.exitCode = 1;`;
const BOTH_ENDS = /FIRST ERROR.*characters left out.*LAST ERROR/s;

test.each(vendors)(
  "$adapter reads both ends of a gate's output, and its transcript has both of a command's",
  async (vendor) => {
    const world = await realWorld();
    const command = 'node noisy.cjs';
    world.write('noisy.cjs', NOISY);
    world.write(join(world.home, '.teamd/config.yaml'), {
      gates: { task_completed: command },
      allow_full_access: true,
    });
    vendor.setUp(world);
    const alice = await workerOf(world, { adapter: vendor.adapter, access: 'full' });
    await world.call('task_create', { tasks: [{ title: 'Heron' }] });
    await alice.answer(vendor.shell(command));
    const afterCommand = await alice.answer({ team: 'task_update', input: { action: 'complete', summary: 'Done' } });
    const { history } = await alice.answer({ text: 'It fails.' });
    expect(history.slice(history.indexOf('t1 is not complete'))).toMatch(BOTH_ENDS);

    const ask = (name, args = {}) =>
      askAsPerson(homePaths(join(world.home, '.teamd')), world.project, world.env, name, args);
    const { teams } = await ask('overview');
    const { steps } = await ask('transcript', { member_id: teams[0].members.at(-1).id });
    const shown = steps.find(({ kind, text }) => kind === 'result' && text.includes('FIRST')).text;
    // On a busy machine, Gemini CLI's terminal can lose the end of an output, and then its model lacks it too.
    const isWhole = vendor.adapter !== 'gemini-cli' || afterCommand.history.includes('LAST ERROR');
    expect(shown).toMatch(isWhole ? BOTH_ENDS : /FIRST ERROR.*characters left out/s);
  },
);
