import type { Holdup } from '@teamd/shared/operations/state';
import type { TeamView } from '@teamd/shared/operations/views';
import { changesStates, StatusLabel, Why } from '../board/status.tsx';
import { call } from '../data/api.ts';
import { withStop } from '../data/format.ts';
import { useLive } from '../data/use-live.ts';
import { Go, Problem } from '../parts/basics.tsx';
import { Words } from '../parts/markdown.tsx';
import { Name } from '../parts/names.tsx';

const NAMED = 6;

function Entry({ holdup }: { holdup: Holdup }) {
  const { state, workers, tasks } = holdup;
  const more = Math.max(0, workers.length - NAMED) + Math.max(0, tasks.length - NAMED);
  return (
    <li>
      <span className="line">
        <StatusLabel task={holdup} />
        {workers.slice(0, NAMED).map((name) => (
          <Name key={name} name={name} />
        ))}
        {tasks.slice(0, NAMED).map((task) => (
          <Go key={task} to={{ task, pane: undefined }} className="tag">
            {task}
          </Go>
        ))}
        {more > 0 && <span className="quiet">and {more} more</span>}
      </span>
      <Why state={state} />
    </li>
  );
}

export function Holdups({ team: { id, waiting } }: { team: TeamView }) {
  const { value, problem } = useLive(
    () => call('holdups', { team: id }),
    (news) => changesStates(news, id),
  );
  return (
    <>
      <h3>What holds up work</h3>
      <Problem text={problem} />
      {value?.holdups.length === 0 && (
        <p className="quiet">
          <Words text={waiting ? `Waiting: ${withStop(waiting)}` : 'Nothing.'} />
        </p>
      )}
      {value && value.holdups.length > 0 && (
        <ul className="holdups" aria-label="What holds up work">
          {value.holdups.map((holdup) => (
            <Entry key={holdup.state.cause ?? holdup.state.reason} holdup={holdup} />
          ))}
          {value.more > 0 && <li className="quiet">And {value.more} more.</li>}
        </ul>
      )}
    </>
  );
}
