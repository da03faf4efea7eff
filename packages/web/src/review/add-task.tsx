import { Plus } from 'lucide-react';

export function AddTask({ team }: { team: string }) {
  return (
    <button type="button" className="button" data-team={team}>
      <Plus size={14} /> Add task
    </button>
  );
}
