// What Claude Code's published types describe and a scripted model cannot bring about.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { claudeCode } from '../../../packages/daemon/src/adapters/claude/adapter.ts';
import type { AgentProcess, SessionEvent, SessionSpec } from '../../../packages/daemon/src/adapters/contract.ts';
import { systemClock } from '../../../packages/daemon/src/support/clock.ts';
import { never } from '../../support/core/wire.ts';

/** `refuse` gives the words with which the CLI ends on a command line, or the result with which it does. */
async function startClaude(refuse: (args: string[]) => string | object | undefined = () => undefined) {
  const folder = mkdtempSync(join(tmpdir(), 'teamd-signs-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [events, commandLines]: [SessionEvent[], string[][]] = [[], []];
  let say: (message: object) => void;
  const spawn = ({ args }) => {
    const refusal = refuse(args);
    commandLines.push(args);
    return {
      exited: typeof refusal === 'string' ? Promise.resolve('status 1') : never,
      stderrTail: () => String(refusal),
      onMessage(listener) {
        say = listener;
      },
      write({ request_id, request }: { request_id: string; request: { subtype: string } }) {
        const answer =
          request.subtype === 'interrupt'
            ? { type: 'result', terminal_reason: 'aborted_streaming' }
            : { type: 'control_response', response: { request_id } };
        if (typeof refusal !== 'string') queueMicrotask(() => say(refusal ?? answer));
      },
    } as AgentProcess;
  };
  const program = { command: 'claude', args: [] };
  const folders = { cwd: folder, runFolder: folder, env: { HOME: folder, USERPROFILE: folder } };
  const spec = { ...folders, program, relay: program, access: 'edit', instructions: '', conversation: 'earlier' };
  await claudeCode.start({ ...spec, clock: systemClock, spawn } as unknown as SessionSpec, (event) =>
    events.push(event),
  );
  say({ type: 'system', subtype: 'init' });
  return { events, commandLines, say };
}

test.each(['account_on_hold', 'verification_required'])("%s is a login's failure", async (error) => {
  const { events, say } = await startClaude();
  say({ type: 'assistant', message: { content: [] }, error, is_api_error_message: true });
  say({ type: 'result', is_error: true, result: 'No', terminal_reason: 'api_error', api_error_status: 400 });
  expect(events.at(-1)).toMatchObject({ result: { cause: 'login' } });
});

test.each([
  ['org_signin_ended', { cause: 'login' }],
  ['org_config_required_unavailable', { cause: 'other', isWorthRestart: true }],
  ['resume_target_not_found', { cause: 'conversation_gone', isWorthRestart: true }],
])('a start that fails with %s gives its cause', async (startup_failure_reason, failure) => {
  await expect(startClaude(() => ({ type: 'result', startup_failure_reason }))).rejects.toMatchObject({ failure });
});

test("the CLI's own watchers are no background commands", async () => {
  const { events, say } = await startClaude();
  say({ type: 'system', subtype: 'background_tasks_changed', tasks: [{ ambient: true }, { task_id: 'build' }] });
  expect(events.at(-1)).toEqual({ type: 'background', commands: 1 });
});

test('a turn that would wait in silence for a usage limit to reset is ended', async () => {
  const { events, say } = await startClaude();
  say({ type: 'system', subtype: 'api_retry', error: 'rate_limit', usage_limit: { resets_at: 4e9 } });
  await undefined;
  expect(events.at(-1)).toMatchObject({ result: { cause: 'usage_limit', resetsAt: 4e12 } });
});

test('a version that does not know --allow-account-switch resumes without it', async () => {
  const flag = '--allow-account-switch';
  const { commandLines } = await startClaude((args) =>
    args.includes(flag) ? `error: unknown option '${flag}'` : undefined,
  );
  expect(commandLines.map((args) => args.includes(flag))).toEqual([true, false]);
});
