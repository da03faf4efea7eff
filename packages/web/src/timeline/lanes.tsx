import type { OutputOf } from '@teamd/shared/operations/table';
import type { Span } from '@teamd/shared/operations/web';
import type { ScaleTime } from 'd3-scale';
import { use, useState } from 'react';
import { showDuration, showTime } from '../data/format.ts';
import { Go } from '../parts/basics.tsx';
import { Finder } from '../parts/finder.tsx';
import { colourOf, Name, Names } from '../parts/names.tsx';
import { AXIS_HEIGHT, TimeAxis } from './time-axis.tsx';

const BAR_HEIGHT = 14;
/** More would push the usage plots out of reach. */
const FIRST_LANES = 12;
const VERBS = { working: 'worked', waiting: 'waited', paused: 'paused' };

type History = OutputOf<'timeline'>;

interface Scale {
  downtimes: History['downtimes'];
  x: ScaleTime<number, number>;
  end: number;
  width: number;
}

function totalsOf(spans: Span[], end: number): string {
  const totals = Object.entries(VERBS).flatMap(([kind, verb]) => {
    const own = spans.filter((span) => span.kind === kind);
    const ms = own.reduce((sum, { from, to = end }) => sum + to - from, 0);
    return own.length > 0 ? `${verb} ${showDuration(ms)}` : [];
  });
  return totals.join(' · ') || 'no turn yet';
}

function Lane({ lane, downtimes, x, end, width }: Scale & { lane: History['lanes'][number] }) {
  const { id, name, removed, spans } = lane;
  const [left = 0, right = 0] = x.range();
  const bar = (kind: string, from: number, to: number, what: string) => (
    <rect
      key={`${kind} ${from} ${to === end ? '' : to}`}
      className={kind}
      x={x(from)}
      width={Math.max(2, x(Math.min(to, end)) - x(from))}
      height={BAR_HEIGHT}
      rx={2}
    >
      <title>{`${what} for ${showDuration(to - from)} from ${showTime(from, true)}`}</title>
    </rect>
  );
  return (
    <li className="coloured" style={{ ...colourOf(name, use(Names)), paddingInline: `${left}px ${width - right}px` }}>
      <span className="line">
        <Go to={{ member: String(id), tab: undefined, pane: 'side' }}>
          <Name name={name} />
        </Go>
        {removed && <span className="tag">removed</span>}
        <span className="figure">{totalsOf(spans, end)}</span>
      </span>
      <svg
        width={right - left}
        height={BAR_HEIGHT}
        viewBox={`${left} 0 ${right - left} ${BAR_HEIGHT}`}
        role="img"
        aria-label={`${name}: ${totalsOf(spans, end)}`}
      >
        <rect className="track" x={left} width={right - left} height={BAR_HEIGHT} rx={3} />
        {spans.map(({ kind, from, to = end }) => bar(kind, from, to, `${name} ${VERBS[kind]}`))}
        {downtimes
          .filter(({ from }) => from < end)
          .map(({ from, to }) => bar('down', from, to, 'teamd was not running'))}
      </svg>
    </li>
  );
}

export function Lanes({ lanes, ...scale }: Scale & { lanes: History['lanes'] }) {
  const [part, setPart] = useState('');
  const [showsAll, setShowsAll] = useState(false);
  const fitting = lanes.filter(({ name }) => name.toLowerCase().includes(part.trim().toLowerCase()));
  const shown = showsAll ? fitting : fitting.slice(0, FIRST_LANES);
  return (
    <div className="lanes">
      {lanes.length > FIRST_LANES && (
        <p className="line lane-choice">
          <Finder label="Find a worker" query={part} onChange={setPart} />
          <span className="quiet" role="status">
            {shown.length} of {lanes.length}
          </span>
          {fitting.length > FIRST_LANES && (
            <button type="button" className="button" onClick={() => setShowsAll(!showsAll)}>
              {showsAll ? 'Show fewer' : 'Show all'}
            </button>
          )}
        </p>
      )}
      <ul aria-label="Workers over time">
        {shown.map((lane) => (
          <Lane key={lane.id} lane={lane} {...scale} />
        ))}
      </ul>
      <svg width={scale.width} height={AXIS_HEIGHT + 6} aria-hidden>
        <TimeAxis x={scale.x} height={6} />
      </svg>
    </div>
  );
}
