import { call } from '../data/api.ts';
import { hasEvent } from '../data/connection.ts';
import { useLive } from '../data/use-live.ts';
import { Problem } from '../parts/basics.tsx';
import { Edits } from './edits.tsx';
import { type Commenting, FileList } from './file-list.tsx';

interface Props extends Commenting {
  team: string;
  /** A task as it is now, one of its submissions, or two commits in the team's repository. */
  of: { task: string; submission?: number } | { from: string; to: string };
}

function LiveChanges({ team, of, ...commenting }: Props) {
  const task = 'task' in of ? of.task : undefined;
  const { value, problem } = useLive(
    () => call('changes', { team, ...of }),
    (news) => task !== undefined && hasEvent(news, team, /^task\./),
  );
  if (!value) return problem ? <Problem text={problem} /> : <p className="quiet">Reading the changes…</p>;
  const { source, files, has_edits } = value;
  return (
    <div className="changes">
      <Problem text={problem} />
      {source === 'gone' && <p className="quiet">git no longer has the commits of these changes.</p>}
      {source === 'git' && files.length === 0 && <p className="quiet">No file is changed.</p>}
      {files.length > 0 && <FileList team={team} files={files} {...commenting} />}
      {task && has_edits && <Edits key={source} team={team} task={task} sinceHandIn={source === 'git'} />}
    </div>
  );
}

/** The files that have changed, each with its diff. */
export const Changes = (props: Props) => <LiveChanges key={JSON.stringify([props.team, props.of])} {...props} />;
