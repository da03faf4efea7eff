// Cursor's profile and a custom agent, on a fake. Gemini CLI and OpenCode are tested on the real programs.

import { mkdirSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as nextLoopTurn } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { adapterNamed } from '../../../packages/daemon/src/adapters/registry.ts';
import { spawnAgent } from '../../../packages/daemon/src/hosts/local/agent-process.ts';
import { systemClock } from '../../../packages/daemon/src/support/clock.ts';
import { edit, program, shell, teamWith } from '../../support/acp.ts';
import { ManualClock } from '../../support/core/manual-clock.ts';
import { readMail, testWorld } from '../../support/test-world.ts';

describe('cursor', () => {
  test('is marked as unverified, logs in, takes its model as a flag, and has its own requests answered', async () => {
    const { add, run, next, sent } = await teamWith('cursor');
    expect((await add({ model: 'composer' })).hint).toContain('unverified');
    await run([
      { ask: 'cursor/ask_question' },
      { ask: 'cursor/create_plan' },
      { ask: 'cursor/other' },
      { say: 'Done' },
    ]);
    expect(await next()).toMatchObject({ text: 'Done' });
    expect(sent('start')[0].args).toEqual(['--model=composer', 'acp']);
    expect(sent('cursor/ask_question')).toMatchObject([{ result: { outcome: { outcome: 'skipped' } } }]);
    expect(sent('cursor/create_plan')).toMatchObject([{ result: { outcome: { outcome: 'accepted' } } }]);
    expect(sent('cursor/other')).toMatchObject([{ error: { code: -32601 } }]);
  });

  test('a missing login is named with its fix', async () => {
    const { add } = await teamWith('cursor', { quirks: 'logged-out' });
    await expect(add()).rejects.toThrow(/not logged in.*cursor-agent login/);
  });

  test("a build that ignores the session's servers still reports", async () => {
    const { add, next } = await teamWith('cursor', { quirks: 'no-servers' });
    await add({ task: 'Go' });
    expect(await next()).toMatchObject({ from: 'alice', text: 'Went on' });
  });
});

describe('a custom agent', () => {
  test('gets the model and effort that it offers, and has its tokens counted', async () => {
    const { lead, add, next, sent } = await teamWith('goose');
    await expect(add({ model: 'huge' })).rejects.toThrow(/does not know its model.*small, large/);
    await expect(add({ effort: 'max' })).rejects.toThrow(/no effort "max".*high, low/);
    await add({ model: 'large', effort: 'low', task: 'Go' });
    await next();
    expect(sent('session/set_config_option')).toMatchObject([
      { configId: 'llm', value: 'large' },
      { configId: 'depth', value: 'low' },
    ]);
    expect((await lead.call('worker_list')).workers[0].usage.tokens).toBe(70);
  });

  test('that offers no models is refused one', async () => {
    const { add } = await teamWith('goose', { quirks: 'bare' });
    await expect(add({ model: 'large' })).rejects.toThrow(/no choice of model.*adapters\.goose\.args/);
  });

  test.each(['bare', ''])('starts afresh where its session cannot be loaded (quirks: %j)', async (quirks) => {
    const { world, add, run, next } = await teamWith('goose', { quirks });
    await add({ task: 'Go' });
    await next();
    for (const name of readdirSync(world.home)) if (name.startsWith('session-')) rmSync(join(world.home, name));
    await world.teamd('restart');
    await run([{ say: 'Afresh' }]);
    await world.untilEvent('worker.reset');
    await world.untilEvent('step.text', { text: 'Afresh' });
  });

  test('has one prompt in flight, and preempt withdraws its request and loses no mail', async () => {
    const { world, lead, add, run, next, sent, prompts } = await teamWith('goose');
    await add();
    await run([shell('make'), { wait: true }]);
    const request = await next();
    const { message } = await lead.call('send_message', { text: '@alice Meanwhile' });
    await world.untilEvent('mail.handed', { id: message.id });
    expect(prompts()).toHaveLength(1);

    await run([{ say: 'Dropped' }], { preempt: true });
    await world.untilEvent('step.text', { text: 'Dropped' });
    expect(prompts()[1]).toMatch(/Meanwhile.*Dropped/s);
    expect(sent('permission')).toMatchObject([{ outcome: 'cancelled' }]);
    await expect(lead.call('approval_answer', { id: request.id, decision: 'allow' })).rejects.toThrow('withdrawn');
  });

  test("asks about each edit that is not of the worker's own files, with the diff", async () => {
    const { world, lead, add, run, next } = await teamWith('goose');
    mkdirSync(join(world.root, 'elsewhere'));
    symlinkSync('../elsewhere', join(world.project, 'link'));
    symlinkSync('../nowhere', join(world.project, 'dangling'));
    const others = [
      `${world.project}-2/a`,
      'link/a',
      'link/../a',
      'dangling',
      '.git/hooks/pre-commit',
      '.teamd/config.yaml',
    ];
    await add();
    await run([...['new/folder/a', join(world.project, '..a'), ...others].map(edit), { say: 'Done' }]);
    for (const path of others) {
      const { id, text } = await next();
      expect(text).toContain(`+++ ${path}\n`);
      expect(text).toContain('\n-old\n+new');
      await lead.call('approval_answer', { id, decision: 'allow' });
    }
    expect(await next()).toMatchObject({ text: 'Done' });
  });

  test('a command that is named like a team tool needs approval, except with full access', async () => {
    const { add, run, next } = await teamWith('goose', { config: { allow_full_access: true } });
    const steps = [{ call: { kind: 'execute', title: 'teamd_send_message' } }, { say: 'Done' }];
    await add({ access: 'full' });
    await run(steps);
    expect(await next()).toMatchObject({ text: 'Done' });
    await add({ access: 'edit', on_existing: 'reuse' });
    await run(steps);
    expect(await next()).toMatchObject({ kind: 'approval' });
  });

  test('each way for a prompt to fail gives its notice', async () => {
    const { lead, add, run } = await teamWith('goose');
    await add();
    for (const [step, notice] of [
      [{ error: [-32000, 'Expired'] }, 'is not logged in'],
      [{ error: [-32603, 'Usage limit reached. It will reset in 2 hours 5 minutes.'] }, 'usage limit that resets at'],
      [{ error: [409, 'Conflict'] }, 'API error'],
      [{ stop: 'refusal' }, 'stopped early: refusal'],
      [{ say: 'Half an ans', stop: 'max_tokens' }, 'Half an ans\n[The agent stopped early'],
    ]) {
      await run([step]);
      expect((await readMail(lead))[0].text).toContain(notice);
    }
  });

  test('gets its instructions again once its context has been summed up', async () => {
    const { add, run, next, prompts } = await teamWith('goose');
    await add({ system_prompt: 'Role of alice' });
    for (const used of [900, 100, 200]) {
      await run([{ update: { sessionUpdate: 'usage_update', used, size: 1000 } }, { say: 'Done' }]);
      await next();
    }
    expect(prompts().map((text) => text.includes('Role of alice'))).toEqual([true, false, true]);
  });

  test('a handshake that hangs fails with what the agent printed', async () => {
    const world = testWorld();
    const clock = new ManualClock(nextLoopTurn);
    const spawn = (launched, env) => {
      const child = spawnAgent({ ...launched, env, cwd: world.project }, systemClock);
      world.track(child.pid);
      child.onOutput(() => clock.advance(40_000));
      return child;
    };
    const spec = { access: 'edit', program, env: { ...world.env, FAKE_ACP: 'hang' }, spawn, clock };
    await expect(adapterNamed('goose', ['goose']).start(spec, () => {})).rejects.toThrow(
      'No answer to initialize within 40 s. Skipped on stdout: Accept the terms? [y/N]',
    );
  });
});
