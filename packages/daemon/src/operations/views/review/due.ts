import type { TeamView } from '@teamd/shared/operations/views';
import type { Store } from '../../../store/store.ts';
import { taskName } from '../../../store/tasks.ts';
import type { Team } from '../../../store/teams.ts';

/** The tasks that wait for the person's verdict. In a team with no lead, those of the lead do too. */
export function reviewsDue(store: Store, team: Team): TeamView['reviews'] {
  if (team.status !== 'active') return [];
  const reviewerIds = [store.members.fixed(team.id, 'user').id, ...(team.leadId === null ? [team.leadMemberId] : [])];
  return reviewerIds
    .flatMap((id) => store.board.movesOf(id))
    .filter(({ status }) => status === 'in_review')
    .map((task) => ({ id: taskName(task), title: task.title, pick: task.contest !== null }));
}
