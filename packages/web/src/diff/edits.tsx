import { useRef } from 'react';
import { call } from '../data/api.ts';
import { hasEvent } from '../data/connection.ts';
import { useLive } from '../data/use-live.ts';
import { Problem } from '../parts/basics.tsx';
import { Diff } from '../parts/diff.tsx';
import { visible } from '../parts/markdown.tsx';
import { Name } from '../parts/names.tsx';

/** The edits in the workers' transcripts, as they are made. */
export function Edits({ team, task, sinceHandIn }: { team: string; task: string; sinceHandIn: boolean }) {
  // While the first answer is on its way, any worker may be one of the task's.
  const workers = useRef<number[]>(undefined);
  const { value, problem } = useLive(
    async () => {
      workers.current = undefined;
      const answer = await call('task_edits', { team, task, since_hand_in: sinceHandIn });
      workers.current = answer.member_ids;
      return answer;
    },
    (news) =>
      hasEvent(news, team, /^task\./) ||
      (hasEvent(news, team, /^step\.tool_result/) &&
        (workers.current?.some((id) => news.members.includes(id)) ?? true)),
  );
  if (!value) return <Problem text={problem} />;
  if (value.edits.length === 0 && !value.is_cut) {
    if (sinceHandIn) return null;
    return <p className="quiet">No edit to a file is recorded. What a shell command changed does not show here.</p>;
  }
  return (
    <>
      <div className="changes-bar">
        <b>{sinceHandIn ? 'Edits since it was handed in' : 'Edits'}</b>
        <span className="quiet hint">From the transcripts. What a shell command changed is not among them.</span>
      </div>
      {value.is_cut && <p className="file-note cut">Some edits are left out. The transcripts have them all.</p>}
      <ul className="changed-files" aria-label="Edits">
        {value.edits.map(({ position, worker, folder, subject, diff }) => (
          <li key={position} className="changed-file">
            <p className="file-head">
              <span className="file-path">{visible(subject)}</span>
              <span className="file-tags">
                <Name name={worker} />
              </span>
            </p>
            <Diff text={diff} path={subject} folder={folder} />
          </li>
        ))}
      </ul>
    </>
  );
}
