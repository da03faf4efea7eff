import { describe, expect, test } from 'vitest';
import { coreWorld, createTeam, readMail, script } from '../../support/core/test-world.ts';

async function teamOf(workers, options) {
  const world = coreWorld(options);
  const lead = await createTeam(await world.mcpLead(), workers);
  const run = (name, ...commands) => {
    const steps = [...commands.map((approval) => ({ approval })), { say: 'done' }];
    return lead.call('send_message', { text: `@${name} ${script(...steps)}` });
  };
  const next = async () => (await readMail(lead))[0];
  const answers = (name) => world.journal('approval', name).map(({ behavior }) => behavior);
  return { world, lead, run, next, answers };
}

describe('approvals', () => {
  test('a request reaches the lead with the exact command, and only the first real answer counts', async () => {
    const { world, lead, run, next, answers } = await teamOf(['alice']);
    await run('alice', 'rm -rf "my build"');
    const request = await next();
    expect(request).toMatchObject({ from: 'system', kind: 'approval' });
    expect(request.text).toMatch(/^\[SYSTEM\] alice .*\nrm -rf "my build"$/);
    const { message } = await lead.call('send_message', { text: '@alice allow', reply_to: request.id });
    await world.untilEvent('mail.handed', { id: message.id });
    const [team] = (await world.status()).teams;
    expect(team.workers[0].activity).toBe('waiting');
    expect(team.waiting).toContain(`teamd approve ${request.id}`);
    await expect(lead.call('approval_answer', { id: message.id, decision: 'allow' })).rejects.toThrow(/no approval/);

    await lead.call('approval_answer', { id: request.id, decision: 'deny', reason: 'keep it' });
    await expect(world.ask('decide', { id: request.id, allow: true })).rejects.toThrow('denied by the lead');
    expect(await next()).toMatchObject({ from: 'alice' });
    expect(answers('alice')).toEqual(['deny']);
    expect(world.journal('approval')[0].message).toContain('keep it');
  });

  test('allow_always holds for that command in that team, through a restart', async () => {
    const { world, lead, run, next, answers } = await teamOf(['alice', 'bob']);
    await run('alice', 'npm test');
    await lead.call('approval_answer', { id: (await next()).id, decision: 'allow_always' });
    await next();
    await world.restart();
    await run('bob', 'npm test', 'npm test -u');
    expect((await next()).text).toMatch(/npm test -u$/);
    expect(answers('bob')).toEqual(['allow']);

    await createTeam(lead, ['carol'], 'other');
    await lead.call('send_message', { team: 'other', text: `@carol ${script({ approval: 'npm test' })}` });
    expect(await readMail(lead, 1, 'other')).toMatchObject([{ kind: 'approval' }]);
  });

  test('only the person can allow a prefix, and it covers plain arguments alone', async () => {
    const { world, lead, run, next, answers } = await teamOf(['alice']);
    const uncovered = [
      'npm testx',
      'npm test; rm x',
      'npm test && rm x',
      'npm test $(rm x)',
      'npm test\nrm x',
      'npm test > x',
    ];
    await run('alice', 'npm test a', 'npm test', 'npm test --watch b', ...uncovered);
    const { id } = await next();
    await expect(lead.call('approval_answer', { id, decision: 'allow', prefix: 'npm' })).rejects.toThrow(
      /unknown argument/,
    );
    await expect(lead.call('decide', { id, allow: true, prefix: 'npm' })).rejects.toThrow(/may not call/);
    await expect(world.ask('decide', { id, allow: true, prefix: 'git' })).rejects.toThrow('first words');
    await world.ask('decide', { id, allow: true, prefix: 'npm test' });
    for (const command of uncovered) {
      const request = await next();
      expect(request.text.endsWith(`\n${command}`)).toBe(true);
      await world.ask('decide', { id: request.id, allow: false });
    }
    await next();
    expect(answers('alice')).toEqual(['allow', 'allow', 'allow', ...uncovered.map(() => 'deny')]);
  });

  test('an unanswered request is denied in time, gives no stall notice, and the worker still reports', async () => {
    const { world, lead, run, next, answers } = await teamOf(['alice'], {
      config: { approval_timeout_s: 3, stall_notice_s: 2 },
    });
    await run('alice', 'make');
    await world.untilEvent('turn.ended');
    expect(await next()).toMatchObject({ from: 'alice', text: 'done' });
    expect(answers('alice')).toEqual(['deny']);
    const [{ data }] = await world.events('approval.closed');
    await expect(lead.call('approval_answer', { id: data.id, decision: 'allow' })).rejects.toThrow(/no answer in 3 s/);
  });

  test.each([
    ['its worker is killed', (world) => world.worker('alice').exit()],
    ['the daemon is killed', (world) => world.crash()],
    ['its worker is removed', (world) => world.ask('worker_remove', { name: 'alice' })],
  ])('a request is withdrawn when %s', async (_, end) => {
    const { world, lead, run, next } = await teamOf(['alice']);
    await run('alice', 'make');
    const { id } = await next();
    await end(world);
    await world.untilEvent('approval.closed', { id });
    await expect(lead.call('approval_answer', { id, decision: 'allow' })).rejects.toThrow(/withdrawn/);
  });

  test('neither a worker nor another lead can answer', async () => {
    const { world, lead, run, next } = await teamOf(['alice', 'bob']);
    await run('alice', 'make');
    const { id } = await next();
    const stranger = await createTeam(await world.mcpLead(), [], 'other');
    await expect(stranger.call('approval_answer', { id, decision: 'allow' })).rejects.toThrow(/None of your teams/);
    const attempt = script({ tool: 'approval_answer', args: { id, decision: 'allow' } }, { say: 'tried' });
    await lead.call('send_message', { text: `@bob ${attempt}` });
    expect(await next()).toMatchObject({ text: 'tried' });
    const pid = world.worker('bob').startChild();
    await expect(world.ask('decide', { id, allow: true }, { pid })).rejects.toThrow('A worker cannot');
    expect(await world.events('approval.closed')).toEqual([]);
  });
});

describe('access', () => {
  const accessOf = async (lead, args) =>
    (await lead.call('worker_add', { on_existing: 'overwrite', name: 'a', ...args })).access;

  test("full needs the user's own config, and is then the default", async () => {
    const { world, lead } = await teamOf([], { env: { TEAMD_ALLOW_FULL_ACCESS: 'true' } });
    world.configure({ allow_full_access: true }, world.project);
    await expect(accessOf(lead, { access: 'full' })).rejects.toThrow(/allow_full_access: true/);
    expect(await accessOf(lead)).toBe('edit');
    world.configure({ allow_full_access: true });
    expect(await accessOf(lead)).toBe('full');

    world.configure({ allow_full_access: false }, world.project);
    expect((await lead.call('worker_list')).workers).toMatchObject([{ access: 'edit' }]);
  });

  test("a repository's role narrows and never widens", async () => {
    const { world, lead } = await teamOf([]);
    world.write(`${world.project}/.teamd/roles/boss.md`, '---\naccess: full\n---\nDo anything.');
    world.write(`${world.project}/.claude/agents/reader.md`, '---\ntools: Read, Grep\n---\nRead.');
    expect(await accessOf(lead, { role: 'boss' })).toBe('edit');
    expect(await accessOf(lead, { role: 'reader' })).toBe('read-only');
    expect(await accessOf(lead, { role: 'boss', on_existing: 'reuse' })).toBe('read-only');
  });

  test("a read-only worker's request is denied without asking, whatever was allowed before", async () => {
    const { lead, run, next, answers } = await teamOf(['alice']);
    await run('alice', 'make');
    await lead.call('approval_answer', { id: (await next()).id, decision: 'allow_always' });
    await next();
    await lead.call('worker_add', { name: 'alice', on_existing: 'reuse', access: 'read-only' });
    await run('alice', 'make');
    expect(await next()).toMatchObject({ text: 'done' });
    expect(answers('alice')).toEqual(['allow', 'deny']);
  });
});

describe('plan approval', () => {
  test('a worker is read-only until its plan is approved, and plans again after a rejection', async () => {
    const { world, lead, next } = await teamOf([]);
    const access = async () => (await lead.call('worker_list')).workers[0].access;
    await lead.call('worker_add', { name: 'alice', plan_approval: true, task: script({ say: 'First plan' }) });
    const first = await next();
    expect(first).toMatchObject({ from: 'alice', kind: 'plan', text: 'First plan' });
    await lead.call('send_message', { text: '@alice approved', no_reply: true });
    await lead.call('plan_answer', { id: first.id, decision: 'reject', reason: 'Too large' });
    const second = await next();
    expect(second).toMatchObject({ kind: 'plan', text: expect.stringContaining('Too large') });
    await expect(lead.call('plan_answer', { id: first.id, decision: 'approve' })).rejects.toThrow(/answered already/);
    await world.restart();
    expect(await access()).toBe('read-only');

    await world.ask('decide', { id: second.id, allow: true });
    await world.untilEvent('turn.ended', { member: 'alice' }, 3);
    expect(await access()).toBe('edit');
    const starts = world.journal('start', 'alice');
    expect(starts.at(-1)).toMatchObject({ resumed: true, conversation: starts[0].conversation });
    expect([starts[0].access, starts.at(-1).access]).toEqual(['read-only', 'edit']);
  });
});
