import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { realWorld } from '../support/real-world.ts';
import { addWorker, bodiesIn, createTeam, mailIn, send } from '../support/team.ts';
import { vendors } from '../support/vendors/index.ts';

test('a Claude Code lead runs one team of every vendor, and hears each outcome once', async () => {
  const world = await realWorld();
  for (const vendor of vendors) await vendor.setUp(world);
  await world.teamd('install', 'claude', '--trust');
  const lead = await world.startLead();
  // Each worker is named after its adapter.
  const names = vendors.map(({ adapter }) => adapter);
  const modelOf = world.model.agent;
  await lead.turn('Start a team', [createTeam(), ...names.map((name) => addWorker(name, { adapter: name }))]);

  await lead.turn('Have each write a file', [send('@all Write your file')]);
  for (const { adapter, write } of vendors) {
    await modelOf(adapter).answer(write(join(world.project, `${adapter}.txt`), `By ${adapter}\n`));
    await modelOf(adapter).answer({ text: `${adapter} wrote its file` });
    expect(mailIn((await lead.woken()).fresh)).toMatchObject([{ from: adapter, body: `${adapter} wrote its file` }]);
    expect(world.read(`${adapter}.txt`)).toBe(`By ${adapter}\n`);
  }

  const [asker, knower] = [modelOf('gemini-cli'), modelOf('codex')];
  await lead.turn('Find out the port', [send('@gemini-cli Ask your teammate for the port')]);
  await asker.answer(send('@codex Which port?'));
  await asker.answer({ text: 'I have asked' });
  const question = await knower.next();
  expect(mailIn(question.fresh)).toMatchObject([{ from: 'gemini-cli', body: expect.stringContaining('Which port?') }]);
  await world.worker('gemini-cli', ({ activity }) => activity === 'idle');
  question.answer(send('@gemini-cli It is 8080'));
  await knower.answer({ text: 'I have answered' });
  const answer = await asker.answer({ text: 'The port is 8080' });
  expect(mailIn(answer.fresh)).toMatchObject([{ from: 'codex', body: expect.stringContaining('It is 8080') }]);
  expect(mailIn((await lead.woken()).fresh)).toMatchObject([
    { from: 'gemini-cli', body: expect.stringContaining('The port is 8080') },
  ]);

  const runner = modelOf('opencode');
  const { shellBeyondEdit } = vendors.find(({ adapter }) => adapter === 'opencode');
  async function decide(command, decision) {
    const request = await runner.answer(shellBeyondEdit(command));
    await lead.terminal.shows(new RegExp(`opencode asks to run a command \\(m\\d+\\):\\s+${command}`));
    const [id] = /(?<=command \()m\d+/.exec(lead.terminal.screen());
    if (decision === 'deny') await world.teamd('deny', id, 'Not that one');
    else await lead.terminal.pressUntil('Enter', /Accept/, () => runner.untaken > 0);
    return request;
  }
  await lead.turn('Have it run something', [send('@opencode Make a mark')]);
  await decide('touch denied.txt', 'deny');
  expect((await decide('touch allowed.txt', 'allow')).fresh).toContain('Not that one');
  await runner.answer({ text: 'One denied, one allowed' });
  const last = await lead.woken();
  expect(mailIn(last.fresh)).toMatchObject([{ from: 'opencode', body: 'One denied, one allowed' }]);
  expect(['denied.txt', 'allowed.txt'].map((name) => existsSync(join(world.project, name)))).toEqual([false, true]);
  // An outcome for each file, the port and the last outcome.
  expect(bodiesIn(last.history)).toHaveLength(vendors.length + 2);
}, 360_000);
