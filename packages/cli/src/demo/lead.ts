// What the scripted lead does.
import type { LeadSession } from './lead-session.ts';
import { tell } from './narration.ts';
import { CONCLUSION, REQUEST, TASKS, WORKERS } from './story.ts';

const TEAM = { name: 'shop', budget: { usd: 2 } };

function call(session: LeadSession, tool: string, args: object, shown = ''): Promise<string> {
  tell('lead', `[${`${tool} ${shown}`.trim()}]`);
  return session.call(tool, args);
}

export async function formTeam(session: LeadSession): Promise<void> {
  tell('you', `"${REQUEST}"`);
  session.hear(REQUEST);
  await call(session, 'team_create', TEAM, TEAM.name);
  for (const [name, system_prompt] of Object.entries(WORKERS)) {
    await call(session, 'worker_add', { name, system_prompt, isolation: 'worktree' }, name);
  }
  await call(session, 'task_create', { tasks: TASKS }, `${TASKS.length} tasks`);
  tell('lead', '[ends its turn, and makes no model call while the team works]');
}

async function isBoardDone(session: LeadSession): Promise<boolean> {
  const { tasks }: { tasks: { status: string }[] } = JSON.parse(await session.call('task_list', {}));
  return tasks.every(({ status }) => status === 'completed');
}

/** Takes each wake until the board is done. */
export async function leadUntilDone(session: LeadSession, answersApprovals: boolean): Promise<void> {
  for (;;) {
    const mail = await session.idleUntilMail();
    const id = /id="(m\d+)"[^>]*>\n.*waits for approval_answer/.exec(mail)?.[1];
    if (id && answersApprovals) {
      tell('teamd', 'wakes the lead with the request');
      await call(session, 'approval_answer', { id, decision: 'allow' }, 'allow; a real lead asks you first');
    } else if (id) {
      tell('teamd', `leaves ${id} to you: answer it on the page, or in \`teamd top\``);
    } else {
      tell('teamd', 'wakes the lead, with all that has happened in one piece of mail:');
      for (const line of mail.trim().split('\n')) tell('', `  ${line}`);
      if (await isBoardDone(session)) return;
    }
  }
}

export async function merge(session: LeadSession): Promise<void> {
  const result: { merged: boolean; hint?: string } = JSON.parse(await call(session, 'work_merge', {}));
  if (!result.merged) throw new Error(`The demo's work was not merged. ${result.hint}`);
  session.say(CONCLUSION);
  tell('lead', `"${CONCLUSION}"`);
}

export async function stayIdle(session: LeadSession): Promise<never> {
  for (;;) await session.idleUntilMail();
}
