import { expect, test } from 'vitest';
import { bodiesIn, expectNoWake, mailIn, untilDelivery } from '../support/team.ts';
import { codexLead, resume, startTeam, untilReason, wokenAfterCrash, worldFor } from '../support/terminal-lead.ts';

test('Codex leads a Claude Code worker, hears her mid-turn, and is woken from idle, also after Esc', async () => {
  const world = await worldFor(codexLead);
  const lead = await codexLead.start(world);
  const alice = await startTeam(world, lead);
  expect(alice.last.tools).toContain('mcp__teamd__send_message');
  expect(alice.last.fresh).toContain('The reply comes by itself');

  let request = await lead.prompt('Think');
  // Codex cuts a hook's text by its bytes.
  const wide = '語'.repeat(3900);
  await alice.write(wide);
  await alice.write(`${wide}!`);
  request = await lead.step(request, codexLead.ownStep);
  expect(mailIn(request.fresh).map(({ body }) => body.slice(0, 1000))).toEqual(Array(2).fill(wide.slice(0, 1000)));
  expect(request.fresh).not.toContain('tokens truncated');

  await alice.write('After the last step');
  await lead.endTurn(request);
  expect(bodiesIn((await lead.woken()).fresh)).toEqual(['After the last step']);

  await lead.prompt('Think again');
  await lead.escape();
  await alice.write('After Esc');
  expect(bodiesIn((await lead.woken()).fresh)).toEqual(['After Esc']);

  // No hook tells of a turn that fails.
  await alice.write('Into a failing turn');
  await lead.model.answer({ status: 400 });
  expect(mailIn((await lead.woken()).fresh).at(-1).body).toBe('Into a failing turn');

  await alice.finish('The report');
  const wake = await lead.woken();
  expect(bodiesIn(wake.fresh)).toEqual(['The report']);
  expect(JSON.stringify(wake.body.input.filter(({ role }) => role === 'user'))).not.toContain('The report');
  expect((await wokenAfterCrash(world, lead)).fresh).toContain('After the crash');
  await expectNoWake(lead);
  expect(await world.teamd('doctor')).not.toMatch(/^warning +lead/m);
});

test('two conversations in one folder are told apart, and one that was quit is never woken', async () => {
  const world = await worldFor(codexLead);
  const first = await codexLead.start(world);
  const alice = await startTeam(world, first);
  const second = await codexLead.start(world);
  const bob = await startTeam(world, second, { team: 'other', name: 'bob' });
  expect(alice.last.conversation).not.toBe(bob.last.conversation);

  for (const [lead, worker] of [
    [first, alice],
    [second, bob],
  ]) {
    await worker.write('For my own lead');
    expect((await lead.woken()).conversation).toBe(worker.last.conversation);
  }

  await first.terminal.submit('/quit');
  await first.terminal.shows(/codex resume/);
  const id = await alice.write('Nobody watches');
  await untilReason(world, id, /no terminal shows its conversation/);
  await second.terminal.submit('/new');
  await second.terminal.shows(/Use current Git worktree/);
  await second.terminal.pressUntil('Enter', /Use current Git/, () => /Ask Codex/.test(second.terminal.screen()));
  await second.terminal.shows(/^(?!.*Ending).*Ask Codex/s);
  await untilReason(world, await bob.write('Left behind'), /no terminal shows its conversation/);
  expect(first.model.untaken).toBe(0);

  const resumed = await resume(world, codexLead, ['resume', alice.last.conversation]);
  expect(bodiesIn((await resumed.turn('Go on')).fresh)).toEqual(['Nobody watches']);
  await untilDelivery(world, id, 'seen');
});

test('a Codex without the shared server is woken, and gets the mail of its absence when resumed', async () => {
  const world = await worldFor(codexLead);
  const lead = await codexLead.start(world, ['--no-daemon']);
  const alice = await startTeam(world, lead);
  await alice.write('Through the queue');
  expect(bodiesIn((await lead.woken()).fresh)).toEqual(['Through the queue']);

  await lead.terminal.submit('/quit');
  await lead.terminal.shows(/codex resume/);
  await untilReason(world, await alice.write('While away'), /the lead has gone/);
  const resumed = await resume(world, codexLead, ['--no-daemon', 'resume', alice.last.conversation]);
  const { fresh } = await resumed.turn('Go on');
  expect(fresh).toContain('You lead the team "crew"');
  expect(bodiesIn(fresh)).toEqual(['While away']);
});

test("a subagent gets none of the lead's mail", async () => {
  const world = await worldFor(codexLead);
  const lead = await codexLead.start(world, ['--no-daemon']);
  const alice = await startTeam(world, lead);
  const spawn = {
    namespace: 'collaboration',
    tool: 'spawn_agent',
    input: { task_name: 'look', message: 'Look around' },
  };
  const open = [await lead.step(await lead.prompt('Delegate'), spawn), await lead.model.next()];
  const isLeads = ({ conversation }) => conversation === alice.last.conversation;
  await alice.write('For the lead');
  let request = await lead.step(
    open.find((one) => !isLeads(one)),
    codexLead.ownStep,
  );
  request = await lead.step(request, { team: 'inbox_read', input: { auto_ack: true } });
  expect(request.history).not.toContain('For the lead');
  expect(bodiesIn((await lead.step(open.find(isLeads), codexLead.ownStep)).fresh)).toEqual(['For the lead']);
});
