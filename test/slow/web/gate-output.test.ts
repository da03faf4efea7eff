// What a command prints: while it runs, and when it is too long.
import { stripVTControlCharacters } from 'node:util';
import { bothEnds } from '@teamd/shared/output';
import { expect, test } from 'vitest';
import { outputExcerpt } from '../../../packages/cli/src/top/view/excerpt.ts';
import { liveRedactor, redactor } from '../../../packages/daemon/src/config/environments.ts';
import { Printed } from '../../../packages/daemon/src/hosts/local/printed.ts';
import { repositoryOf } from '../../support/core/repository.ts';

const NOISE = 'i=0; while [ $i -lt 900 ]; do echo "    at frame $i of a long and useless trace"; i=$((i+1)); done';
const BOTH_ENDS = /FIRST ERROR.*\n\[… [\d,]+ characters left out …\]\n.*LAST ERROR/s;
const LONG = `FIRST ERROR\n${'noise noise noise\n'.repeat(5_000)}LAST ERROR`;

test.each([
  ['a gate', { gates: { task_completed: `echo FIRST ERROR; ${NOISE}; echo LAST ERROR; exit 1` } }],
  [
    'a hook',
    {
      before: `printf '#!/bin/sh\\necho FIRST ERROR; %s; echo LAST ERROR; exit 1' '${NOISE}' > .git/hooks/pre-commit; chmod +x .git/hooks/pre-commit`,
    },
  ],
  ['set-up', { gates: { worktree_setup: `[ -e a ] || exit 0; echo FIRST ERROR; ${NOISE}; echo LAST ERROR; exit 1` } }],
])('the worker, the page and the report get both ends of what %s printed', async (_, options) => {
  const { world, begin, handIn } = await repositoryOf(['ann'], options);
  await begin('ann', 'touch a');
  await expect(handIn('ann')).rejects.toThrow(BOTH_ENDS);
  expect((await world.ask('land')).sent_back).toMatchObject([{ id: 't1', output: expect.stringMatching(BOTH_ENDS) }]);
  expect((await world.ask('report')).teams[0].failed[0].why).toMatch(BOTH_ENDS);
});

test("a transcript has both ends of a tool's result, and so has `top`", async () => {
  const { world, begin } = await repositoryOf(['ann']);
  await begin('ann');
  world.worker('ann').emit({ type: 'tool_result', id: 'x', text: LONG, isError: true });
  await world.settle();
  const member = (await world.ask('overview')).teams[0].members.find(({ name }) => name === 'ann').id;
  const { text } = (await world.ask('transcript', { member_id: member })).steps.at(-1);
  expect(text).toMatch(BOTH_ENDS);
  expect(outputExcerpt(text, 6, { width: 80, isDetailed: false }, String).join('\n')).toMatch(
    /^FIRST ERROR.*more lines.*LAST ERROR$/s,
  );
});

test('the mark counts all that is left out, through several cuts', () => {
  const printed = new Printed();
  for (const chunk of LONG.match(/.{1,777}/gs)) printed.add('stdout', chunk);
  const shown = bothEnds(bothEnds(printed.all(), 5_000), 1_000);
  const [start, count, end] = shown.split(/\n\[… ([\d,]+) characters left out …\]\n/);
  expect(shown.length).toBeLessThanOrEqual(1_000);
  expect(start.length + Number(count.replaceAll(',', '')) + end.length).toBe(LONG.length);
});

test('no part of a secret shows, wherever a chunk ends and whatever the other stream prints', () => {
  const key = `-----BEGIN PRIVATE KEY-----\n${'QZ'.repeat(32)}\nQZQZQZ==\n-----END PRIVATE KEY-----`;
  const env = { API_TOKEN: 'QZ-one QZ-two\nQZ-three' };
  const redact = liveRedactor(env);
  for (const secret of [env.API_TOKEN, `ghp_${'QZ'.repeat(18)}`, 'DB_PASSWORD=QZ1QZ2QZ3', key]) {
    const printed = new Printed();
    for (const character of `begin ${secret} done\n`) {
      printed.add('stdout', character);
      expect(redact(printed.soFar())).not.toMatch(/Q|Z/);
      if (!secret.includes('\n')) printed.add('stderr', 'e\n');
    }
    expect(redact(printed.soFar())).toMatch(/begin .*\[hidden\].* done\n/s);
  }
  expect(redact('test_cart.py ....')).toBe('test_cart.py ....');
});

test('a cut that is made before secrets are hidden leaves no part of one', () => {
  const key = `-----BEGIN PRIVATE KEY-----\n${`${'QZ'.repeat(32)}\n`.repeat(8)}QZQZQZ==\n-----END PRIVATE KEY-----\n`;
  const env = { API_TOKEN: 'QZ'.repeat(40) };
  for (const secret of [key, `"${env.API_TOKEN}",`, `ghp_${'QZ'.repeat(18)} `, 'db://ann:QZ1QZ2QZ3@host '])
    for (let length = 2_400; length < 3_600; length += 6)
      expect(redactor(env)(bothEnds(secret.repeat(200), length))).not.toMatch(/Q|Z/);
});

test('colour codes, which the page takes out, shield no secret', () => {
  const env = { API_TOKEN: 'QZ1QZ2QZ3' };
  const red = (text) => `\x1b[31m${text}\x1b[0m`;
  const printed = `${red('FAIL')}\n${red(`ghp_${'QZ'.repeat(18)}`)}\n${red('DB_PASSWORD')}=QZ4QZ5QZ6\nQZ1${red('QZ2')}QZ3\n`;
  for (const redact of [redactor(env), liveRedactor(env)]) {
    expect(stripVTControlCharacters(redact(printed))).toBe('FAIL\n[hidden]\nDB_PASSWORD=[hidden]\n[hidden]\n');
    expect(redact(printed)).toContain(red('FAIL'));
  }
});
