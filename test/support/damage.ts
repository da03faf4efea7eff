import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect } from 'vitest';
import type { CoreWorld } from './core/world.ts';

export const PAGE = 4_096;

export const zero =
  (...pages: number[]) =>
  (bytes: Buffer) =>
    pages.reduce((all, page) => all.fill(0, (page - 1) * PAGE, page * PAGE), bytes);

/** The numbers of the pages of a table or an index, in the order of its rows. */
export function pagesOf({ paths }: CoreWorld, name: string, type: 'leaf' | 'overflow'): number[] {
  const sqlite = new Sqlite(paths.store);
  const pages = sqlite.prepare('SELECT pageno FROM dbstat WHERE name = ? AND pagetype = ? ORDER BY path').pluck();
  const found = pages.all(name, type).map(Number);
  sqlite.close();
  expect(found).not.toEqual([]);
  return found;
}

/** For a store that no daemon has open. Returns its bytes. */
export function damageStore({ paths }: CoreWorld, damage: (bytes: Buffer) => Buffer): Buffer {
  const bytes = damage(readFileSync(paths.store));
  writeFileSync(paths.store, bytes);
  return bytes;
}

/** For the team of `releasedWorld`, whatever it has lost: every view opens, new work runs, and the old work is there. */
export async function expectTeamGoesOn(world: CoreWorld, worktree: string): Promise<void> {
  const lead = await world.mcpLead();
  await lead.call('team_create', { name: 'crew', take_over: true });
  for (const gate of ['bob', 'eve', 'rita', 'wendy', 'gate']) await world.openGate(gate);
  await lead.call('worker_add', { name: 'nina' });
  const { tasks } = await lead.call('task_create', {
    tasks: [{ title: 'New', assignee: 'nina', body: 'do: [{"complete":"Done"}]' }],
  });
  await world.untilEvent('task.changed', { id: tasks[0].id, status: 'completed' });
  for (const view of [
    'status',
    'overview',
    'chat',
    'board',
    'timeline',
    'usage',
    'member_list',
    'member_history',
  ] as const) {
    await world.ask(view);
  }
  for (const tool of ['worker_list', 'task_list', 'inbox_read'] as const) await lead.call(tool);

  const isOnBranch = world.git(world.project, 'log', '--all', '--format=%h', '--', 'draft.txt') !== '';
  expect(isOnBranch || existsSync(join(worktree, 'draft.txt'))).toBe(true);
  expect(world.errors).toEqual([]);
}
