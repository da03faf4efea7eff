import type { LiveGateView } from '@teamd/shared/operations/land';
import type { OutputOf } from '@teamd/shared/operations/table';
import { counted } from '@teamd/shared/text';
import { StatusLabel, Why } from '../board/status.tsx';
import { showTime } from '../data/format.ts';
import { Go } from '../parts/basics.tsx';
import { Output } from '../parts/diff.tsx';
import { visible } from '../parts/markdown.tsx';
import { gateName, LiveGate } from './gate.tsx';
import { Part, TaskLink } from './parts.tsx';

type Land = OutputOf<'land'>;

export function Queue({ land: { queue, queue_total }, gates }: { land: Land; gates: LiveGateView[] }) {
  return (
    <Part title="Queue" count={queue_total}>
      {queue.length === 0 ? (
        <p className="quiet">
          No task waits to land. Each one that is handed in is checked here, on top of those ahead.
        </p>
      ) : (
        <ol className="entries">
          {queue.map((task, index) => {
            const running = gates.filter((gate) => gate.task === task.id);
            return (
              <li key={task.id}>
                <div className="entry">
                  <span className="place">{index + 1}</span>
                  <TaskLink {...task} />
                  <StatusLabel task={task} />
                </div>
                {running.length === 0 && <Why state={task.state} />}
                {running.map((gate) => (
                  <LiveGate key={gate.id} gate={gate} />
                ))}
              </li>
            );
          })}
        </ol>
      )}
      {queue_total > queue.length && <p className="quiet">And {counted(queue_total - queue.length, 'more task')}.</p>}
    </Part>
  );
}

/** Those of attempts, reviews, shared folders and replays, which have no place in the queue. */
export function OtherGates({ gates }: { gates: LiveGateView[] }) {
  if (gates.length === 0) return null;
  return (
    <Part title="Other checks" count={gates.length}>
      <ul className="entries">
        {gates.map((gate) => (
          <li key={gate.id}>
            <p>
              On{' '}
              {gate.task ? (
                <Go to={{ task: gate.task }} className="link">
                  {gate.task}
                </Go>
              ) : (
                visible(gate.what ?? 'your folder')
              )}
            </p>
            <LiveGate gate={gate} />
          </li>
        ))}
      </ul>
    </Part>
  );
}

export function SentBack({ tasks }: { tasks: Land['sent_back'] }) {
  if (tasks.length === 0) return null;
  return (
    <Part title="Sent back">
      <ul className="entries">
        {tasks.map(({ gate, ending, output, at, ...task }) => (
          <li key={task.id}>
            <div className="entry">
              <TaskLink {...task} />
              <time className="figure">{showTime(at)}</time>
            </div>
            <details>
              <summary className="failed-run">
                {gateName(gate)} {ending}
              </summary>
              <Output text={output || 'It printed nothing.'} />
            </details>
          </li>
        ))}
      </ul>
    </Part>
  );
}
