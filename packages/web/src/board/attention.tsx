import { counted } from '@teamd/shared/text';
import { useState } from 'react';
import { useRoute } from '../data/route.ts';
import { Go, Scroller } from '../parts/basics.tsx';
import { visible } from '../parts/markdown.tsx';
import type { Cause } from './causes.ts';
import { NO_FILTER } from './filter.ts';
import { StatusLabel, Why } from './status.tsx';

const FIRST = 5;
const MORE = 25;

function CauseRow({ cause }: { cause: Cause }) {
  const { key, state, tasks, behind } = cause;
  const isChosen = useRoute().cause === key;
  const [only] = tasks.length === 1 ? tasks : [];
  const held = only ? `holds up ${behind.size} more` : counted(tasks.length, 'task');
  return (
    <li>
      <p className="line">
        <StatusLabel task={cause} />
        {only && (
          <Go to={{ task: only.id }} className="label" aria-label={`Open ${only.id} ${visible(only.title)}`}>
            <span className="quiet">{only.id}</span> {visible(only.title)}
          </Go>
        )}
        {(!only || behind.size > 0) && (
          <Go
            to={{ ...NO_FILTER, cause: isChosen ? undefined : key, column: undefined }}
            isCurrent={isChosen}
            className="tag"
          >
            {held}
            {!only && behind.size > 0 && `, and ${behind.size} behind them`}
          </Go>
        )}
      </p>
      <Why state={state} />
    </li>
  );
}

export function Attention({ causes }: { causes: Cause[] }) {
  const [count, setCount] = useState(FIRST);
  if (causes.length === 0) return null;
  return (
    <Scroller label="Needs attention" className="causes">
      <h3>
        Needs attention <span className="tag">{causes.length}</span>
      </h3>
      <ul>
        {causes.slice(0, count).map((cause) => (
          <CauseRow key={cause.key} cause={cause} />
        ))}
      </ul>
      {causes.length > count && (
        <button type="button" className="button" onClick={() => setCount(count + MORE)}>
          Show {Math.min(MORE, causes.length - count)} more
        </button>
      )}
    </Scroller>
  );
}
