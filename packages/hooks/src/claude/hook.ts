// Exits 2 with new mail on stderr, which wakes Claude Code, and else 0.
import {
  type ClaudeHookInput,
  claudeOfHook,
  claudeProjectFolder,
  claudeSignal,
  isSubagent,
} from '@teamd/shared/clients/claude-code';
import { hookContext } from '@teamd/shared/clients/wording';
import { isMarkedAsLead } from '@teamd/shared/lead-markers';
import { briefing, clientFor, finish, type Run } from '../hook.ts';
import { waitForMail } from '../waiter.ts';

export async function claudeHook(run: Run, input: ClaudeHookInput): Promise<void> {
  const lead = claudeOfHook(input);
  if (!lead || isSubagent(input)) return;
  const cwd = claudeProjectFolder() ?? input.cwd ?? process.cwd();
  const signal = claudeSignal(input, performance.timeOrigin);

  if (run.words.includes('brief')) {
    const text = await briefing(run, lead, cwd, signal);
    finish(0, process.stdout, text ? hookContext(input.hook_event_name, text) : '');
  } else if (isMarkedAsLead(run.markers, lead)) {
    // Node opens the stream at its first use, which would otherwise hold up the mail.
    const { stderr } = process;
    const { text: mail } = await waitForMail(clientFor(run, lead, cwd), lead, signal);
    finish(mail ? 2 : 0, stderr, mail ?? '');
  }
}
