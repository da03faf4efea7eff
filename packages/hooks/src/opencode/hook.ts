// The waiter that teamd's OpenCode plugin starts. It prints new mail as JSON, or how the request that it is
// given has ended, or nothing.
import { type Client, connectUnlessStopped } from '@teamd/shared/client/connect';
import { leadIdentity } from '@teamd/shared/clients/identity';
import { OPENCODE } from '@teamd/shared/clients/opencode';
import { codeOf } from '@teamd/shared/errors';
import type { LeadSignal } from '@teamd/shared/wire/protocol';
import { clientFor, finish, type Run } from '../hook.ts';
import { waitForMail } from '../waiter.ts';

async function untilEnded(client: Client, id: string): Promise<string | undefined> {
  for (;;) {
    try {
      return (await (await connectUnlessStopped(client))?.request('request_ending', { id, wait: true }))?.ending;
    } catch (error) {
      if (codeOf(error) !== 'disconnected') throw error;
    }
  }
}

export async function openCodeHook(run: Run, input: object): Promise<void> {
  const signal = input as LeadSignal;
  const lead = leadIdentity(OPENCODE, process.ppid, signal.conversation);
  if (!lead) return;
  const client = clientFor(run, lead, process.cwd());
  if ('request' in input) return finish(0, process.stdout, (await untilEnded(client, String(input.request))) ?? '');
  const push = await waitForMail(client, lead, signal);
  finish(0, process.stdout, push.text ? JSON.stringify(push) : '');
}
