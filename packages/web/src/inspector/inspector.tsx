import type { MemberView, TeamView } from '@teamd/shared/operations/views';
import { UserPlus, UserX } from 'lucide-react';
import { Why } from '../board/status.tsx';
import { showBoth } from '../data/format.ts';
import { useRoute } from '../data/route.ts';
import { Empty, Facts, Go, Scroller } from '../parts/basics.tsx';
import { Avatar, Name } from '../parts/names.tsx';
import { Activity, chosenMember } from '../teams/activity.tsx';
import { Controls } from './controls.tsx';
import { Diagnostics } from './diagnostics.tsx';
import { Transcript } from './transcript.tsx';

const KINDS = { lead: 'The lead', worker: 'A worker', joined: 'Joined from a terminal' };

function Details({ member }: { member: MemberView }) {
  const { task, usage, budget, cwd, worktree, branch } = member;
  const rows = {
    Kind: KINDS[member.kind],
    Program: member.program,
    Host: member.kind === 'worker' ? (member.host ?? 'This machine') : undefined,
    Model: member.model,
    Effort: member.effort,
    Role: member.role,
    Access: member.access,
    Task: task && (
      <Go to={{ task }} className="tag">
        {task}
      </Go>
    ),
    Usage: usage && showBoth(usage),
    Budget: budget && showBoth(budget),
    'Calls in turn': member.tool_calls,
    'Unread mail': member.unread,
    Folder: cwd && <code>{cwd}</code>,
    Worktree: branch && <code>{worktree}</code>,
    Branch: branch && <code>{branch}</code>,
    Process: member.pid,
  };
  return (
    <Scroller label="Details" className="sheet">
      <Facts rows={rows} />
    </Scroller>
  );
}

function Member({ team }: { team: TeamView }) {
  const { member: id, tab } = useRoute();
  const member = chosenMember(team, id);
  const content = () => {
    if (tab === 'diagnostics') return <Diagnostics team={team} />;
    if (!member && id) {
      return (
        <Empty icon={UserX} title="No such member">
          <p>This address names a member that is not in this team. Choose one from the list.</p>
        </Empty>
      );
    }
    if (!member) {
      return (
        <Empty icon={UserPlus} title="No members yet">
          <p>
            Add a worker with <code>teamd call worker_add --name alice</code>.
          </p>
        </Empty>
      );
    }
    if (tab === 'details') return <Details member={member} />;
    return <Transcript key={member.id} member={member} cwd={member.worktree ?? member.cwd ?? team.cwd} />;
  };
  return (
    <>
      <header className="bar">
        {member && <Avatar name={member.name} />}
        <h2 className="label">{member ? <Name name={member.name} /> : 'Members'}</h2>
        {member && <Activity member={member} />}
      </header>
      <nav className="tabs" aria-label="About the member">
        <Go to={{ tab: undefined }} isCurrent={!tab}>
          Transcript
        </Go>
        <Go to={{ tab: 'details' }} isCurrent={tab === 'details'}>
          Details
        </Go>
        <Go to={{ tab: 'diagnostics' }} isCurrent={tab === 'diagnostics'}>
          Diagnostics
        </Go>
      </nav>
      {member?.state.cause && tab !== 'diagnostics' && (
        <p className="member-why">
          <Why state={member.state} />
        </p>
      )}
      {content()}
      {member && member.controls.length > 0 && <Controls team={team.id} member={member} />}
    </>
  );
}

export function Inspector({ team }: { team: TeamView }) {
  return (
    <aside className="side" aria-label="Member">
      <Member team={team} />
    </aside>
  );
}
