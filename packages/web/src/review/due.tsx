import type { TeamView } from '@teamd/shared/operations/views';
import { Eye } from 'lucide-react';
import { useRoute } from '../data/route.ts';
import { Go } from '../parts/basics.tsx';
import { visible } from '../parts/markdown.tsx';

const NAMED = 3;

/** Leads from any view to the tasks that wait for the person, and from one of those to the next. */
export function DueReviews({ team }: { team: TeamView }) {
  const { task } = useRoute();
  const due = team.reviews.filter(({ id }) => id !== task);
  if (due.length === 0) return null;
  return (
    <nav className="obstacle due" aria-label="Waiting for your review">
      <Eye size={15} />
      <b>To review</b>
      {due.slice(0, NAMED).map(({ id, title }) => (
        <Go key={id} to={{ task: id }} className="label">
          {id} {visible(title)}
        </Go>
      ))}
      {due.length > NAMED && <span>and {due.length - NAMED} more</span>}
    </nav>
  );
}
