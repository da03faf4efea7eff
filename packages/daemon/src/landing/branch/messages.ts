// The messages of the commits on a team's branch.
import { oneLine } from '@teamd/shared/text';
import { type Task, taskName } from '../../store/tasks.ts';
import type { Worker } from '../../store/workers.ts';
import { redactorFor } from '../checks/gate-runs.ts';
import type { TeamRepository } from '../team-repository.ts';

export const TASK_TRAILER = /^Teamd-Task: (t\d+)$/m;
const TRAILERS = /^Teamd-(Task|Worker): .*$/gm;
const SUBJECT_CHARS = 200;

/** Of teamd's commits that have no trailer, and may end up on a worker's branch. */
export const KEPT_SUBJECTS = { submission: 'Submission', unlanded: 'Keep work that has not landed' } as const;

export const subjectOf = (message: string) => message.split('\n', 1)[0] ?? '';
export const trailersOf = (message: string): string[] => message.match(TRAILERS) ?? [];

/** An agent's words must neither pass for a trailer, nor write to the terminal of whoever reads the log. */
const asText = (words: string) =>
  words
    .replace(/\r\n?/g, '\n')
    .replace(/[^\P{Cc}\n\t]/gu, '')
    .replace(/^\s*(Teamd-\w+\s*:|---(\s|$))/gim, (line) => `> ${line.trimStart()}`)
    .trim();

const paragraphs = (...parts: string[]) => parts.filter(Boolean).join('\n\n');

const workerTrailer = ({ name, adapter }: Pick<Worker, 'name'> & Partial<Worker>) =>
  `Teamd-Worker: ${name}${adapter ? ` (${adapter})` : ''}`;

/** With the title as its subject, and then with the summary's first line, in case a hook refuses that. */
export function messagesFor({ services, team }: TeamRepository, task: Task): string[] {
  const { store } = services;
  const worker = store.workers.get(task.holderId);
  const [own, teams] = [redactorFor(services, { team, worker }), store.redactorOf(team.id)];
  const redact = (text: string) => teams(own(text));
  const holder = worker ?? { name: store.members.nameOf(task.holderId) ?? 'user' };
  const trailers = `Teamd-Task: ${taskName(task)}\n${workerTrailer(holder)}`;
  const summary = asText(redact(task.summary ?? ''));
  const [firstLine = '', ...rest] = summary.split('\n');
  const title = asText(oneLine(redact(task.title), SUBJECT_CHARS));
  return [
    ...new Set([
      paragraphs(title, summary, trailers),
      paragraphs(firstLine || title, rest.join('\n').trim(), trailers),
    ]),
  ];
}

export const looseWorkMessage = (worker: Worker) => paragraphs(`Work of ${worker.name}`, workerTrailer(worker));

/** For one commit in place of several. The second has a subject that a hook has accepted before. */
export function squashMessages(messages: string[]): string[] {
  const first = subjectOf(messages[0] ?? '');
  const parts = messages.map((message) => `* ${message.replace(TRAILERS, '').trim()}`);
  const trailers = [...new Set(messages.flatMap(trailersOf))].join('\n');
  return [`${first}, and ${messages.length - 1} more`, first].map((subject) => paragraphs(subject, ...parts, trailers));
}
