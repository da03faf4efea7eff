import type { LoggedEvent } from '@teamd/shared/events';
import type { OutputOf } from '@teamd/shared/operations/table';
import type { ChatMessage, MemberView, TeamView } from '@teamd/shared/operations/views';
import type { Client } from '../core/client.ts';

export type ListedTask = OutputOf<'task_list'>['tasks'][number];
export const isClosed = ({ status }: ListedTask) => status === 'completed' || status === 'cancelled';

const PAGE = 200;

/** A step of a transcript, or the lead or the person reading mail, changes nothing for a worker or a task. */
const touchesWork = ({ type, member }: LoggedEvent) =>
  !type.startsWith('step.') && !(type.startsWith('mail.') && (member === 'lead' || member === 'user'));

/** The team as the person's own commands show it. The simulation knows the core in no other way. */
export class View {
  readonly messages = new Map<string, ChatMessage>();
  readonly tasks = new Map<string, ListedTask>();
  team: TeamView | undefined;
  #position = 0;
  #lastMessage: string | undefined;

  constructor(readonly person: Client) {}

  member(name: string): MemberView | undefined {
    return this.team?.members.find((member) => member.name === name);
  }

  get openTasks(): ListedTask[] {
    return [...this.tasks.values()].filter((task) => !isClosed(task));
  }

  /** Resolves with what has happened since the last time. */
  async refresh(): Promise<{ events: LoggedEvent[]; messages: ChatMessage[] }> {
    const events = await this.#newEvents();
    if (!events.some(touchesWork)) return { events, messages: [] };
    const messages = events.some(({ type }) => type === 'message.stored') ? await this.#newMessages() : [];
    [this.team] = (await this.person.call('overview')).teams;
    if (events.some(({ type }) => /^(task\.|worker\.(added|paused|resumed|dead|removed))/.test(type))) {
      for (const task of (await this.person.call('task_list')).tasks) this.tasks.set(task.id, task);
    }
    return { events, messages };
  }

  async #newEvents(): Promise<LoggedEvent[]> {
    const { events, position } = await this.person.call('events', { after: this.#position, limit: PAGE });
    this.#position = position;
    return events.length < PAGE ? events : [...events, ...(await this.#newEvents())];
  }

  async #newMessages(): Promise<ChatMessage[]> {
    const page = await this.person.call('chat', { after: this.#lastMessage ?? 'm0', limit: PAGE });
    const messages: ChatMessage[] = [];
    for (const cut of page.messages) {
      const [whole] = cut.truncated ? (await this.person.call('chat', { ids: [cut.id], whole: true })).messages : [];
      messages.push(whole ?? cut);
      this.messages.set(cut.id, whole ?? cut);
      this.#lastMessage = cut.id;
    }
    return page.more ? [...messages, ...(await this.#newMessages())] : messages;
  }
}
