// Where a request goes, and what the person's answer allows.
import { describe, expect, test } from 'vitest';
import { teamByHand } from '../../support/core/by-hand.ts';
import { Client } from '../../support/core/client.ts';
import { Lead } from '../../support/core/leads.ts';
import { coreWorld, createTeam, readMail, script } from '../../support/core/test-world.ts';

/** What a relay does for a CLI that has dialogs. */
async function dialogsOf(world, { relay: { hello } }) {
  const relay = new Client(world, hello);
  await relay.request('attend', { hasDialogs: true });
  return {
    close: () => relay.close().then(world.settle),
    next: () => world.during(relay.request('question', {})),
    answer: ({ id }, answer, choice = undefined) =>
      relay.request('question_answer', { id, answer, choice }).finally(world.settle),
    outdated: (question) => relay.request('question_outdated', question),
  };
}

/** Alice and bob are in their turns, under an idle lead. */
async function atWork(options = {}) {
  const team = await teamByHand({ alice: {}, bob: {} }, options);
  const { world, job, begin } = team;
  const jobs = {};
  for (const name of ['alice', 'bob']) {
    jobs[name] = await job(`@${name} Go`);
    await begin(name);
  }
  let count = 0;
  /** Returns a way to read what the worker was answered. */
  const ask = async (request, { name = 'alice', kind = 'command' } = {}) => {
    const [run, id] = [world.worker(name), `request ${++count}`];
    run.emit({ type: 'approval', id, tool: 'Bash', kind, request });
    await world.settle();
    return () => run.answers.get(id)?.allow;
  };
  return { ...team, jobs, ask };
}

async function withDialogs(options = {}) {
  const team = await atWork(options);
  return { ...team, dialogs: await dialogsOf(team.world, team.lead) };
}

describe('a lead with dialogs', () => {
  test('is shown the requests in turn, with control characters spelled out, and is not woken', async () => {
    const { dialogs, ask, heard, world } = await withDialogs({ config: { stall_notice_s: 5 } });
    const answers = [await ask('echo \x1b[2J\rls'), await ask('example.org', { name: 'bob', kind: 'host' })];
    await world.clock.advance(600_000);
    const first = await dialogs.next();
    expect(first).toMatchObject({ title: 'alice asks to run a command', request: 'echo \\u001b[2J\\u000dls' });
    await expect(dialogs.answer(first, 'allow', 'Always allow: rm *')).rejects.toThrow('not one of the choices');
    await dialogs.answer(first, 'allow', 'Allow once');
    const second = await dialogs.next();
    expect(second).toMatchObject({ title: 'bob asks to reach a host outside the sandbox', request: 'example.org' });
    await dialogs.answer(second, 'deny');
    expect(answers.map((answer) => answer())).toEqual([true, false]);
    expect(await heard()).toEqual([]);
    expect((await world.ask('allowance_list')).allowances).toEqual([]);
  });

  test.each([
    ['allowed by the user', (world, id) => world.ask('decide', { id, allow: true })],
    ['withdrawn', (world) => world.ask('worker_remove', { name: 'alice' })],
    ['denied: no answer in 1800 s', (world) => world.clock.advance(1_800_000)],
  ])('has the dialog closed when the request is %s, and a late answer changes nothing', async (ending, end) => {
    const { dialogs, ask, world, lead, heard } = await withDialogs({ config: { stall_notice_s: 9_999 } });
    await ask('make');
    const question = await dialogs.next();
    let isClosed = false;
    void dialogs.outdated(question).then(() => {
      isClosed = true;
    });
    await world.settle();
    expect(isClosed).toBe(false);
    await end(world, question.id);
    await world.settle();
    expect(isClosed).toBe(true);
    expect((await dialogs.answer(question, 'allow', 'Always allow exactly this')).ending).toContain(ending);
    expect((await world.ask('allowance_list')).allowances).toEqual([]);
    await heard();
    expect(lead.mail.filter(({ text }) => /make|no answer/.test(text))).toEqual([]);
  });

  test('learns of a request that the person put off with its next mail, and of one that was never shown at once', async () => {
    const { dialogs, ask, heard } = await withDialogs();
    const answer = await ask('make one');
    await dialogs.answer(await dialogs.next(), 'put_off');
    expect(await heard()).toEqual([]);
    await ask('make two', { name: 'bob' });
    await dialogs.answer(await dialogs.next(), 'unshown');
    expect(await heard()).toEqual([expect.stringMatching(/make one$/), expect.stringMatching(/make two$/)]);
    expect(answer()).toBeUndefined();
  });

  test('is not woken while its relay starts anew, and is when that stays away', async () => {
    const { dialogs, ask, heard, world, lead } = await withDialogs();
    await ask('make');
    const question = await dialogs.next();
    await dialogs.close();
    await world.clock.advance(2_000);
    const again = await dialogsOf(world, lead);
    expect(await again.next()).toEqual(question);
    await world.clock.advance(60_000);
    expect(await heard()).toEqual([]);
    await again.close();
    await world.clock.advance(5_000);
    expect(await heard()).toEqual([expect.stringMatching(/make$/)]);
  });

  test('is not woken by a worker that asks a new daemon before the relay is back', async () => {
    const { ask, heard, world, lead, begin } = await withDialogs();
    await world.restart();
    await begin('alice');
    await ask('make');
    expect(await (await dialogsOf(world, lead)).next()).toMatchObject({ request: 'make' });
    await world.clock.advance(10_000);
    expect(await heard()).toEqual([]);
  });

  test('loses the dialog to a lead that takes the team over', async () => {
    const { dialogs, ask, world } = await withDialogs();
    const answer = await ask('make');
    const question = await dialogs.next();
    const closing = dialogs.outdated(question);
    const other = await world.mcpLead();
    await other.call('team_create', { name: 't', take_over: true });
    await closing;
    expect(await dialogs.answer(question, 'allow', 'Allow once')).toEqual({ ending: 'no longer asked here' });
    expect(answer()).toBeUndefined();
    expect(await readMail(other)).toMatchObject([{ id: question.id, kind: 'approval' }]);
  });

  test.each([
    ['npm run build --watch', ['npm run build', 'npm run']],
    ['pytest -x', ['pytest']],
    ['git push"; rm x"', []],
    ['npm test && rm x', []],
    ['A=1 make', []],
  ])('is offered, for %s, the prefixes %j', async (command, prefixes) => {
    const { dialogs, ask } = await withDialogs();
    await ask(command);
    expect((await dialogs.next()).choices.slice(2)).toEqual(prefixes.map((prefix) => `Always allow: ${prefix} *`));
  });
});

describe("a lead's allow", () => {
  async function allowing(decision = 'allow') {
    const team = await withDialogs();
    const answer = await team.ask('make');
    const { id } = await team.dialogs.next();
    await team.dialogs.answer({ id }, 'put_off');
    const result = team.lead.relay.call('approval_answer', { id, decision }).catch((error) => error.message);
    return { ...team, id, answer, result, question: await team.dialogs.next() };
  }

  test('allows nothing until the person has, in the dialog', async () => {
    const { dialogs, question, answer, result, ask } = await allowing('allow_always');
    expect(answer()).toBeUndefined();
    await dialogs.answer(question, 'allow', question.choices[0]);
    expect(await result).toMatchObject({ ok: true });
    expect([answer(), (await ask('make', { name: 'bob' }))()]).toEqual([true, true]);
  });

  test.each([
    ['denied by the user', ({ dialogs, question }) => dialogs.answer(question, 'deny')],
    ['denied by the user', ({ world, id }) => world.ask('decide', { id, allow: false })],
    ['withdrawn', ({ world }) => world.ask('worker_remove', { name: 'alice' })],
    ['without deciding', ({ dialogs, question }) => dialogs.answer(question, 'put_off')],
    ['pass the exact request', ({ dialogs, question }) => dialogs.answer(question, 'unshown')],
  ])('ends in an error that says "%s"', async (words, end) => {
    const team = await allowing();
    await end(team);
    expect(await team.result).toContain(words);
    expect(team.answer()).not.toBe(true);
  });

  test('needs no dialog under a lead that bypasses permissions, and a denial never does', async () => {
    const { dialogs, ask, lead, world } = await withDialogs();
    const answers = [await ask('make'), await ask('make more', { name: 'bob' })];
    await lead.relay.call('approval_answer', { id: (await dialogs.next()).id, decision: 'deny' });
    const signal = { moment: 'other', at: world.clock.now() + 1, permissionMode: 'bypassPermissions' };
    await lead.relay.request('signal', signal);
    await lead.relay.call('approval_answer', { id: (await dialogs.next()).id, decision: 'allow' });
    expect(answers.map((answer) => answer())).toEqual([false, true]);
  });

  test.each(['gemini-cli', 'opencode'])('must quote the request under %s, whose prompt shows it', async (client) => {
    const world = coreWorld();
    const lead = await createTeam(new Lead(world, {}, client), ['alice']);
    await lead.call('send_message', { text: `@alice ${script({ approval: 'rm -r build' })}` });
    const [{ id }] = await readMail(lead);
    for (const request of [undefined, 'ls'])
      await expect(lead.call('approval_answer', { id, decision: 'allow', request })).rejects.toThrow('exact request');
    await lead.call('approval_answer', { id, decision: 'allow', request: 'rm -r build' });
    expect(world.journal('approval')).toMatchObject([{ behavior: 'allow' }]);
  });
});

describe('under a headless lead', () => {
  async function headless() {
    const team = await atWork();
    await team.lead.relay.request('attend', { isHeadless: true });
    const watch = async (teamIds) => {
      const top = new Client(team.world, { speaker: { role: 'user' }, pid: 1, cwd: team.world.project, env: {} });
      await top.request('attend', { teamIds });
      return top;
    };
    return { ...team, watch, teamId: (await team.world.ask('overview')).teams[0].id };
  }

  test("a request is denied at once, and named in the wake that brings the job's outcome", async () => {
    const { ask, heard, end, lead, jobs, watch } = await headless();
    await watch(['another team']);
    expect((await ask('make deploy', { kind: 'outside' }))()).toBe(false);
    expect(await heard()).toEqual([]);
    await end('alice', 'All went well');
    await heard();
    expect(lead.wakes.map(({ mail }) => mail)).toMatchObject([
      [
        { reply_to: jobs.alice, text: expect.stringMatching(/alice .* outside the sandbox.*denied.*\nmake deploy$/) },
        { reply_to: jobs.alice, text: 'All went well' },
      ],
    ]);
  });

  test('a request waits for as long as a view shows its team, and the lead cannot allow it', async () => {
    const { world, ask, heard, watch, teamId, lead } = await headless();
    const top = await watch([teamId]);
    const answer = await ask('make');
    await world.clock.advance(60_000);
    expect(await heard()).toEqual([]);
    const [{ id }] = (await world.ask('overview')).teams[0].asks;
    await expect(lead.call('approval_answer', { id, decision: 'allow' })).rejects.toThrow('Only the user');
    await top.close();
    await world.clock.advance(4_000);
    expect(answer()).toBeUndefined();
    await world.clock.advance(1_000);
    expect(answer()).toBe(false);
  });

  test('that has ended, a request waits for its timeout, as in a team with no lead', async () => {
    const { world, ask, lead } = await headless();
    await lead.close();
    const answer = await ask('make');
    await world.clock.advance(1_799_000);
    expect(answer()).toBeUndefined();
    await world.clock.advance(1_000);
    expect(answer()).toBe(false);
  });
});

describe('what is allowed for a project', () => {
  test('covers open requests and later teams of that project alone, until it is withdrawn', async () => {
    const { world, dialogs, ask, call, begin } = await withDialogs();
    const answers = [await ask('npm test a'), await ask('npm test b', { name: 'bob' })];
    await dialogs.answer(await dialogs.next(), 'allow', 'Always allow: npm test *');
    expect(answers.map((answer) => answer())).toEqual([true, true]);
    await world.during(call('team_delete', { name: 't' }));

    const elsewhere = { cwd: world.addProject('elsewhere') };
    for (const [name, where] of Object.entries({ carol: {}, dave: elsewhere })) {
      await world.ask('team_create', { name: 'next' }, where);
      await world.ask('worker_add', { name, task: 'Go' }, where);
      await begin(name);
    }
    expect((await ask('npm test c', { name: 'carol' }))()).toBe(true);
    expect((await ask('npm test c', { name: 'carol', kind: 'outside' }))()).toBeUndefined();
    expect((await ask('npm test c', { name: 'dave' }))()).toBeUndefined();

    const { allowances } = await world.ask('allowance_list');
    expect(allowances).toEqual([{ id: expect.any(String), subject: 'command', request: 'npm test', prefix: true }]);
    const { id } = allowances[0];
    await expect(world.ask('allowance_withdraw', { id }, elsewhere)).rejects.toThrow('teamd allowed');
    await world.ask('allowance_withdraw', { id });
    expect((await ask('npm test d', { name: 'carol' }))()).toBeUndefined();
  });

  test('a withdrawn host is taken from running workers, who go on in a new process', async () => {
    const { world, dialogs, ask, call, begin } = await withDialogs();
    await ask('example.org', { kind: 'host' });
    await dialogs.answer(await dialogs.next(), 'allow', 'Always allow this host');
    world.addCli('codex');
    await call('worker_add', { name: 'cody', adapter: 'codex', task: 'Go' });
    await begin('cody');
    const hostsOfCody = () => world.journal('start', 'cody').map(({ sandbox }) => sandbox.allowed.network);
    expect(hostsOfCody()).toEqual([['example.org']]);

    await world.ask('allowance_withdraw', { id: (await world.ask('allowance_list')).allowances[0].id });
    await begin('alice');
    await begin('cody');
    expect(hostsOfCody()).toEqual([['example.org'], []]);
    expect(['alice', 'bob'].map((name) => world.journal('start', name).length)).toEqual([2, 1]);
    expect((await ask('example.org', { kind: 'host' }))()).toBeUndefined();
  });
});
