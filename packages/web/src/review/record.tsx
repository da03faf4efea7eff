// What has happened to a task, newest first.
import type { TaskDetail } from '@teamd/shared/operations/review';
import { type ReactNode, useState } from 'react';
import { showTime } from '../data/format.ts';
import { Output } from '../parts/diff.tsx';
import { Name } from '../parts/names.tsx';

/** A line with its time. Its `text` may be long, and is drawn only once it is unfolded. */
function Entry(props: { at: string; text?: string; startsOpen?: boolean; children: ReactNode }) {
  const { at, text, startsOpen = false, children } = props;
  const [isOpen, setOpen] = useState(startsOpen);
  const line = (
    <>
      {children}
      <time className="figure">{showTime(at, true)}</time>
    </>
  );
  if (!text) return <p>{line}</p>;
  return (
    <details open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{line}</summary>
      {isOpen && <Output text={text} />}
    </details>
  );
}

/** While that is why the task is back with its worker, above the changes, where long lines have room. */
export function FailedGate({ detail: { task, gates } }: { detail: TaskDetail }) {
  const last = gates.at(-1);
  if (!last || last.passed || task.status !== 'in_progress' || task.failures === 0 || task.phase) return null;
  return (
    <details className="failed-gate" open>
      <summary>
        The gate {last.gate} {last.ending}
      </summary>
      <Output text={last.output || 'It printed nothing.'} />
    </details>
  );
}

export function GateRuns({ detail: { gates, attempts, has_earlier } }: { detail: TaskDetail }) {
  if (gates.length === 0) return null;
  return (
    <>
      <h3>Gate runs</h3>
      <ol className="record" aria-label="Gate runs">
        {gates.toReversed().map(({ seq, gate, worker, at, passed, ending, output }) => (
          <li key={seq} className="gate">
            <Entry at={at} text={passed ? output : `It ${ending}.\n${output}`}>
              <span className={`state ${passed ? 'done' : 'failed'}`}>
                {gate} {passed ? 'passed' : 'failed'}
                {attempts.length > 0 && worker && ` for ${worker}`}
              </span>
            </Entry>
          </li>
        ))}
        {has_earlier.gates && <li className="quiet">Earlier runs are not shown.</li>}
      </ol>
    </>
  );
}

export function History({ detail: { history, has_earlier } }: { detail: TaskDetail }) {
  const last = history.findLast(({ why }) => why);
  return (
    <>
      <h3>History</h3>
      <ol className="record" aria-label="History">
        {history.toReversed().map(({ seq, who, did, why, at, setback, by_gate }) => (
          <li key={seq}>
            <Entry at={at} text={why} startsOpen={seq === last?.seq && !by_gate}>
              <span className={setback ? 'setback' : undefined}>
                {who && <Name name={who} />} {did}
              </span>
            </Entry>
          </li>
        ))}
        {has_earlier.history && <li className="quiet">Earlier steps are not shown.</li>}
      </ol>
    </>
  );
}
