import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { attemptingTeam } from '../../support/core/attempts.ts';
import { heldGates, isolated } from '../../support/core/repository.ts';

const GRACE_MS = 600_000;
const PAIR = ['alice', 'bob'];

/** Both have handed in, and the lead has been woken. */
async function compared(workers = PAIR, fields = {}, options = {}) {
  const team = await attemptingTeam(workers, options);
  await team.create({ attempts: PAIR, ...fields });
  await team.work('alice', 'echo alice > a.txt');
  await team.work('bob', 'echo bob > a.txt');
  return { ...team, woken: await team.wakes() };
}

describe('while they work', () => {
  test('one that begins after other work has landed has the same base, and its pick is gated on that work', async () => {
    const team = await attemptingTeam(PAIR, { gates: { task_completed: 'echo * >> "$HOME/seen"' } });
    const { create, read, handIn, end, work, sh, person, update, noted, files } = team;
    await create({ title: 'Earlier', assignee: 'bob' });
    await read('bob');
    await create({ attempts: 2 });
    await work('alice', 'touch alice', { id: 't2' });
    expect((await team.shown('t2')).waits_for).toBe('1 attempt (bob)');
    person('touch persons; git add persons; git commit -qm Later');
    await handIn('bob', 'touch earlier');
    await end('bob');
    expect(await read('bob')).toContain('Task t2');
    expect(sh('bob', 'ls; git log --all --format=%s')).toBe('shared.txt\nFirst');
    await handIn('bob', 'touch bob', { id: 't2' });
    await end('bob');
    expect(await team.wakes()).toEqual([expect.stringMatching(/Pick one.*Completed: t1/s)]);
    await update('approve', { id: 't2', assignee: 'bob' });
    expect(files()).toEqual(['bob', 'earlier', 'persons', 'shared.txt']);
    expect(noted('seen')).toEqual(expect.arrayContaining(['bob shared.txt', 'bob earlier persons shared.txt']));
  });

  test('neither the board, mail nor the list of workers shows one the work of another', async () => {
    const { world, create, read, handIn, end, act } = await attemptingTeam([...PAIR, 'carol']);
    await create({ attempts: PAIR });
    await Promise.all(PAIR.map(read));
    await expect(handIn('alice', 'touch bad walrus', { summary: 'A walrus' })).rejects.toThrow('it is bad');
    await handIn('alice', 'rm bad', { summary: 'A walrus' });
    const [alice, bob] = PAIR.map((name) => world.worker(name));
    await expect(alice.call('send_message', { text: '@all A walrus' })).rejects.toThrow('cannot write to each other');
    await expect(bob.call('send_message', { text: '@alice How?' })).rejects.toThrow('cannot write to each other');
    await end('alice', 'It was a walrus.');
    const seen = [
      await bob.call('task_list'),
      await bob.call('task_list', { id: 't1' }),
      await bob.call('task_list', { assignee: 'alice' }),
      await bob.call('worker_list'),
      await act('bob', 'claim'),
      bob.inputs,
    ];
    expect(JSON.stringify(seen)).not.toMatch(/walrus|it is bad/);
    expect(seen[1].tasks[0].attempts).toMatchObject([{ assignee: 'bob', status: 'in_progress' }]);
    await expect(act('bob', 'approve', { assignee: 'alice' })).rejects.toThrow('Only its reviewer or the lead');
    await expect(world.worker('carol').call('task_update', { id: 't1', action: 'claim' })).rejects.toThrow(
      'for several workers to attempt',
    );
    await handIn('bob', 'touch b');
    await end('bob');
    expect((await bob.call('send_message', { text: '@alice How?', no_reply: true })).message.id).toMatch(/^m/);
  });

  test('a worker is free once it has handed in, so two tasks with the same workers both get their attempts', async () => {
    const { call, work, wakes, update, files, sh, read } = await attemptingTeam(PAIR);
    const tasks = [
      { title: 'One', attempts: 2 },
      { title: 'Two', attempts: ['bob', 'alice'] },
      { title: 'Three', depends_on: ['One'], assignee: 'alice' },
    ];
    await call('task_create', { tasks });
    for (const id of ['t2', 't1']) for (const name of PAIR) await work(name, `touch ${id}-${name}`, { id });
    expect(await wakes()).toEqual([expect.stringContaining('at t2'), expect.stringContaining('at t1')]);
    await update('approve', { assignee: 'bob' });
    expect(await read('alice')).toContain('t1 "One" by bob: "Way of bob"');
    expect(sh('alice', 'ls')).toBe('shared.txt\nt1-bob');
    await update('approve', { id: 't2', assignee: 'alice' });
    expect(files()).toEqual(['shared.txt', 't1-bob', 't2-alice']);
  });

  test('held-back files can be included until the turn ends, and land only with the pick', async () => {
    const { create, read, handIn, end, act, work, update, files } = await attemptingTeam(PAIR);
    await create({ attempts: PAIR });
    await read('alice');
    expect((await handIn('alice', 'touch a .env.local .env.test')).held_back).toContain('.env.local');
    await act('alice', 'complete', { summary: 'With it', include: ['.env.local'] });
    await end('alice');
    await expect(act('alice', 'complete', { summary: 'More', include: ['.env.test'] })).rejects.toThrow('is over');
    await work('bob', 'touch b');
    expect(files()).toEqual(['shared.txt']);
    await update('approve', { assignee: 'alice' });
    expect(files()).toEqual(['.env.local', 'a', 'shared.txt']);
  });

  test('a new body reaches each, and a cancel stops them all and keeps their work', async () => {
    const { world, create, read, work, sh, update, shown, show, wakes, inputOf } = await attemptingTeam(PAIR);
    await create({ attempts: PAIR });
    await create({ title: 'Next', depends_on: ['t1'] });
    await work('alice', 'echo alice > a.txt');
    await read('bob');
    await update('edit', { body: 'In b.txt' });
    expect(inputOf('bob')).toContain('In b.txt');
    sh('bob', 'echo bob > a.txt');
    const run = world.worker('bob');
    expect((await update('cancel')).affected).toEqual(['t2']);
    expect(run.ended.aborted).toBe(true);
    await world.clock.advance(2 * GRACE_MS);
    const { attempts } = await shown();
    expect(attempts.map(({ branch }) => show('a.txt', branch))).toEqual(PAIR);
    expect(await wakes()).toEqual([]);
  });

  test('the lead may pick before the others are done, or give the task to one worker', async () => {
    const { world, create, work, read, update, files, shown, wakes } = await attemptingTeam(PAIR);
    await create({ attempts: PAIR });
    await work('alice', 'touch a');
    await read('bob');
    await expect(update('approve', { assignee: 'bob' })).rejects.toThrow('has not passed');
    await expect(update('complete', { summary: 'Done' })).rejects.toThrow('once one attempt is picked');
    await update('approve', { assignee: 'alice' });
    expect((await shown()).attempts.map(({ status }) => status)).toEqual(['picked', 'failed']);
    expect(await wakes()).toEqual([]);

    await create({ attempts: PAIR });
    await read('alice');
    await update('edit', { id: 't2', assignee: 'bob' });
    expect(await work('bob', 'touch b', { id: 't2' })).toContain('Task t2');
    await world.settle();
    expect(files()).toEqual(['a', 'b', 'shared.txt']);
  });
});

describe('an attempt that fails', () => {
  const failures = {
    'fails its gate three times': [
      /failed its checks 3 times.*Gate: failed.*it is bad/s,
      async ({ handIn, end }) => {
        for (const said of ['Fix that', 'Fix that', 'is over'])
          await expect(handIn('bob', 'touch bad')).rejects.toThrow(said);
        await end('bob', 'Can you help?');
      },
    ],
    'is given up': [
      /it gave up: "Too hard"/,
      ({ act, end }) => act('bob', 'requeue', { summary: 'Too hard' }).then(() => end('bob')),
    ],
    'ends in a question, also after a reminder': [
      /a reminder did not help.*Which one/,
      async ({ end, read }) => {
        await end('bob', 'Which one?');
        expect(await read('bob')).toContain('is still open');
        await end('bob', 'Which one?');
      },
    ],
    'ends in a failed turn': [
      /its turn failed/,
      ({ end }) => end('bob', { outcome: 'failed', cause: 'login', detail: 'No key' }),
    ],
    'loses its worker': [/bob had it, and is removed/, ({ world }) => world.ask('worker_remove', { name: 'bob' })],
  };

  test.each(Object.keys(failures))('one that %s holds up nothing, and adds no wake', async (how) => {
    const [why, fail] = failures[how];
    const team = await attemptingTeam(PAIR);
    const { create, read, sh, work, wakes, update, files, shown, show } = team;
    await create({ attempts: PAIR });
    await read('bob');
    sh('bob', 'echo half > half.txt');
    await fail(team);
    expect(await wakes()).toEqual([]);
    await work('alice', 'touch a');
    expect(await wakes()).toEqual([expect.stringMatching(why)]);
    await expect(update('approve', { assignee: 'bob' })).rejects.toThrow(
      /cannot be picked.*these in `assignee`: alice/,
    );
    await update('approve');
    expect(files()).toEqual(['a', 'shared.txt']);
    expect(show('half.txt', (await shown()).attempts[1].branch)).toBe('half');
  });

  test('one whose worker works on is ended at the deadline, also over a crash', async () => {
    const { world, create, read, sh, work, wakes, shown, show } = await attemptingTeam(PAIR);
    await create({ attempts: PAIR });
    await read('bob');
    sh('bob', 'echo half > half.txt');
    await work('alice', 'touch a');
    await world.clock.advance(GRACE_MS / 2);
    await world.crash();
    await world.clock.advance(GRACE_MS / 2 - 20_000);
    expect(await wakes()).toEqual([]);
    expect(JSON.stringify(await world.status())).not.toContain('Nothing more can run');
    await world.clock.advance(20_000);
    expect(await wakes()).toEqual([expect.stringMatching(/Pick one.*bob.*it was late/s)]);
    expect(show('half.txt', (await shown()).attempts[1].branch)).toBe('half');
  });

  test('time does not count while the person has paused its worker or the team, and a wait is not left hanging', async () => {
    const { world, create, read, handIn, end, wakes, shown } = await attemptingTeam(PAIR);
    const bobs = async () => (await shown()).attempts[1];
    await create({ attempts: PAIR });
    await Promise.all(PAIR.map(read));
    // This must not pass for time that the first attempt took.
    await world.ask('team_stop');
    await world.clock.advance(2 * GRACE_MS);
    for (const name of PAIR) await world.ask('worker_resume', { name });
    await Promise.all(PAIR.map(read));
    await handIn('alice', 'touch a');
    await end('alice');
    await world.clock.advance(GRACE_MS / 2);
    await world.ask('worker_pause', { name: 'bob' });
    await world.clock.advance(GRACE_MS);
    await world.crash();
    await wakes();
    await world.clock.advance(GRACE_MS);
    expect((await bobs()).why).toBeUndefined();
    expect(await world.ask('standing')).toMatchObject({
      state: 'needs_person',
      text: expect.stringContaining('The user stopped the team. `teamd resume`'),
    });
    await world.ask('worker_resume', { name: 'bob' });
    await world.clock.advance(GRACE_MS / 2 - 20_000);
    expect((await bobs()).why).toBeUndefined();
    await world.clock.advance(40_000);
    expect((await bobs()).why).toBe('it was late.');
  });

  test('time does not count while teamd is stopped', async () => {
    const { world, lead, create, read, work, shown } = await attemptingTeam(PAIR);
    await create({ attempts: PAIR });
    await read('bob');
    await work('alice', 'touch a');
    // Its relay would start the next daemon at once.
    await lead.close();
    await world.restart(2 * GRACE_MS);
    await world.clock.advance(GRACE_MS - 20_000);
    expect((await shown()).attempts[1].why).toBeUndefined();
    await world.clock.advance(40_000);
    expect((await shown()).attempts[1].why).toBe('it was late.');
  });

  test('the others get as long again as the first took, and a gate that is running may end', async () => {
    const config = { attempt_grace_s: 10 };
    const team = await attemptingTeam(PAIR, { gates: { task_completed: 'gate' }, config });
    const { world, create, read, handIn, end, wakes, shown } = team;
    world.scriptShell('gate', () => ({ passed: true }));
    await create({ attempts: PAIR });
    await Promise.all(PAIR.map(read));
    await world.clock.advance(100_000);
    await handIn('alice', 'touch a');
    await end('alice');
    await world.clock.advance(90_000);
    const gates = heldGates(world);
    const verdict = handIn('bob', 'touch b');
    await world.until('the gate', () => gates.of('t1'));
    await world.clock.advance(20_000);
    expect(await wakes()).toEqual([]);
    await gates.of('t1').finish();
    await verdict;
    expect(await wakes()).toHaveLength(1);
    expect((await shown()).attempts.map(({ status }) => status)).toEqual(['handed_in', 'handed_in']);
  });

  test('one that begins just before the deadline gets its full time, and one that has not begun gets none', async () => {
    const { world, create, read, handIn, end, work, wakes, shown } = await attemptingTeam([...PAIR, 'carol']);
    for (const assignee of ['bob', 'carol']) await create({ assignee }).then(() => read(assignee));
    await create({ attempts: [...PAIR, 'carol'] });
    await work('alice', 'touch a', { id: 't3' });
    await world.clock.advance(GRACE_MS - 10_000);
    await handIn('bob', 'touch earlier');
    await end('bob');
    await read('bob');
    await world.clock.advance(GRACE_MS / 4);
    await handIn('bob', 'touch b', { id: 't3' });
    await end('bob');
    expect(await wakes()).toEqual([expect.stringContaining('Pick one')]);
    expect((await shown('t3')).attempts.map(({ status, why }) => why ?? status)).toEqual([
      'handed_in',
      'handed_in',
      'it was late.',
    ]);
  });

  test('with none passed and the last worker paused, the lead is told what the task waits for', async () => {
    const { create, read, act, end, wakes } = await attemptingTeam(PAIR);
    await create({ attempts: PAIR });
    await Promise.all(PAIR.map(read));
    await act('alice', 'requeue');
    await end('alice');
    await end('bob', {
      outcome: 'failed',
      cause: 'usage_limit',
      detail: 'Limit',
      resetsAt: Number.MAX_SAFE_INTEGER / 2e3,
    });
    expect(await wakes()).toEqual([expect.stringContaining('t1 waits for 1 attempt (bob, who is paused)')]);
  });

  test('when all fail, a report lists the task as failed, and the person is given a command that works', async () => {
    const { world, create, read, act, end, wakes, shown } = await attemptingTeam(PAIR);
    await create({ attempts: PAIR });
    for (const name of PAIR) {
      await read(name);
      await act(name, 'requeue', { summary: `Too hard for ${name}` });
      await end(name);
    }
    await wakes();
    const [{ failed, open, waiting }] = (await world.ask('report')).teams;
    expect([failed, open]).toMatchObject([[{ id: 't1', why: expect.stringContaining('Too hard for bob') }], []]);
    const [, id, action] = /--id (\w+) --action (\w+)/.exec(waiting[0]);
    await world.ask('task_update', { id, action });
    expect((await shown()).status).toBe('in_progress');
  });

  test('when all fail the lead is told, and not the reviewer, and can start them anew', async () => {
    const team = await attemptingTeam({ alice: isolated, bob: isolated, rita: { access: 'read-only' } });
    const { create, read, act, end, wakes, update, sh, work, inputOf } = team;
    await create({ attempts: 2, reviewer: 'rita' });
    for (const name of PAIR) {
      await read(name);
      sh(name, 'touch half');
      await act(name, 'requeue');
      await end(name);
    }
    expect(await wakes()).toEqual([expect.stringContaining('All 2 attempts at t1 "Add it" have failed')]);
    expect(inputOf('rita')).toBe('');
    await expect(update('approve')).rejects.toThrow('None has passed');
    await update('requeue', { summary: 'Try harder' });
    for (const name of PAIR) expect(await work(name, `test ! -e half; touch ${name}`)).toContain('Try harder');
    expect(await read('rita')).toContain('Pick one');
    expect(await wakes()).toEqual([]);
  });
});

describe('the pick', () => {
  const withReviewer = { alice: isolated, bob: isolated, rita: { access: 'read-only' } };

  test('a reviewer reads each diff with git_read and picks, and the lead hears only of the end', async () => {
    const { world, woken, read, act, end, wakes, show, sh } = await compared(withReviewer, { reviewer: 'rita' });
    expect(woken).toEqual([]);
    const revs = [...(await read('rita')).matchAll(/`git show (\w+)`/g)].map(([, rev]) => rev);
    const rita = world.worker('rita');
    const diffs = await Promise.all(revs.map((rev) => rita.call('git_read', { command: 'show', rev })));
    expect(diffs.map(({ text }) => /^\+(\w+)$/m.exec(text)[1])).toEqual(PAIR);
    expect(sh('rita', 'ls')).toBe('shared.txt');
    expect((await rita.call('task_list', { id: 't1' })).tasks[0].attempts).toHaveLength(2);
    await act('rita', 'approve', { id: undefined, assignee: 'alice' });
    await end('rita');
    expect(show('a.txt')).toBe('alice');
    expect(await wakes()).toEqual([expect.stringMatching(/The board is done.*t1 "Add it" by alice/s)]);
  });

  test('a rejection has all go on from their own files, until max_rejections leaves it to the lead', async () => {
    const team = await compared(withReviewer, { reviewer: 'rita' }, { config: { max_rejections: 2 } });
    const { read, act, end, work, wakes, update, show } = team;
    await read('rita');
    await act('rita', 'reject', { summary: 'Say more' });
    await end('rita');
    for (const name of PAIR) expect(await work(name, 'echo more >> a.txt')).toContain('rita rejected it: "Say more"');
    expect(await wakes()).toEqual([]);
    await read('rita');
    expect((await act('rita', 'reject', { summary: 'Still short' })).hint).toContain('max_rejections');
    await end('rita');
    expect(await wakes()).toEqual([expect.stringMatching(/Pick one.*Still short.*git diff/s)]);
    await update('approve', { assignee: 'bob' });
    expect(show('a.txt')).toBe('bob\nmore');
  });

  test('a rejection with an assignee has that one go on alone', async () => {
    const { update, work, show, inputOf } = await compared();
    await update('reject', { assignee: 'bob', summary: 'Say more' });
    expect(await work('bob', 'echo more >> a.txt')).toContain('Say more');
    expect([show('a.txt'), inputOf('alice')]).toEqual(['bob\nmore', '']);
  });

  test('the lead picks in place of a reviewer that has gone, also the work of a worker that has gone', async () => {
    const { world, wakes, update, person, teamBranch } = await compared(withReviewer, { reviewer: 'rita' });
    for (const name of ['rita', 'bob']) await world.ask('worker_remove', { name });
    expect(await wakes()).toEqual([expect.stringMatching(/Pick one.*git diff/s)]);
    await update('approve', { assignee: 'bob' });
    expect(person(`git log -1 --format=%B ${teamBranch}`)).toContain('Teamd-Worker: bob');
  });

  test('one that conflicts goes back to its worker after the task that it is on, which is left alone', async () => {
    const { create, read, handIn, end, sh, update, show, files, wakes } = await compared();
    await create({ title: 'Other', assignee: 'alice' });
    await create({ title: 'Third', assignee: 'bob' });
    await Promise.all(PAIR.map(read));
    await handIn('alice', 'echo other > a.txt', { id: 't2' });
    await end('alice');
    sh('bob', 'touch third');
    const { task, hint } = await update('approve', { assignee: 'bob' });
    expect([task.status, hint]).toEqual(['pending', expect.stringContaining('t1 could not land. It goes to bob')]);
    await handIn('bob', '', { id: 't3' });
    await end('bob');
    expect(await read('bob')).toMatch(/Task t1.*First resolve these conflicts.*a\.txt/s);
    expect(sh('bob', 'cat a.txt')).toMatch(/<<<<<<<.*other.*bob.*>>>>>>>/s);
    await handIn('bob', 'echo both > a.txt');
    await end('bob');
    expect([show('a.txt'), files()]).toEqual(['both', ['a.txt', 'shared.txt', 'third']]);
    expect(await wakes()).toEqual([expect.stringContaining('The board is done')]);
  });

  test('one that fails in the queue does not land, and goes to another worker if its own has gone', async () => {
    const gates = { task_completed: 'test ! -e a.txt || test ! -e clash' };
    const { world, create, work, update, files, person, teamBranch } = await compared(PAIR, {}, { gates });
    await create({ title: 'Other', assignee: 'alice' });
    await work('alice', 'touch clash', { id: 't2' });
    await world.ask('worker_remove', { name: 'bob' });
    expect((await update('approve', { assignee: 'bob' })).task.status).not.toBe('completed');
    expect(files()).toEqual(['clash', 'shared.txt']);
    expect(await work('alice', 'grep bob a.txt; rm clash')).toContain('could not land');
    expect(files()).toEqual(['a.txt', 'shared.txt']);
    expect(person(`git log -1 --format=%B ${teamBranch}`)).toContain('Teamd-Worker: alice');
  });

  test('a crash in a gate, before the wake and in the queue loses nothing and repeats no wake', async () => {
    const team = await attemptingTeam(PAIR, { gates: { task_completed: 'gate' } });
    const { world, lead, create, read, sh, end, work, wakes, person, show, shown } = team;
    const gates = heldGates(world);
    const finishAfterCrash = async () => {
      await world.until('the gate', () => gates.of('t1'));
      await world.crash();
      await (await world.until('the gate again', () => gates.of('t1'))).finish();
    };
    await create({ attempts: PAIR });
    await world.crash();
    await read('alice');
    sh('alice', 'echo alice > a.txt');
    void world.worker('alice').relay.call('task_update', { action: 'complete', summary: 'Mine' }).catch(String);
    await finishAfterCrash();
    await read('alice');
    await end('alice');
    world.scriptShell('gate', () => ({ passed: true }));
    await work('bob', 'echo bob > a.txt');
    expect(await wakes()).toHaveLength(1);
    await world.crash();
    expect(await wakes()).toEqual([]);

    person('touch persons; git add persons; git commit -qm Later');
    await create({ title: 'Other', assignee: 'bob' });
    await work('bob', 'touch other', { id: 't2' });
    await wakes();
    const later = heldGates(world);
    void lead.relay.call('task_update', { id: 't1', action: 'approve', assignee: 'alice' }).catch(String);
    await world.until('the gate', () => later.of('t1'));
    await world.crash();
    await (await world.until('the gate again', () => later.of('t1'))).finish();
    expect([(await shown()).status, show('a.txt')]).toEqual(['completed', 'alice']);
    expect(await wakes()).toEqual([expect.stringContaining('Completed: t1')]);
  });
});

test('with no lead, the person is asked once to pick among the attempts of a template, and the team is then done', async () => {
  const team = await attemptingTeam([]);
  const { world, work, person } = team;
  await team.call('team_delete', { name: 't' });
  const template = (attempts) =>
    world.write(
      join(world.project, '.teamd/teams/duel.yaml'),
      `members: [{name: alice, isolation: worktree}, {name: bob, isolation: worktree}]\ntasks: [{title: Add it, attempts: ${attempts}}]\n`,
    );
  template(3);
  await expect(world.ask('team_create', { name: 'duel', template: 'duel' })).rejects.toThrow('Those are: alice, bob');
  template(2);
  await world.ask('team_create', { name: 'duel', template: 'duel' });
  const mail = async () => (await world.ask('inbox_read', { auto_ack: true })).messages.map(({ text }) => text);
  await work('alice', 'touch a');
  expect(await mail()).toEqual([]);
  await work('bob', 'touch b');
  expect(await mail()).toEqual([expect.stringContaining('Pick one of the 2 attempts')]);
  expect(await world.ask('standing')).toMatchObject({ text: expect.stringContaining('with --assignee takes one') });
  await world.ask('task_update', { id: 't1', action: 'approve', assignee: 'alice' });
  expect(await mail()).toEqual([]);
  expect(await world.ask('standing')).toMatchObject({ state: 'done', text: expect.stringContaining('1 task') });
  await world.ask('work_merge');
  expect(person('git ls-files')).toBe('a\nshared.txt');
});

test('a member in a terminal can be the one who picks, and an attempt that changes nothing is said to land nothing', async () => {
  const { world, create, work, wakes, update, show } = await attemptingTeam(PAIR);
  await world.ask('member_join', { name: 'max' });
  await create({ attempts: PAIR, reviewer: 'max' });
  for (const name of PAIR) await work(name, `echo ${name} > a.txt`);
  expect(await wakes()).toEqual([]);
  expect(JSON.stringify(await world.ask('member_receive', { name: 'max' }))).toContain('approve max t1 --assignee');
  await world.ask('member_task_update', { from: 'max', id: 't1', action: 'approve', assignee: 'bob' });
  expect(show('a.txt')).toBe('bob');

  await create({ attempts: PAIR });
  for (const name of PAIR) await work(name, '', { id: 't2' });
  expect((await update('approve', { id: 't2', assignee: 'bob' })).hint).toContain('nothing has landed');
});

test('a fresh worker goes on with its attempt in the conversation that made it', async () => {
  const fresh = { ...isolated, fresh: true };
  const { world, create, work, update, show } = await compared({ alice: fresh, bob: fresh });
  const { conversation } = world.worker('bob');
  await create({ title: 'Other', assignee: 'bob' });
  await work('bob', 'touch other', { id: 't2' });
  expect(world.worker('bob').conversation).not.toBe(conversation);
  await update('reject', { summary: 'Say more' });
  for (const name of PAIR) await work(name, 'test ! -e other; echo more >> a.txt');
  expect(world.worker('bob').conversation).toBe(conversation);
  await update('approve', { assignee: 'bob' });
  expect(show('a.txt')).toBe('bob\nmore');
});
