import { useStore } from '@nanostores/react';
import type { MemberView, Step } from '@teamd/shared/operations/views';
import { pairSteps } from '@teamd/shared/steps';
import { ScrollText } from 'lucide-react';
import { useEffect, useMemo } from 'react';
import { call } from '../data/api.ts';
import { changes } from '../data/connection.ts';
import { type Feed, type Source, useFeed } from '../data/feed.ts';
import { Empty, Problem } from '../parts/basics.tsx';
import { FeedList } from '../parts/feed-list.tsx';
import { StepRow } from './step.tsx';

const WRITING_LAG_MS = 1_000;

function transcriptSource(id: number): Source<Step> {
  return {
    positionOf: ({ position }) => position,
    isOfConcern: ({ members }) => members.includes(id),
    async read(range) {
      const { steps, ...rest } = await call('transcript', { member_id: id, limit: 100, ...range });
      return { items: steps, ...rest };
    },
  };
}

/** A lead's CLI writes its transcript a moment after its hooks have told of a step. */
function useSecondLook(feed: Feed<Step>, isNeeded: boolean): void {
  useEffect(() => {
    if (!isNeeded) return;
    const lookLater = () => setTimeout(() => feed.refresh(), WRITING_LAG_MS);
    let timer = lookLater();
    const unsubscribe = changes.subscribe(() => {
      if (!feed.source.isOfConcern(changes.get())) return;
      clearTimeout(timer);
      timer = lookLater();
    });
    return () => {
      unsubscribe();
      clearTimeout(timer);
    };
  }, [feed, isNeeded]);
}

export function Transcript({ member, cwd }: { member: MemberView; cwd: string }) {
  const feed = useFeed(transcriptSource(member.id));
  const { items, unavailable, problem } = useStore(feed.state);
  const rows = useMemo(() => items && pairSteps(items), [items]);
  useSecondLook(feed, member.kind !== 'worker');

  if (!rows) return <Problem text={problem} />;
  if (rows.length === 0) {
    return (
      <Empty icon={ScrollText} title={unavailable ? 'No transcript' : 'No turn yet'}>
        <p>{unavailable ?? `Write to @${member.name} in the chat, and each of its steps will show here.`}</p>
      </Empty>
    );
  }
  return (
    <>
      <Problem text={problem} />
      <FeedList label={`Transcript of ${member.name}`} feed={feed} rows={rows}>
        {(step) => <StepRow key={step.position} step={step} cwd={cwd} />}
      </FeedList>
    </>
  );
}
