import { cancellation } from '@teamd/shared/errors';
import type { OutputOf } from '@teamd/shared/operations/table';
import { oneLine } from '@teamd/shared/text';
import { folded, searchedText, singleSpaced } from '../../store/message-index.ts';
import { storedId } from '../../store/messages.ts';
import { taskName } from '../../store/tasks.ts';
import type { Team } from '../../store/teams.ts';
import { giveWay } from '../../support/clock.ts';
import type { Call, Handler } from '../call.ts';
import { recordRedactor, withoutSecrets } from '../secrets.ts';
import { chatMessage } from '../views/chat.ts';
import { teamsCalled } from './scope.ts';

const EXCERPT = { chars: 200, lead: 60 };
const TEXT_CHARS = 2_000;
const TASKS_AT_ONCE = 100;
const LONG_TASK_CHARS = 5_000;

type Found = OutputOf<'search'>;

/** Words, and phrases in double quotes. Every other character stands for itself. */
function termsOf(query: string): string[] {
  const parts = folded(query.replace(/\p{Surrogate}/gu, '\ufffd')).matchAll(/(?<!\S)"([^"]*[^" ][^"]*)"(?!\S)|\S+/g);
  return Array.from(parts, ([word, phrase]) => phrase ?? word);
}

/** The text around the first term, if it holds them all. */
function excerptOf(text: string, terms: string[]): string | undefined {
  const compared = folded(text);
  if (!terms.every((term) => compared.includes(term))) return undefined;
  const line = singleSpaced(text);
  const found = compared.indexOf(terms[0] ?? '');
  // Folding can change the length, so the same place in the text itself is found by halving.
  let start = 0;
  for (let step = line.length, left = found - EXCERPT.lead; step > 1 && left > 0; ) {
    step = Math.ceil(step / 2);
    const { length } = folded(line.slice(start, start + step));
    if (length <= left) [start, left] = [start + step, left - length];
  }
  const shown = oneLine(line.slice(start).replace(/^\p{Surrogate}/u, ''), EXCERPT.chars);
  return start > 0 ? `…${shown}` : shown;
}

const placeOf = ({ id, name, status }: Team) => ({ team: name, team_id: id, archived: status === 'archived' });

/** Lets mail pass between two batches of a long search. */
async function pause({ store, cancelled }: Call): Promise<void> {
  await giveWay(store.clock);
  if (cancelled.aborted) throw cancellation();
}

async function findMessages(call: Call, teams: Team[], terms: string[], before: number, count: number) {
  const { store } = call;
  while (store.messageIndex.advance()) await pause(call);
  const byId = new Map(teams.map((team) => [team.id, team]));
  const found: Found['messages'] = [];
  for (let position: number | undefined = before; position !== undefined; await pause(call)) {
    const batch = store.messageIndex.candidates(terms, [...byId.keys()], position);
    for (const stored of batch) {
      const team = byId.get(stored.teamId);
      if (!team || excerptOf(searchedText(stored), terms) === undefined) continue;
      const message = withoutSecrets(stored, recordRedactor(call, team));
      const excerpt = excerptOf(searchedText(message), terms);
      if (excerpt === undefined) continue;
      found.push({ ...chatMessage(store, message, TEXT_CHARS), ...placeOf(team), excerpt });
      if (found.length === count) return found;
    }
    position = batch.at(-1)?.id;
  }
  return found;
}

/** Tasks change and are few, so they are read rather than indexed. */
async function findTasks(call: Call, teams: Team[], terms: string[], count: number) {
  const found: Found['tasks'] = [];
  for (const team of teams.toReversed()) {
    const own: Found['tasks'] = [];
    const redact = recordRedactor(call, team);
    for (let after: number | undefined = 0; after !== undefined; await pause(call)) {
      const batch = call.store.tasks.after(team.id, after, TASKS_AT_ONCE, {});
      for (const task of batch) {
        const text = [task.title, call.store.tasks.bodyOf(task.id), task.summary].filter(Boolean).join(' — ');
        if (text.length > LONG_TASK_CHARS) await pause(call);
        const excerpt = excerptOf(redact(text), terms);
        if (excerpt === undefined) continue;
        own.push({ id: taskName(task), title: redact(task.title), status: task.status, ...placeOf(team), excerpt });
      }
      after = batch.at(-1)?.number;
    }
    if (found.push(...own.slice(-count).reverse()) >= count) break;
  }
  return found;
}

export const search: Handler<'search'> = async ({ query, team, all, before, limit }, call) => {
  const teams =
    team === undefined ? call.store.teams.inProject(all ? null : call.caller.project) : teamsCalled(call, team);
  const terms = termsOf(query);
  if (terms.length === 0) return { messages: [], tasks: [], more: false };
  const messages = await findMessages(
    call,
    teams,
    terms,
    before ? storedId(before) : Number.MAX_SAFE_INTEGER,
    limit + 1,
  );
  const tasks = before ? [] : await findTasks(call, teams, terms, limit + 1);
  return {
    messages: messages.slice(0, limit),
    tasks: tasks.slice(0, limit),
    more: messages.length > limit || tasks.length > limit,
  };
};
