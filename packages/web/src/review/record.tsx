// What has happened to a task, newest first.
import type { Move, TaskDetail } from '@teamd/shared/operations/review';
import { showTime } from '../data/format.ts';
import { Output } from '../parts/diff.tsx';
import { Name } from '../parts/names.tsx';

export function GateRuns({ detail: { gates, attempts, has_earlier } }: { detail: TaskDetail }) {
  if (gates.length === 0) return null;
  return (
    <>
      <h3>Gate runs</h3>
      <ol className="record" aria-label="Gate runs">
        {gates.toReversed().map(({ seq, gate, worker, at, passed, ending, output }, index) => (
          <li key={seq} className="gate">
            <details open={index === 0 && !passed}>
              <summary>
                <span className={`state ${passed ? 'done' : 'failed'}`}>
                  {gate} {passed ? 'passed' : ending}
                  {attempts.length > 0 && worker && ` for ${worker}`}
                </span>
                <time className="figure">{showTime(at, true)}</time>
              </summary>
              {output ? <Output text={output} /> : <p className="quiet">It printed nothing.</p>}
            </details>
          </li>
        ))}
        {has_earlier.gates && <li className="quiet">Earlier runs are not shown.</li>}
      </ol>
    </>
  );
}

function Entry({ move: { who, did, why, at, setback }, isOpen }: { move: Move; isOpen: boolean }) {
  const line = (
    <>
      <span className={setback ? 'setback' : undefined}>
        {who && <Name name={who} />} {did}
      </span>
      <time className="figure">{showTime(at, true)}</time>
    </>
  );
  if (!why) return <p>{line}</p>;
  return (
    <details open={isOpen}>
      <summary>{line}</summary>
      <Output text={why} />
    </details>
  );
}

export function History({ detail: { history, has_earlier } }: { detail: TaskDetail }) {
  // A gate's output is open just above.
  const last = history.findLast(({ why }) => why);
  return (
    <>
      <h3>History</h3>
      <ol className="record" aria-label="History">
        {history.toReversed().map((move) => (
          <li key={move.seq}>
            <Entry move={move} isOpen={move === last && !move.by_gate} />
          </li>
        ))}
        {has_earlier.history && <li className="quiet">Earlier steps are not shown.</li>}
      </ol>
    </>
  );
}
