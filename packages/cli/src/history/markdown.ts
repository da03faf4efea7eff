// A team's record as Markdown. What agents wrote goes in code, where it cannot pose as a heading or load an image.

import type { RecordedMessage, RecordedTask } from '@teamd/shared/operations/history';
import type { OutputOf } from '@teamd/shared/operations/table';
import type { Step } from '@teamd/shared/operations/views';
import { counted } from '@teamd/shared/text';
import { dollars } from '../figures.ts';

type Team = OutputOf<'export_team'>;

export type Entry =
  | ({ type: 'team' } & Omit<Team, 'members'>)
  | ({ type: 'member' } & Team['members'][number])
  | ({ type: 'task' } & RecordedTask)
  | ({ type: 'message' } & Omit<RecordedMessage, 'truncated'>)
  | ({ type: 'step'; member: string } & Step);

const SECTIONS = { team: '', member: 'Members', task: 'Tasks', message: 'Messages' };

/** More backticks than the text has in a row. */
const ticks = (text: string, least: number) =>
  '`'.repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));

function block(text: string | undefined): string | undefined {
  return text && `${ticks(text, 3)}\n${text.replaceAll('\r\n', '\n').replace(/\n$/, '')}\n${ticks(text, 3)}`;
}

function span(text: string): string {
  const pad = text.includes('`') ? ' ' : '';
  return `${ticks(text, 1)}${pad}${text.replace(/\s+/g, ' ')}${pad}${ticks(text, 1)}`;
}

type Part = string | false | undefined;
const list = (...parts: Part[]) => parts.filter(Boolean).join(', ');
const paragraphs = (...parts: Part[]) => `\n${parts.filter(Boolean).join('\n\n')}`;

function render(entry: Entry): string {
  switch (entry.type) {
    case 'team':
      return `# Team ${entry.name}\n\n${list(entry.id, entry.status, `created ${entry.created_at} in ${span(entry.project)}`)}`;
    case 'member': {
      const { name, kind, role, program, model, access, usage } = entry;
      const cost = list(usage && counted(usage.tokens, 'token'), usage?.usd !== undefined && dollars(usage.usd));
      return `- ${name}: ${list(kind, role && `role ${span(role)}`, program, model && span(model), access, cost)}`;
    }
    case 'task': {
      const { id, title, status, created_by, assignee, reviewer, depends_on, body, summary } = entry;
      const people = list(`from ${created_by}`, assignee && `for ${assignee}`, reviewer && `reviewer ${reviewer}`);
      const facts = list(status, people, depends_on.length > 0 && `after ${depends_on.join(' ')}`);
      return paragraphs(`### ${id}: ${span(title)}`, facts, block(body), summary && 'Summary:', block(summary));
    }
    case 'message': {
      const { id, from, to, created_at, kind, reply_to, task_id, approval, text, shown_text } = entry;
      const names = list(...to.map(({ name, copy }) => !copy && name));
      const about = list(reply_to && `in reply to ${reply_to}`, task_id && `about ${task_id}`);
      const asked =
        approval && list(`${approval.worker} asks for ${span(approval.subject)}`, span(approval.ending ?? 'open'));
      return paragraphs(
        `### ${id}: ${from} → ${names}`,
        list(created_at, kind, about, asked),
        block(shown_text ?? text),
        approval?.reason && 'Reason:',
        block(approval?.reason),
      );
    }
    case 'step': {
      const { at, kind, from, tool, error, text, diff } = entry;
      return paragraphs(
        list(at, kind, from && `from ${from}`, tool && span(tool), error && 'failed'),
        block(text),
        block(diff),
      );
    }
  }
}

/** Renders entries in turn, with a heading before the first of each section. */
export function markdownWriter(): (entry: Entry) => string {
  let current = '';
  return (entry) => {
    const section = entry.type === 'step' ? `Transcript of ${entry.member}` : SECTIONS[entry.type];
    const heading = section === current ? '' : `\n## ${section}\n${entry.type === 'member' ? '\n' : ''}`;
    current = section;
    return heading + render(entry);
  };
}
