import type { TeamView } from '@teamd/shared/operations/views';
import { projectName } from '@teamd/shared/project-names';
import { Archive, Folder } from 'lucide-react';
import { showCost } from '../data/format.ts';
import { linkTo } from '../data/route.ts';
import { Members } from './members.tsx';
import { openingView } from './opening.ts';
import { NotificationOffer, ThemeSwitch } from './preferences.tsx';

function TeamEntry({ team, isChosen }: { team: TeamView; isChosen: boolean }) {
  const working = team.members.filter(({ activity }) => activity === 'working').length;
  return (
    <li>
      <a
        href={linkTo({ team: team.id, view: openingView(team) })}
        aria-current={isChosen || undefined}
        className="team"
      >
        <span className="label">{team.name}</span>
        {team.asks.length > 0 && <span className="tag urgent">{team.asks.length} waiting</span>}
        {!isChosen && team.reviews.length > 0 && <span className="tag urgent">{team.reviews.length} to review</span>}
        {!isChosen && working > 0 && <span className="state working">{working} working</span>}
        {team.stopped && team.status === 'active' && <span className="tag">stopped</span>}
        {team.usage.tokens > 0 && <span className="figure">{showCost(team.usage)}</span>}
      </a>
      {isChosen && <Members team={team} />}
    </li>
  );
}

function Project({ path, name, teams, chosen }: { path: string; name: string; teams: TeamView[]; chosen?: TeamView }) {
  const archived = teams.filter(({ status }) => status === 'archived');
  const list = (some: TeamView[]) => (
    <ul>
      {some.map((team) => (
        <TeamEntry key={team.id} team={team} isChosen={team === chosen} />
      ))}
    </ul>
  );
  return (
    <div className="project">
      <h2 title={path}>
        <Folder size={13} /> <span className="label">{name}</span>
      </h2>
      {list(teams.filter(({ status }) => status === 'active'))}
      {archived.length > 0 && (
        <details open={archived.some((team) => team === chosen) || undefined}>
          <summary>
            <Archive size={13} /> {archived.length} archived
          </summary>
          {list(archived)}
        </details>
      )}
    </div>
  );
}

export function Sidebar({ teams, chosen }: { teams: TeamView[]; chosen?: TeamView }) {
  const projects = [...new Set(teams.map(({ project }) => project))];
  return (
    <nav className="sidebar" aria-label="Teams">
      <header className="bar">
        <img src="/icon.svg" alt="" width={22} height={22} />
        <h1>teamd</h1>
        <ThemeSwitch />
      </header>
      <div className="scroller">
        {projects.map((path) => (
          <Project
            key={path}
            path={path}
            name={projectName(path, teams)}
            teams={teams.filter(({ project }) => project === path)}
            chosen={chosen}
          />
        ))}
      </div>
      <NotificationOffer />
    </nav>
  );
}
