// Gemini CLI waits for its hooks, and holds the person's typing meanwhile. So this one never waits for mail.

import { connectUnlessStopped } from '@teamd/shared/client/connect';
import type { Connection } from '@teamd/shared/client/connection';
import { GEMINI_APPROVAL_TOOL, GEMINI_CLI, type GeminiHookInput, geminiSignal } from '@teamd/shared/clients/gemini-cli';
import { leadIdentity } from '@teamd/shared/clients/identity';
import { hookContext, WAKE_NOTICE, withPreface } from '@teamd/shared/clients/wording';
import { isMarkedAsLead } from '@teamd/shared/lead-markers';
import { platform } from '@teamd/shared/platform/index';
import { readProcess } from '@teamd/shared/process-identity';
import { printable } from '@teamd/shared/text';
import { briefing, clientFor, finish, type Run } from '../hook.ts';

const ESCAPING = 'Angle brackets arrive escaped here. inbox_read with message_id gives the exact text.';

/** Gemini CLI's prompt folds a call's arguments away, and nothing can close it. The daemon checks the quoted request. */
async function beforeApprovalPrompt(
  connection: Connection,
  { tool_input: call = {} }: GeminiHookInput,
): Promise<object> {
  const id = String(call.id);
  const { ending } = await connection.request('request_ending', { id });
  if (ending) return { decision: 'deny', reason: `${id} is settled already (${ending}). Nothing more is needed.` };
  return call.request ? { systemMessage: `The worker's request:\n${printable(String(call.request))}` } : {};
}

export async function geminiHook(run: Run, input: GeminiHookInput): Promise<void> {
  // The installed command replaces its shell, which PowerShell cannot do.
  const pid = platform.hasExec ? process.ppid : (readProcess(process.ppid)?.parent ?? 0);
  const lead = leadIdentity(GEMINI_CLI, pid, input.session_id);
  if (!lead) return;
  const cwd = input.cwd ?? process.cwd();
  const signal = geminiSignal(input, performance.timeOrigin);
  if (signal.moment === 'opened') {
    const text = await briefing(run, lead, cwd, signal);
    return finish(0, process.stdout, text ? hookContext(input.hook_event_name, text) : '');
  }

  const connection = isMarkedAsLead(run.markers, lead) && (await connectUnlessStopped(clientFor(run, lead, cwd)));
  if (!connection) return;
  if (input.hook_event_name === 'BeforeTool' && input.tool_name === GEMINI_APPROVAL_TOOL)
    return finish(0, process.stdout, JSON.stringify(await beforeApprovalPrompt(connection, input)));
  const { text, handover, headline, isDue } = await connection.request('signal', signal);
  // The reason becomes the next prompt, whose hook brings the mail.
  if (isDue) return finish(0, process.stdout, JSON.stringify({ decision: 'deny', reason: WAKE_NOTICE }));
  if (!text || !handover) return connection.close();
  const shown = signal.moment === 'prompted' ? headline : undefined;
  process.stdout.write(hookContext(input.hook_event_name, `${withPreface(text)}\n${ESCAPING}`, shown), (error) => {
    connection.notify('confirm', { handover, delivered: !error });
    connection.close();
  });
}
