import type { TeamView } from '@teamd/shared/operations/views';
import { GitMerge } from 'lucide-react';
import { useEffect, useRef } from 'react';
import { changesStates } from '../board/status.tsx';
import { call } from '../data/api.ts';
import { changes, hasEvent } from '../data/connection.ts';
import { Empty, Problem, Scroller } from '../parts/basics.tsx';
import { Delivery, PullRequest } from './delivery.tsx';
import { LandedWork } from './landed.tsx';
import { Merge } from './merge.tsx';
import { OtherGates, Queue, SentBack } from './queue.tsx';
import { useAsked } from './use-asked.ts';

function useLanding(team: string) {
  const land = useAsked(
    () => call('land', { team }),
    ({ delivery }) => delivery?.outcome === 'running',
  );
  const live = useAsked(
    () => call('live_gates', { team }),
    ({ gates }) => gates.length > 0,
  );
  useEffect(
    () =>
      changes.listen((news) => {
        if (news.everything || changesStates(news, team)) land.askAgain();
        if (hasEvent(news, team, /^gate\./)) live.askAgain();
      }),
    [team, land.askAgain, live.askAgain],
  );
  return { land: land.value, gates: live.value?.gates ?? [], problem: land.problem ?? live.problem };
}

function Active({ team }: { team: TeamView }) {
  const { land, gates, problem } = useLanding(team.id);
  const progress = useRef<HTMLDivElement>(null);
  if (!land) return <Problem text={problem} />;
  const { branch, queue, sent_back, landed, delivery, pull_request } = land;
  if (!branch && gates.length + sent_back.length === 0) {
    return (
      <Empty icon={GitMerge} title="Nothing to land">
        <p>No worker of this team has a workspace, so their changes are in your folder already.</p>
        <p>Ask the lead for workers with worktrees. Their finished tasks are then checked here, and you merge them.</p>
      </Empty>
    );
  }
  const own = gates.filter(({ for_delivery }) => for_delivery);
  const others = gates.filter((gate) => !gate.for_delivery && !queue.some(({ id }) => id === gate.task));
  return (
    <>
      <Problem text={problem} />
      <Scroller label="Landing" className="land">
        <div ref={progress} tabIndex={-1} className="progress">
          {delivery && <Delivery delivery={delivery} gates={own} />}
          {pull_request && <PullRequest {...pull_request} />}
        </div>
        {branch && <Queue land={land} gates={gates} />}
        <OtherGates gates={others} />
        <SentBack tasks={sent_back} />
        {branch && <LandedWork team={team.id} land={land} />}
        {branch && delivery?.outcome !== 'running' && (
          <Merge
            team={team.id}
            work={`${landed.at(-1)?.commit} ${landed.length} ${delivery?.at}`}
            isPullOpen={pull_request?.is_open ?? false}
            onStarted={() => progress.current?.focus()}
          />
        )}
      </Scroller>
    </>
  );
}

export function Land({ team }: { team: TeamView }) {
  if (team.status === 'active') return <Active team={team} />;
  return (
    <Empty icon={GitMerge} title="This team has ended">
      <p>
        <code>teamd report --team {team.name}</code> names the branches that hold what was never merged.
      </p>
    </Empty>
  );
}
