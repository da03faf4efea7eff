import type { OutputOf } from '@teamd/shared/operations/table';
import { Latest, Part, TaskLink } from './parts.tsx';

export function LandedWork({ land: { landed, landed_total } }: { land: OutputOf<'land'> }) {
  if (landed.length === 0) return null;
  return (
    <Part title="Landed, not merged" count={landed_total}>
      {landed_total > landed.length && <p className="quiet">These are the latest {landed.length}.</p>}
      <Latest className="entries">
        {landed.map((one) => (
          <li key={one.id ?? one.commit} className="entry">
            <TaskLink {...one} />
            {one.gate_overridden && <span className="state failed">gate overridden</span>}
            {one.pushed && <span className="tag">pushed</span>}
            {one.reverted_by && <span className="tag">reverted by {one.reverted_by}</span>}
          </li>
        ))}
      </Latest>
    </Part>
  );
}
