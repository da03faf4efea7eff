import { useStore } from '@nanostores/react';
import type { TeamView } from '@teamd/shared/operations/views';
import { LayoutPanelLeft, PanelRight, Unplug, Users } from 'lucide-react';
import { Fragment, useEffectEvent, useLayoutEffect, useMemo } from 'react';
import { Asks } from './asks/asks.tsx';
import { isSignedIn } from './data/api.ts';
import { connection } from './data/connection.ts';
import { replace, useRoute } from './data/route.ts';
import { useTeams } from './data/use-teams.ts';
import { Inspector } from './inspector/inspector.tsx';
import { Remark } from './parts/action.tsx';
import { Empty, Go, Problem } from './parts/basics.tsx';
import { Names } from './parts/names.tsx';
import { Skips } from './parts/skips.tsx';
import { useAttention } from './teams/attention.ts';
import { openingView } from './teams/opening.ts';
import { Sidebar } from './teams/sidebar.tsx';
import { TeamPane } from './teams/team-pane.tsx';

function SignIn() {
  const title = location.hash === '#expired' ? 'That link has expired or was used' : 'Sign in from your terminal';
  return (
    <main className="door">
      <img src="/icon.svg" alt="" width={40} height={40} />
      <h1>{title}</h1>
      <p>Only you can see and steer your teams. This command opens the page, signed in:</p>
      <pre className="output">teamd ui</pre>
      <p>
        Over ssh, <code>teamd ui --print</code> gives a link to open here.
      </p>
    </main>
  );
}

function NoTeam() {
  return (
    <Empty icon={Users} title="No team yet">
      <p>Ask your coding agent for one, and it appears here. For example:</p>
      <blockquote>Make a teamd team with two read-only workers, and have them review this repository.</blockquote>
      <p>
        <code>teamd install claude</code> gives Claude Code the tools. <code>teamd demo --keep</code> runs a scripted
        team, with no account.
      </p>
    </Empty>
  );
}

/** A phone shows one pane at a time. */
function PaneSwitch() {
  const { pane } = useRoute();
  return (
    <nav className="pane-switch" aria-label="Panes">
      <Go to={{ pane: 'teams' }} isCurrent={pane === 'teams'} className="to-teams">
        <Users size={18} /> Teams
      </Go>
      <Go to={{ pane: undefined }} isCurrent={!pane}>
        <LayoutPanelLeft size={18} /> Activity
      </Go>
      <Go to={{ pane: 'side', task: undefined }} isCurrent={pane === 'side'}>
        <PanelRight size={18} /> Member
      </Go>
    </nav>
  );
}

function Workspace({ teams }: { teams: TeamView[] }) {
  const route = useRoute();
  const newest = teams.findLast(({ status }) => status === 'active') ?? teams[0];
  const team = teams.find(({ id }) => id === route.team) ?? newest;
  const teamId = team?.id;
  const joined = team?.names.join(' ') ?? '';
  const names = useMemo(() => joined.split(' '), [joined]);
  useAttention(teams, team);
  // Otherwise a new team would take the place of the one that is being read. The view, too, is chosen only once.
  const arrive = useEffectEvent((id: string, named?: string) => {
    // The rest of an address that names another team is about that team.
    const given = named === undefined || id === named ? { ...route, team: id } : { team: id };
    const view = team && openingView(team, given);
    if (id !== named || view !== route.view) replace({ ...given, view });
  });
  useLayoutEffect(() => {
    if (teamId) arrive(teamId, route.team);
  }, [teamId, route.team]);

  return (
    <Names value={names}>
      <div className="workspace" data-pane={team ? (route.pane ?? 'main') : 'main'}>
        <Skips hasRequest={teams.some(({ asks }) => asks.length > 0)} hasMember={team !== undefined && !route.task} />
        <Sidebar teams={teams} chosen={team} />
        <Asks teams={teams} />
        {team ? (
          <Fragment key={team.id}>
            <TeamPane team={team} />
            {!route.task && <Inspector team={team} />}
            <PaneSwitch />
          </Fragment>
        ) : (
          <main className="middle">
            <NoTeam />
          </main>
        )}
      </div>
    </Names>
  );
}

function Live() {
  const { value: teams, problem } = useTeams();
  const isLost = useStore(connection) === 'lost';
  return (
    <>
      {isLost && (
        <p className="offline" role="alert">
          <Unplug size={16} />
          <span>
            teamd is not running. <code>teamd start</code> brings it back, and this page then catches up.
          </span>
        </p>
      )}
      <Problem text={problem} />
      {teams && <Workspace teams={teams} />}
      <Remark />
    </>
  );
}

export function App() {
  const isConnecting = useStore(connection) === 'connecting';
  if (!useStore(isSignedIn)) return <SignIn />;
  return isConnecting ? null : <Live />;
}
