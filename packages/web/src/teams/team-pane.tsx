import { limits } from '@teamd/shared/limits';
import type { TeamView } from '@teamd/shared/operations/views';
import { explain } from '@teamd/shared/states';
import { Info, Play, Square } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Board } from '../board/board.tsx';
import { Chat } from '../chat/chat.tsx';
import { SearchResults } from '../chat/search-results.tsx';
import { call } from '../data/api.ts';
import { showBoth, showCount, showTokens, showUsd, withStop } from '../data/format.ts';
import { type Route, useRoute } from '../data/route.ts';
import { Land } from '../land/land.tsx';
import { Action } from '../parts/action.tsx';
import { Go } from '../parts/basics.tsx';
import { Finder } from '../parts/finder.tsx';
import { Words } from '../parts/markdown.tsx';
import { DueReviews } from '../review/due.tsx';
import { Review } from '../review/review.tsx';
import { Timeline } from '../timeline/timeline.tsx';

/** Against the budget that is nearest to its end. */
function Spending({ team: { usage, budget } }: { team: TeamView }) {
  const usdShare = (usage.usd ?? 0) / (budget?.usd ?? Number.POSITIVE_INFINITY);
  const tokenShare = usage.tokens / (budget?.tokens ?? Number.POSITIVE_INFINITY);
  if (!budget) return <span className="figure">{usage.tokens > 0 && showBoth(usage)}</span>;
  const share = Math.max(usdShare, tokenShare);
  const text =
    budget.usd && usdShare >= tokenShare
      ? `${showUsd(usage.usd ?? 0)} of ${showUsd(budget.usd)}`
      : `${showCount(usage.tokens)} of ${showTokens(budget.tokens ?? 0)}`;
  return (
    <span className="figure spending">
      <span className="gauge" data-high={share >= limits.budgetWarningShare || undefined}>
        <span style={{ width: `${Math.min(1, share) * 100}%` }} />
      </span>
      {text}
    </span>
  );
}

function Switch({ team: { id: team, status, stopped } }: { team: TeamView }) {
  if (status === 'archived') return <span className="tag">archived</span>;
  return stopped ? (
    <Action icon={Play} tone="primary" run={() => call('team_resume', { team })}>
      Resume team
    </Action>
  ) : (
    <Action
      icon={Square}
      tone="danger"
      title="Halts every worker and ends their commands. Nothing is lost."
      run={() => call('team_stop', { team })}
    >
      Stop team
    </Action>
  );
}

/** Requests and reviews have cards of their own, and a pause has its button. */
function obstacleOf({ stopped, status, waiting, is_standstill, asks, reviews, members }: TeamView): string | undefined {
  if (stopped && status === 'active') return 'You stopped the team. Mail and tasks wait until you resume it.';
  const isShown =
    asks.length > 0 ||
    (is_standstill && reviews.length > 0) ||
    members.some(({ held, state }) => held && explain(state) === `${waiting}.`);
  return waiting && !isShown ? `Waiting: ${withStop(waiting)}` : undefined;
}

function View({ team }: { team: TeamView }) {
  const { view, task } = useRoute();
  if (task) return <Review key={task} team={team.id} id={task} />;
  if (view === 'land') return <Land team={team} />;
  if (view === 'board') return <Board team={team.id} isActive={team.status === 'active'} />;
  return view === 'timeline' ? <Timeline team={team} /> : <Chat team={team} />;
}

export function TeamPane({ team }: { team: TeamView }) {
  const { view = 'chat', task } = useRoute();
  const [query, setQuery] = useState('');
  const isSearching = query.trim() !== '';
  const endSearch = () => setQuery('');
  // A review says what its own task waits for.
  const obstacle = task ? undefined : obstacleOf(team);
  const tab = (to: Route['view'], label: ReactNode) => (
    <Go
      to={{ view: to, task: undefined, way: undefined }}
      isCurrent={view === to && !task && !isSearching}
      onClick={endSearch}
    >
      {label}
    </Go>
  );
  return (
    <>
      <header className="head">
        <div className="bar">
          <h2 className="label">{team.name}</h2>
          <Spending team={team} />
          <Switch team={team} />
        </div>
        <nav className="tabs" aria-label="Views">
          {tab('chat', 'Chat')}
          {tab('board', <>Board {team.open_tasks > 0 && <span className="tag">{team.open_tasks}</span>}</>)}
          {tab('land', 'Land')}
          {tab('timeline', 'Timeline')}
          <search className="search">
            <Finder label="Search messages and tasks" hint="Search" query={query} onChange={setQuery} />
          </search>
        </nav>
      </header>
      <main className="middle">
        {obstacle && (
          <p className="obstacle">
            <Info size={15} />
            <span>
              <Words text={obstacle} />
            </span>
          </p>
        )}
        <DueReviews team={team} />
        {isSearching ? <SearchResults team={team.id} query={query} onChosen={endSearch} /> : <View team={team} />}
      </main>
    </>
  );
}
