export type EventType =
  | 'daemon.started'
  | 'daemon.stopped'
  | 'team.created'
  | 'team.led'
  | 'team.stopped'
  | 'team.resumed'
  | 'team.archived'
  | 'team.deleted'
  | 'person.notified'
  | 'lead.moved'
  | 'lead.gone'
  | 'lead.failed'
  | 'worker.added'
  | 'worker.ready'
  | 'worker.started'
  | 'worker.commands_ended'
  | 'worker.slept'
  | 'worker.crashed'
  | 'worker.reset'
  | 'worker.turned'
  | 'worker.paused'
  | 'worker.resumed'
  | 'worker.host_changed'
  | 'worker.leaving'
  | 'worker.failed'
  | 'worker.dead'
  | 'worker.removed'
  | 'member.joined'
  | 'member.left'
  | 'message.stored'
  | 'message.pinned'
  | 'message.unpinned'
  | 'mail.handed'
  | 'mail.seen'
  | 'mail.requeued'
  | 'mail.answered'
  | 'approval.asked'
  | 'approval.closed'
  | 'allowance.withdrawn'
  | 'plan.answered'
  | 'worker.fell_back'
  | 'worker.backed_off'
  | 'subscription.warned'
  | 'usage.counted'
  | 'budget.changed'
  | 'task.changed'
  | 'files.awaited'
  | 'gate.ran'
  | 'gates.held'
  | 'gates.released'
  | 'gates.accepted'
  | 'branch.moved'
  | 'work.merged'
  | 'merge.started'
  | 'merge.ended'
  | 'pull_request.changed'
  | 'turn.started'
  | 'turn.ended'
  | 'step.text'
  | 'step.tool_call'
  | 'step.tool_result';

export type EventData = Record<string, string | number | boolean | string[] | undefined>;

export interface LoggedEvent {
  seq: number;
  at: string;
  type: string;
  team?: string;
  member?: string;
  data: EventData;
}

/** An event's data on one line. */
export function describeEventData(data: EventData): string {
  return Object.entries(data)
    .map(([key, value]) => `${key}=${/^[\w.,:@/-]+$/.test(String(value)) ? value : JSON.stringify(value)}`)
    .join(' ');
}
