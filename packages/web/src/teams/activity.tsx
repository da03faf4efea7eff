import type { MemberView, TeamView } from '@teamd/shared/operations/views';
import { toneOf } from '../board/status.tsx';
import { showDuration } from '../data/format.ts';
import { useNow } from '../data/use-now.ts';

/** The member that the route names, if the team has or had it. With none named, the first worker. */
export function chosenMember({ members, removed }: TeamView, id: string | undefined): MemberView | undefined {
  if (id === undefined) return members.find(({ kind }) => kind === 'worker') ?? members[0];
  return [...members, ...removed].find((one) => String(one.id) === id);
}

export function Activity({ member: { state, activity, turn_started_at } }: { member: MemberView }) {
  // A pause leaves the turn open.
  const start = activity === 'paused' ? undefined : turn_started_at;
  const now = useNow(start !== undefined);
  return (
    <span className={`state ${toneOf(state)}`}>
      {state.label}
      {start && ` · ${showDuration(now - Date.parse(start))}`}
    </span>
  );
}
