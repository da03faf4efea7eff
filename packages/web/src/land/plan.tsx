import type { MergePlan } from '@teamd/shared/operations/land';
import { counted } from '@teamd/shared/text';
import { GitCommitHorizontal, GitMerge, GitPullRequest, Wrench } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { call } from '../data/api.ts';
import { go } from '../data/route.ts';
import { Changes } from '../diff/changes.tsx';
import { Action } from '../parts/action.tsx';
import { Facts, Go } from '../parts/basics.tsx';
import { visible, Words } from '../parts/markdown.tsx';
import { Commit, Latest, Paths } from './parts.tsx';

type Start = (squash?: boolean) => Promise<void>;

function describePlace({ into, place, commits }: MergePlan, currentBranch?: string): string {
  const work = counted(commits.length, 'commit');
  if (place === 'checked_out') return `${work} would go onto \`${into}\`, and into your checkout.`;
  const stays = `Your checkout${currentBranch ? `, on \`${currentBranch}\`,` : ''} stays as it is.`;
  return `${work} would go onto ${place === 'new_branch' ? 'a new branch, ' : ''}\`${into}\`. ${stays}`;
}

function Conflict({ plan, start }: { plan: MergePlan; start: Start }) {
  const { conflict, into, push } = plan;
  if (!conflict) return null;
  const { task, files, repair, can_repair } = conflict;
  return (
    <div className="note failed" role="alert">
      <b>
        {task ?? 'The work'} conflicts with {push ? 'the branch that it would be pushed on top of' : visible(into)}
      </b>
      <Paths paths={files} />
      {repair && (
        <p>
          <Go to={{ task: repair }} className="link">
            {repair}
          </Go>{' '}
          has a worker bring the two together. You can merge once it has landed.
        </p>
      )}
      {!push && <p>To have the work as it is, name a new branch above.</p>}
      {can_repair && (
        <Action icon={Wrench} run={start}>
          Have a worker resolve it
        </Action>
      )}
    </div>
  );
}

/** The person's own commits come before the team's, where no agent's words can push them out of sight. */
function Push({ plan: { push, into } }: { plan: MergePlan }) {
  if (!push) return null;
  const { remote, addresses, head, repository, url, own_commits, workflows, rounds } = push;
  const where = `\`${remote}\`, at ${addresses.map((address) => `\`${address}\``).join(' and ')}`;
  return (
    <>
      <Facts
        rows={{
          'Pushes to': <Words text={where} />,
          'As branch': <code>{visible(head)}</code>,
          [url ? 'Updates' : 'Opens']: (
            <Words text={`${url ?? `A draft pull request in \`${repository}\``}, into \`${into}\``} />
          ),
          Afterwards: `Fixes for failed checks and reviews are pushed without asking, for up to ${rounds} rounds.`,
        }}
      />
      {own_commits.length > 0 && (
        <div className="note warning">
          <b>
            It also pushes {counted(own_commits.length, 'commit')} of yours that {visible(into)} lacks there
          </b>
          <ol className="commits">
            {own_commits.map((one) => (
              <Commit key={one.commit} {...one} />
            ))}
          </ol>
        </div>
      )}
      {workflows.length > 0 && (
        <div className="note warning">
          <b>It changes what GitHub runs</b>
          <Paths paths={workflows} />
        </div>
      )}
    </>
  );
}

function Buttons({ plan: { push, into, commits }, start }: { plan: MergePlan; start: Start }) {
  return (
    <div className="choices">
      <Action icon={push ? GitPullRequest : GitMerge} tone="primary" run={start}>
        <span className="label">
          {push ? `Push and ${push.url ? 'update' : 'open'} the pull request` : `Merge into ${visible(into)}`}
        </span>
      </Action>
      {commits.length > 1 && (
        <Action icon={GitCommitHorizontal} run={() => start(true)}>
          {push ? 'Squash and push' : 'Squash and merge'}
        </Action>
      )}
      <span className="quiet">A gate, if you have one, checks the result first.</span>
    </div>
  );
}

/** Work that lands while the person reads must not go along with a click that was meant for the rest. */
function Acknowledged({ plan, children }: { plan: MergePlan; children: ReactNode }) {
  const subjects = plan.commits.map(({ subject }) => subject);
  const [known, setKnown] = useState(subjects);
  const added = subjects.filter((subject) => !known.includes(subject));
  if (added.length === 0 && subjects.length <= known.length) return children;
  return (
    <div className="note warning" role="alert">
      <b>More work has landed since you opened this preview</b>
      <p>{visible(added.join('; '))}</p>
      <button type="button" className="button" onClick={() => setKnown(subjects)}>
        Include it
      </button>
    </div>
  );
}

interface PlanProps {
  team: string;
  plan: MergePlan;
  currentBranch?: string;
  onStarted(): void;
}

export function Plan({ team, plan, currentBranch, onStarted }: PlanProps) {
  const { seen, into, from, to, commits, conflict, in_the_way, push } = plan;
  const start: Start = async (squash) => {
    await call('merge_start', { team, into, seen, squash, pull_request: push !== undefined });
    // Otherwise GitHub would be asked for another preview as soon as the push is over.
    if (push) go({ way: undefined, into: undefined });
    onStarted();
  };
  if (conflict) return <Conflict plan={plan} start={start} />;
  if (plan.is_empty) {
    return (
      <p className="quiet">
        <Words text={push ? 'Nothing is left to push.' : `Nothing has landed that \`${into}\` lacks.`} />
      </p>
    );
  }
  return (
    <>
      {push ? (
        <Push plan={plan} />
      ) : (
        <p>
          <Words text={describePlace(plan, currentBranch)} />
        </p>
      )}
      {push && (
        <p>The team has {commits.length > 0 ? `${counted(commits.length, 'new commit')}:` : 'no new commit.'}</p>
      )}
      <Latest className="commits">
        {commits.map((one) => (
          <Commit key={one.commit} {...one} />
        ))}
      </Latest>
      {in_the_way.length > 0 ? (
        <div className="note warning" role="alert">
          <b>It would write over files of yours that are not committed</b>
          <Paths paths={in_the_way} />
          <p>Commit, stash or move them, and preview again.</p>
        </div>
      ) : (
        <Acknowledged plan={plan}>
          <Buttons plan={plan} start={start} />
        </Acknowledged>
      )}
      {from !== to && <Changes team={team} of={{ from, to }} />}
    </>
  );
}
