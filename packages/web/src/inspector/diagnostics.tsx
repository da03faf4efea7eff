import type { TeamView } from '@teamd/shared/operations/views';
import { RefreshCw } from 'lucide-react';
import { useState } from 'react';
import { call } from '../data/api.ts';
import { showTime } from '../data/format.ts';
import { useRoute } from '../data/route.ts';
import { useLive } from '../data/use-live.ts';
import { Problem, Scroller } from '../parts/basics.tsx';
import { Words } from '../parts/markdown.tsx';
import { Name } from '../parts/names.tsx';
import { Holdups } from './holdups.tsx';

const TONES = { ok: 'done', warning: 'waiting', failed: 'failed' };

function Why({ team, id }: { team: string; id: string }) {
  const { value, problem } = useLive(
    () => call('why', { id }),
    ({ teams }) => team in teams,
  );
  return (
    <>
      <Problem text={problem} />
      {value?.recipients.map(({ name, state, steps, waiting }) => (
        <div key={name} className="path">
          <p>
            From <Name name={value.from} /> to <Name name={name} />: {state}
          </p>
          <ol>
            {steps.map(({ at, what }) => (
              <li key={`${at} ${what}`}>
                <time className="quiet">{showTime(at, true)}</time> {what}
              </li>
            ))}
          </ol>
          {waiting && (
            <p>
              <Words text={waiting} />
            </p>
          )}
        </div>
      ))}
    </>
  );
}

function Doctor({ team }: { team: string }) {
  const { value, problem } = useLive(
    () => call('doctor', { team }),
    () => false,
  );
  if (!value) return problem ? <Problem text={problem} /> : <p className="quiet">Checking…</p>;
  return (
    <ul className="checks">
      {value.checks.map(({ name, status, detail, fix }) => (
        <li key={`${name} ${detail}`}>
          <span className={`state ${TONES[status]}`}>
            {name}: {status}
          </span>
          <p>
            <Words text={fix ? `${detail} ${fix}` : detail} />
          </p>
        </li>
      ))}
    </ul>
  );
}

export function Diagnostics({ team }: { team: TeamView }) {
  const { why } = useRoute();
  const [run, setRun] = useState(0);
  const holdups = <Holdups team={team} />;
  return (
    <Scroller label="Diagnostics" className="sheet">
      {!why && holdups}
      <h3>{why ? `Path of ${why}` : 'Path of a message'}</h3>
      {why ? (
        <Why key={why} team={team.id} id={why} />
      ) : (
        <p className="quiet">
          Choose a message's delivery state in the chat, to see where it is and what it waits for.
        </p>
      )}
      {why && holdups}
      <h3 className="line">
        Doctor
        <button type="button" className="icon-button" aria-label="Check again" onClick={() => setRun(run + 1)}>
          <RefreshCw size={14} />
        </button>
      </h3>
      <Doctor key={run} team={team.id} />
    </Scroller>
  );
}
