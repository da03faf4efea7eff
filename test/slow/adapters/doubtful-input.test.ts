import { expect, test } from 'vitest';
import { permissionsOf } from '../../../packages/daemon/src/adapters/acp/opencode/permissions.ts';
import { outcomeOf, parseAnswer } from '../../../packages/daemon/src/adapters/acp/outcome.ts';
import { Turns } from '../../../packages/daemon/src/adapters/codex/turns.ts';

test.each([null, {}, { stopReason: 7 }])('the ACP answer %j does not pass for a finished turn', (answer) => {
  expect(outcomeOf(parseAnswer(answer), '', {}).outcome).toBe('failed');
  expect(outcomeOf(parseAnswer(answer), 'Halfway', {}).text).toMatch(/^Halfway\n\[The agent stopped early/);
});

test.each([
  ['completed', 'completed'],
  ['aborted', 'failed'],
  ['', 'failed'],
])('a Codex turn with the status "%s" has %s', (status, outcome) => {
  const events = [];
  const inputs = new Proxy({}, { get: () => () => [] });
  new Turns(
    inputs,
    () => 'thread',
    (event) => events.push(event),
  ).end({ id: 'turn', status });
  expect(events.at(-1)).toMatchObject({ type: 'turn_ended', result: { outcome } });
});

test("in a workspace, the exceptions to a repository's denial lift none of the user's rules, nor the sandbox", () => {
  const config = (bash) => [{ tools: {}, permission: { bash } }];
  const spec = { access: 'edit', sandbox: { isShared: false }, teamTools: [] };
  const user = config({ 'git push*': 'deny', 'npm publish*': 'ask' });
  const project = config({ '*': 'deny', 'git *': 'allow', 'npm *': 'allow', 'leave*': 'allow' });
  expect(Object.entries(permissionsOf(spec, user, project).bash)).toEqual([
    ['*', 'deny'],
    ['git *', 'allow'],
    ['npm *', 'ask'],
    ['leave*', 'ask'],
    ['git push*', 'deny'],
  ]);
});
