import { useState } from 'react';
import { useRoute } from '../data/route.ts';
import { Go, Scroller } from '../parts/basics.tsx';
import { visible } from '../parts/markdown.tsx';
import type { Cause } from './causes.ts';
import { NO_FILTER } from './filter.ts';
import { StatusLabel, Why } from './status.tsx';

const FIRST = 5;
const MORE = 25;

function extentOf({ tasks, behind }: Cause): string | undefined {
  const count = tasks.length + behind.size;
  return count > 1 ? `holds up ${count.toLocaleString('en-US')} tasks` : undefined;
}

/** The reason is that of its first task, so that one is named. */
function CauseRow({ cause }: { cause: Cause }) {
  const { key, state, tasks } = cause;
  const isChosen = useRoute().cause === key;
  const { id, title } = tasks[0];
  const extent = extentOf(cause);
  return (
    <li data-chosen={isChosen || undefined}>
      <p className="line">
        <StatusLabel task={cause} />
        <Go to={{ task: id }} className="label" aria-label={`Open ${id} ${visible(title)}`}>
          <span className="quiet">{id}</span> {visible(title)}
        </Go>
        {extent && (
          <Go
            to={{ ...NO_FILTER, cause: isChosen ? undefined : key, column: undefined }}
            isCurrent={isChosen}
            className="tag"
          >
            {extent}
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
