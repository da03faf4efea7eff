// A request as a dialog puts it to the person, and what each of its choices means.
import { HOST, isCommand, PUSH, wishOf } from '@teamd/shared/asks';
import { head, printable } from '@teamd/shared/text';
import type { Question } from '@teamd/shared/wire/protocol';
import { extendsPrefix } from '../mail/approvals.ts';
import type { Approval } from '../store/approvals.ts';
import { publicId } from '../store/messages.ts';
import type { Store } from '../store/store.ts';
import type { Decision } from './decisions.ts';

const MOST_CHARS = 100_000;
/** Claude Code cuts a choice at 48 characters. */
const PREFIX = { words: 3, chars: 30 };

/** The command's first words, up to its first option or quote. One word, such as `git`, only if there is no more. */
function prefixesOf({ subject, request }: Approval): string[] {
  const words =
    (isCommand(subject) && /^[\w./][\w./:@-]*( [\w./][\w./:@-]*)*(?= |$)/.exec(request)?.[0].split(' ')) || [];
  return words
    .slice(0, PREFIX.words)
    .map((_, index) => words.slice(0, index + 1).join(' '))
    .slice(words.length > 1 ? 1 : 0)
    .filter((prefix) => prefix.length <= PREFIX.chars && extendsPrefix(request, prefix))
    .reverse();
}

/** By their labels. The first is the one that is preset. `isForTeam`: the lead has asked for `allow_always`. */
export function choicesFor(approval: Approval, isForTeam: boolean): Map<string, Decision> {
  const choices = new Map<string, Decision>();
  if (approval.request.length > MOST_CHARS) return choices;
  if (approval.subject === PUSH) return choices.set('Allow once', { allow: true });
  const isHost = approval.subject === HOST;
  if (isForTeam) choices.set('Allow, and again in this team', { allow: true, always: true });
  choices.set(isHost ? 'Allow for this worker' : 'Allow once', { allow: true });
  choices.set(isHost ? 'Always allow this host' : 'Always allow exactly this', { allow: true, project: true });
  for (const prefix of prefixesOf(approval))
    choices.set(`Always allow: ${prefix} *`, { allow: true, project: true, prefix });
  return choices;
}

export function questionOf(store: Store, approval: Approval, isForTeam: boolean): Question {
  const { id, teamId, workerId, subject, request } = approval;
  const team = store.teams.require(teamId);
  const hasSeveralTeams = team.leadId !== null && store.teams.ledBy(team.leadId).length > 1;
  const asker = `${store.members.nameOf(workerId)}${hasSeveralTeams ? ` of ${team.name}` : ''}`;
  return {
    id: publicId(id),
    title: printable(`${asker} asks to ${wishOf(subject)}`),
    request: printable(head(request, MOST_CHARS)),
    choices: [...choicesFor(approval, isForTeam).keys()],
  };
}
