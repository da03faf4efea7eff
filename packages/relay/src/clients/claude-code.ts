import type { Connection } from '@teamd/shared/client/connection';
import {
  type ClaudeHookInput,
  claudeOfRelay,
  claudeProjectFolder,
  claudeSignal,
  claudeSubagentAnswer,
  isClaudeHeadless,
  isSubagent,
} from '@teamd/shared/clients/claude-code';
import { hookContext } from '@teamd/shared/clients/wording';
import type { Reply } from '../reply.ts';
import { claudeDialogs } from './claude-dialogs.ts';
import type { RelayClient } from './client.ts';
import { NO_OUTPUT, passOn, tell } from './signal.ts';

/**
 * Claude Code's own prompt for `approval_answer` shows an id, and stays when the request is answered elsewhere. So it
 * is skipped where the daemon is sure to raise a dialog, and else forced, since in auto mode no person would be asked.
 */
function approvalPrompt({ permission_mode: mode }: ClaudeHookInput, isDialogSure: boolean): Reply {
  if (mode === 'bypassPermissions' || isClaudeHeadless()) return NO_OUTPUT;
  const hookSpecificOutput = { hookEventName: 'PreToolUse', permissionDecision: isDialogSure ? 'allow' : 'ask' };
  return { text: JSON.stringify({ hookSpecificOutput }) };
}

/** The line that Claude Code shows for a wake is fixed in its settings. A wake is also a prompt, whose hook may add one. */
async function announceWake(connection: Connection | undefined, input: ClaudeHookInput, cancelled: AbortSignal) {
  const signal = claudeSignal(input, Date.now());
  const push =
    connection && signal.receipts?.length ? await tell(connection, 'headline', signal, cancelled) : undefined;
  return { text: JSON.stringify({ systemMessage: push?.headline }) };
}

export function claudeClient(hasDialogs: boolean): RelayClient | undefined {
  const lead = claudeOfRelay();
  if (!lead) return undefined;
  const entrypoint = process.env.CLAUDE_CODE_ENTRYPOINT;
  return {
    lead,
    dialogs: claudeDialogs(entrypoint),
    isHeadless: isClaudeHeadless(),
    isInEditor: entrypoint !== undefined && entrypoint !== 'cli' && !isClaudeHeadless(),
    cwd: claudeProjectFolder(),
    async answerHook(link, input: ClaudeHookInput, cancelled) {
      const connection = link.current;
      // A conversation can become a lead without a call, by being resumed in this process.
      if (!connection) void link.keep();
      if (isSubagent(input)) return { text: claudeSubagentAnswer(input) ?? NO_OUTPUT.text };
      if (input.hook_event_name === 'UserPromptSubmit') return announceWake(connection, input, cancelled);
      const push = connection && (await tell(connection, 'signal', claudeSignal(input, Date.now()), cancelled));
      if (input.tool_name?.endsWith('__approval_answer'))
        return approvalPrompt(input, hasDialogs && entrypoint === 'cli');
      if (!connection) return NO_OUTPUT;
      return passOn(connection, push, (mail) => hookContext(input.hook_event_name, mail));
    },
  };
}
