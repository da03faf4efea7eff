import type { TeamView } from '@teamd/shared/operations/views';
import { GitMerge } from 'lucide-react';
import { Empty } from '../parts/basics.tsx';

export function Land({ team }: { team: TeamView }) {
  return (
    <Empty icon={GitMerge} title="Landing">
      <p>The work of {team.name} lands on its branch, one task at a time.</p>
    </Empty>
  );
}
