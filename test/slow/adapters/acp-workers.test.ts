// Cursor's profile and a custom agent, on a fake. Gemini CLI and OpenCode are tested on the real programs.

import { describe, expect, test } from 'vitest';
import { edit, shell, teamWith } from '../../support/acp.ts';

describe.each(['cursor', 'goose'])('%s', (adapter) => {
  test('reports by its last words or by a team tool, and resumes without a replay', async () => {
    const { world, add, run, next, sent, prompts } = await teamWith(adapter);
    await add({ system_prompt: 'Role of alice' });
    await run([{ say: 'Let me see' }, edit('a.txt'), { say: 'It is done' }]);
    expect(await next()).toMatchObject({ from: 'alice', text: 'It is done' });
    await run([{ team: 'send_message', input: { text: 'By tool' } }, { say: 'I have sent it.' }]);
    expect(await next()).toMatchObject({ text: 'By tool' });
    await world.untilEvent('turn.ended', {}, 2);

    await world.teamd('restart');
    await run([{ say: 'Back again' }]);
    expect(await next()).toMatchObject({ text: 'Back again' });
    expect(sent('session/load')).toMatchObject([{ sessionId: sent('session/prompt')[0].sessionId }]);
    expect(prompts().map((text) => text.includes('Role of alice'))).toEqual([true, false, true]);
    const texts = (await world.events('step.text')).map(({ data }) => data.text);
    expect(texts).toEqual(['Let me see', 'It is done', 'I have sent it.', 'Back again']);
  });

  test('is refused read-only access and plan approval', async () => {
    const { add } = await teamWith(adapter);
    await expect(add({ access: 'read-only' })).rejects.toThrow('cannot be held to read-only');
    await expect(add({ plan_approval: true })).rejects.toThrow('cannot be held to read-only');
  });

  test('is told why it was denied, reports in the same turn, and is never allowed always', async () => {
    const { world, lead, add, run, next, sent, prompts } = await teamWith(adapter);
    await add();
    await run([shell('npm test'), shell(['rm', '-r', 'my build'])]);
    await lead.call('approval_answer', { id: (await next()).id, decision: 'allow_always' });
    const { id, text } = await next();
    expect(text).toMatch(/\nrm -r 'my build'$/);
    await lead.call('approval_answer', { id, decision: 'deny', reason: 'Keep it' });
    expect(await next()).toMatchObject({ from: 'alice', text: 'Went on' });
    expect(prompts()[1]).toContain('Keep it');
    expect(sent('permission').map(({ outcome }) => outcome)).toEqual(['allow-once', 'reject-once']);
    expect(await world.events('turn.ended')).toHaveLength(1);
  });
});
