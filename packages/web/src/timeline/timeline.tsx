import type { OutputOf } from '@teamd/shared/operations/table';
import type { TeamView } from '@teamd/shared/operations/views';
import { scaleTime } from 'd3-scale';
import { ChartGantt } from 'lucide-react';
import { useCallback, useState } from 'react';
import { call } from '../data/api.ts';
import { hasEvent } from '../data/connection.ts';
import { useLive } from '../data/use-live.ts';
import { useNow } from '../data/use-now.ts';
import { Empty, Problem, Scroller } from '../parts/basics.tsx';
import { Lanes } from './lanes.tsx';
import { UsagePlot } from './usage-plot.tsx';

const MARGIN = { left: 76, right: 8 };
const SHORTEST_MS = 3_000;

function Charts({ team, history }: { team: TeamView; history: OutputOf<'timeline'> }) {
  const { from, to, lanes, downtimes, usage } = history;
  const [width, setWidth] = useState(0);
  const measure = useCallback((element: HTMLDivElement) => {
    const observer = new ResizeObserver(() => setWidth(element.clientWidth));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  const spans = lanes.flatMap((lane) => lane.spans);
  const isUnderWay = spans.some((span) => span.to === undefined);
  const now = useNow(isUnderWay && to === undefined);
  // A team that rests does not push its work into a corner.
  const end = isUnderWay
    ? (to ?? now)
    : spans.reduce((last, span) => Math.max(last, span.to ?? 0), usage.at(-1)?.at ?? 0);
  const x = scaleTime([from, Math.max(end, from + SHORTEST_MS)], [MARGIN.left, width - MARGIN.right]);
  const hasDollars = team.usage.usd !== undefined || team.budget?.usd !== undefined;
  return (
    <div ref={measure} className="charts">
      <h3 className="line">
        Who worked, and who waited
        <span className="figure legend">
          <span className="working">working</span> <span className="waiting">awaiting approval</span>{' '}
          <span className="paused">paused</span> <span className="track">idle</span>{' '}
          {downtimes.length > 0 && <span className="down">teamd not running</span>}
        </span>
      </h3>
      {width > 0 && (
        <>
          <Lanes lanes={lanes} downtimes={downtimes} x={x} end={end} width={width} />
          {hasDollars && <UsagePlot points={usage} unit="usd" budget={team.budget?.usd} x={x} width={width} />}
          <UsagePlot points={usage} unit="tokens" budget={team.budget?.tokens} x={x} width={width} />
        </>
      )}
    </div>
  );
}

export function Timeline({ team }: { team: TeamView }) {
  const { value, problem } = useLive(
    () => call('timeline', { team: team.id }),
    (news) => hasEvent(news, team.id, /^(turn|approval|worker|usage|team)\./),
  );
  if (!value) return <Problem text={problem} />;
  if (value.lanes.every(({ spans }) => spans.length === 0)) {
    return (
      <Empty icon={ChartGantt} title="No worker has had a turn">
        <p>Give one a job in the chat. Its turns, its waits and what they cost will show here.</p>
      </Empty>
    );
  }
  return (
    <Scroller label="Timeline" className="sheet">
      <Problem text={problem} />
      <Charts team={team} history={value} />
    </Scroller>
  );
}
