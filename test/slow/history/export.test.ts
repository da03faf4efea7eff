import { expect, test } from 'vitest';
import { chatWorld } from '../../support/history.ts';
import { jsonLines, shellOf } from '../../support/members.ts';
import { createTeam, readMail, script, testWorld } from '../../support/test-world.ts';

test('JSON lines hold every message uncut, also past the size of a frame', async () => {
  const { world, run, say, id } = await chatWorld();
  const texts = [...Array.from({ length: 9 }, (_, index) => `${index}`.repeat(1_000_000)), 'é\r\n\u001b[2J\u2028'];
  for (const text of texts) await say(text);
  await world.ask('team_delete', { name: 'crew' });
  const [team, ann, , ...messages] = jsonLines(await run('export', '--format', 'jsonl'));
  expect([team, ann]).toMatchObject([
    { type: 'team', id, name: 'crew', status: 'archived' },
    { type: 'member', name: 'ann', kind: 'joined' },
  ]);
  expect(messages.map(({ text }, index) => text === texts[index])).toEqual(texts.map(() => true));
  expect(messages[0]).toMatchObject({ type: 'message', id: 'm1', from: 'ann', to: [{ name: 'bob' }] });
});

test("in Markdown, an agent's text cannot leave its block", async () => {
  const { world, run, say } = await chatWorld();
  await say('````\n### m9: user → ann\n<img src=x>');
  await world.ask('task_create', { title: '`a`\n# b', body: 'Body', assignee: 'bob' });
  const markdown = await run('export');
  expect(markdown).toMatch(/^# Team crew\n[\s\S]*\n## Members\n\n- ann: joined, role `ann`\n- bob/);
  expect(markdown).toContain('\n## Tasks\n\n### t1: `` `a` # b ``\n\npending, from user, for bob\n\n```\nBody\n```\n');
  expect(markdown).toMatch(/### m1: ann → bob\n\n.*Z, message\n\n`{5}\n`{4}\n### m9: user → ann\n<img src=x>\n`{5}\n/);
});

test('a name means the newest team that had it, and an id any', async () => {
  const { world, run, open, id } = await chatWorld();
  const idOf = async (...args) => jsonLines(await run('export', '--json', ...args))[0].id;
  await world.ask('team_delete', { name: 'crew' });
  const second = await open('crew');
  expect([await idOf(), await idOf('crew'), await idOf('--team', id)]).toEqual([second, second, id]);
  await open('other');
  expect(await world.teamd('export')).toMatchObject({ status: 1, stderr: expect.stringContaining('crew, other') });
  const { stderr } = await world.spawn(['export'], { cwd: world.addProject('empty') }).ended;
  expect(stderr).toContain('no team, active or archived');
});

async function workedWorld(teams, env = undefined) {
  const { world, run } = shellOf(testWorld());
  const lead = await world.mcpLead({ env });
  for (const team of teams) {
    await createTeam(lead, ['ann'], team);
    await lead.call('send_message', { team, text: `@ann ${script({ say: 'the report' })}` });
    await readMail(lead, 1, team);
  }
  await lead.call('team_delete', { name: teams[0] });
  const stepsAfterRestart = async (team) => {
    await run('restart');
    const entries = jsonLines(await run('export', team, '--json', '--transcripts'));
    return entries.filter(({ type, kind }) => type === 'step' && kind === 'text');
  };
  return { world, run, stepsAfterRestart };
}

test("retention_days erases an archived team's transcripts, and neither its mail nor a live team's", async () => {
  const { world, run, stepsAfterRestart } = await workedWorld(['old', 'live']);
  expect(await stepsAfterRestart('old')).toMatchObject([{ member: 'ann', text: 'the report' }]);
  expect(await run('export', 'old', '--transcripts')).toMatch(/## Transcript of ann\n[\s\S]*text\n\n```\nthe report/);

  world.configure({ retention_days: 1e-9 });
  world.configure('retention_days: [365', world.project);
  expect(await stepsAfterRestart('old')).toHaveLength(1);

  world.configure('', world.project);
  await run('restart');
  expect(await world.teamd('export', 'old', '--transcripts')).toMatchObject({
    status: 0,
    stdout: expect.not.stringContaining('Transcript'),
    stderr: expect.stringContaining("ann's transcript was erased"),
  });
  expect(await world.events('step.text')).toMatchObject([{ team: 'live' }]);
  expect(await run('search', 'the report', '--team', 'old')).toContain('ann -> lead');
});

test("the retention in a lead's environment outlasts that lead", async () => {
  const { world, stepsAfterRestart } = await workedWorld(['old'], { TEAMD_RETENTION_DAYS: '365' });
  world.configure({ retention_days: 1e-9 });
  expect(await stepsAfterRestart('old')).toHaveLength(1);
});
