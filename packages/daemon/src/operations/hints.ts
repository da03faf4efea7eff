import { counted } from '@teamd/shared/text';
import { type PushedClient, pushedClient } from '../leads/client.ts';
import type { WakeScheduler } from '../leads/wake-scheduler.ts';
import { Mailboxes } from '../mail/handovers.ts';
import type { Call } from './call.ts';

type Context = Pick<Call, 'caller' | 'leads' | 'store'>;

const WAIT = 'inbox_read: wait_seconds 50, auto_ack true';
const UNWAKEABLE = 'Mail comes with your tool results, but nothing wakes you once your turn has ended.';

export function joinHints(...hints: (string | false | undefined)[]): string | undefined {
  return hints.filter(Boolean).join(' ') || undefined;
}

export function callersClient({ caller }: Context): PushedClient | undefined {
  return caller.role === 'lead' ? pushedClient(caller.identity.client) : undefined;
}

function callersLeadId({ caller, leads }: Context): number | null {
  return (caller.role === 'lead' && leads.find(caller.identity)?.id) || null;
}

export function callersScheduler(call: Context): WakeScheduler | undefined {
  return call.leads.scheduler(callersLeadId(call));
}

/** Whether mail starts a turn in the caller, as far as is known. */
export function isWoken(call: Context): boolean {
  return (callersClient(call)?.wake ?? 'none') !== 'none' && !callersScheduler(call)?.cannotWake;
}

/** How the caller gets the answer to what it has just sent. */
export function howToWait(call: Call): string {
  if (call.caller.role === 'user') return 'Read the reply with `teamd call inbox_read --wait_seconds 50 --auto_ack`.';
  if (!callersClient(call)) return `Nothing is pushed to your client. Wait with ${WAIT}.`;
  if (!isWoken(call)) return `${UNWAKEABLE} Wait with ${WAIT}.`;
  if (callersScheduler(call)?.hasHooks) return 'The reply comes by itself. End your turn or do other work.';
  return "teamd's hooks have not run here yet. If they are not installed (`teamd doctor`), nothing is pushed: wait with inbox_read.";
}

/** How a conversation that has joined a team gets its mail. */
export function howMembersWait(call: Call): string {
  return isWoken(call)
    ? 'Mail and tasks come by themselves and wake you. End your turn to wait, and never poll.'
    : 'Nothing wakes your client. Wait with inbox_read (wait_seconds 50, auto_ack true), again and again.';
}

/** For the result of another tool than inbox_read, where no hook brings the mail. */
export function waitingMail(call: Context, operation: string): string | undefined {
  const leadId = callersLeadId(call);
  if (leadId === null || operation === 'inbox_read') return undefined;
  // Hooks first report after the call that makes the conversation a lead or a member.
  const isFirst = operation === 'team_create' || operation === 'team_join';
  if (callersClient(call) && (isFirst || call.leads.scheduler(leadId)?.hasHooks)) return undefined;
  const mail = new Mailboxes(call.store, call.store.members.ofLead(leadId));
  return mail.hasDue() ? `You have ${counted(mail.unreadCount(), 'unread message')}: call inbox_read.` : undefined;
}
