import type { TaskDetail } from '@teamd/shared/operations/review';
import type { OutputOf } from '@teamd/shared/operations/table';
import { History } from 'lucide-react';
import { useState } from 'react';
import { call } from '../data/api.ts';
import { Action } from '../parts/action.tsx';
import { Confirm } from '../review/steering.tsx';
import { Latest, Part, TaskLink } from './parts.tsx';

function Revert({ team, id }: { team: string; id: string }) {
  const [detail, setDetail] = useState<TaskDetail>();
  return (
    <>
      <Action icon={History} run={() => call('task_detail', { team, id }).then(setDetail)}>
        Revert {id}
      </Action>
      {detail && <Confirm team={team} detail={detail} action="revert" staysHere onClose={() => setDetail(undefined)} />}
    </>
  );
}

export function LandedWork({ team, land: { landed, landed_total } }: { team: string; land: OutputOf<'land'> }) {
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
            {one.id && one.can_revert && <Revert team={team} id={one.id} />}
          </li>
        ))}
      </Latest>
    </Part>
  );
}
