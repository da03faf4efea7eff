// A pull request's title and text.
import { counted, oneLine, printable, shorten } from '@teamd/shared/text';
import type { PhrasingContent, RootContent } from 'mdast';
import { FIX } from '../../store/pull-requests.ts';
import { type Task, taskName } from '../../store/tasks.ts';
import { gatesOf } from '../../workers/gates.ts';
import type { TeamRepository } from '../team-repository.ts';
import { agentBlocks, agentLine } from './markdown.ts';

/** GitHub's limits. */
const MOST_CHARS = { title: 256, body: 65_536 };
/** A summary is cut to the first of these with which the whole fits. Its commit has all of it. */
const SUMMARY_CHARS = [4_000, 1_000, 200, 0];
const LISTED = { tasks: 200, unfinished: 20 };
const ISSUE_ADDRESS = /^https?:\/\/[^/]+\/([\w.-]+\/[\w.-]+)\/issues\/(\d+)$/;
const [OPENING, CLOSING] = ['<!-- teamd: what follows is written anew with each push -->', '<!-- /teamd -->'];

const text = (value: string): PhrasingContent => ({ type: 'text', value });
const paragraph = (...children: PhrasingContent[]) => ({ type: 'paragraph' as const, children });
const heading = (depth: 2 | 3, ...children: PhrasingContent[]): RootContent => ({ type: 'heading', depth, children });
const list = (items: PhrasingContent[][]): RootContent => ({
  type: 'list',
  spread: false,
  children: items.map((item) => ({ type: 'listItem', children: [paragraph(...item)] })),
});

function tasksIn({ services: { store }, teamId }: TeamRepository): Task[] {
  return store.landings.pushed(teamId).flatMap(({ taskId }) => store.tasks.get(taskId) ?? []);
}

const cleaner = ({ services, teamId }: TeamRepository) => {
  const redact = services.store.redactorOf(teamId);
  return (words: string) => printable(redact(words).replace(/\r\n?/g, '\n'));
};

export function titleOf(home: TeamRepository): string {
  const [first, ...rest] = tasksIn(home).filter(({ source }) => source !== FIX);
  const more = rest.length > 0 ? `, and ${rest.length} more` : '';
  return oneLine(cleaner(home)(first?.title ?? `Work of the team ${home.team.name}`), MOST_CHARS.title - 20) + more;
}

async function aboutTask(home: TeamRepository, task: Task, summaryChars: number): Promise<RootContent[]> {
  const { members, workers } = home.services.store;
  const clean = cleaner(home);
  const adapter = workers.get(task.holderId)?.adapter;
  const reviewer = members.nameOf(task.reviewerId);
  const facts = [
    `${taskName(task)}, by ${members.nameOf(task.holderId) ?? 'user'}${adapter ? ` (${adapter})` : ''}.`,
    reviewer && `Its reviewer was ${reviewer}.`,
    task.isOverridden && 'It landed although its gate failed.',
  ];
  return [
    heading(3, ...agentLine(oneLine(clean(task.title), 200))),
    ...(summaryChars > 0 ? await agentBlocks(shorten(clean(task.summary ?? ''), summaryChars)) : []),
    paragraph({ type: 'emphasis', children: agentLine(facts.filter(Boolean).join(' ')) }),
  ];
}

function aboutGate(home: TeamRepository, commit: string): RootContent {
  const gate = gatesOf(home.services, home.team).task_completed;
  if (!gate) return paragraph(text('No gate is set, so teamd ran no tests on this.'));
  const value = oneLine(cleaner(home)(gate), 300);
  return paragraph(
    text('The gate '),
    { type: 'inlineCode', value },
    text(` passed on ${commit}, in a clean checkout.`),
  );
}

function aboutIssues({ services: { store } }: TeamRepository, tasks: Task[]): RootContent[] {
  const closing = tasks.flatMap(({ id, source }): PhrasingContent[][] => {
    const [, repository, number] = ISSUE_ADDRESS.exec(source ?? '') ?? [];
    // As text, an underscore in it would be escaped.
    return number && !store.tasks.revertedBy(id) ? [[{ type: 'html', value: `Closes ${repository}#${number}` }]] : [];
  });
  return closing.length > 0 ? [list(closing)] : [];
}

function aboutUnfinished(home: TeamRepository): RootContent[] {
  const { board } = home.services.store;
  const listed = board.open(home.teamId, LISTED.unfinished);
  if (listed.length === 0) return [];
  const rest = board.openCount(home.teamId) - listed.length;
  const items = listed.map((task) => agentLine(`${taskName(task)}: ${oneLine(cleaner(home)(task.title), 200)}`));
  return [heading(2, text('Not done yet')), list(rest > 0 ? [...items, [text(`and ${rest} more`)]] : items)];
}

/** `commit` has passed the gate. Of the pull request's present text, all that is outside teamd's part is kept. */
export async function describe(home: TeamRepository, commit: string, present: string | null): Promise<string> {
  const { toMarkdown } = await import('mdast-util-to-markdown');
  const tasks = tasksIn(home);
  const whole = present ?? '';
  const [from, to] = [whole.indexOf(OPENING), whole.lastIndexOf(CLOSING)];
  const [before, after] =
    from >= 0 && to > from ? [whole.slice(0, from), whole.slice(to + CLOSING.length)] : [whole && `${whole}\n\n`, ''];
  const bodyWith = async (summaryChars: number, count: number) => {
    const rest = tasks.length - count;
    const children = [
      paragraph(text(`Made by a team of agents with teamd, in ${counted(tasks.length, 'task')}.`)),
      aboutGate(home, commit),
      ...aboutIssues(home, tasks),
      ...aboutUnfinished(home),
      heading(2, text('Tasks')),
      ...(await Promise.all(tasks.slice(0, count).map((task) => aboutTask(home, task, summaryChars)))).flat(),
      ...(rest > 0 ? [paragraph(text(`The commits tell of ${counted(rest, 'more task')}.`))] : []),
    ];
    return `${before}${OPENING}\n\n${toMarkdown({ type: 'root', children }, { bullet: '-' })}\n${CLOSING}${after}`;
  };
  for (const chars of SUMMARY_CHARS) {
    const body = await bodyWith(chars, LISTED.tasks);
    if (body.length <= MOST_CHARS.body) return body;
  }
  return bodyWith(0, 0);
}
