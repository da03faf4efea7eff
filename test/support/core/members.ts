import type { CoreWorld } from './world.ts';

/** A member who has joined from a terminal, with the operations behind its commands. */
export async function joinAs(world: CoreWorld, name: string, role?: string) {
  await world.ask('member_join', { name, role });
  return {
    send: (to: string, text: string) => world.ask('member_send', { from: name, to, text }),
    /** The texts of its unread mail. */
    receive: async () => (await world.ask('member_receive', { name })).messages.map(({ content }) => content),
    create: (assignee: string, title: string, body?: string) =>
      world.ask('member_task_create', { from: name, assignee, title, body }),
    update: (id: string, action: 'claim' | 'complete' | 'requeue' | 'approve' | 'reject', more = {}) =>
      world.ask('member_task_update', { from: name, id, action, ...more }),
    leave: () => world.ask('member_leave', { name }),
  };
}
