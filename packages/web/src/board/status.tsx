import type { State } from '@teamd/shared/operations/state';
import type { Changes } from '@teamd/shared/web';
import { hasEvent } from '../data/connection.ts';
import { showTime } from '../data/format.ts';
import { Words } from '../parts/markdown.tsx';

const TONES = {
  running: 'working',
  needs_person: 'waiting',
  stuck: 'failed',
  waiting: 'idle',
  done: 'done',
  cancelled: 'idle',
};

const ISO_TIME = /\d{4}-\d\d-\d\dT[\d:.]{12}Z/g;

export const toneOf = ({ kind }: State) => TONES[kind];

/** A task's state follows its worker's. A step, mail on its way and a count of tokens change neither. */
export const changesStates = (news: Changes, team: string) =>
  hasEvent(news, team, /^(?!step\.|mail\.|usage\.|lead\.moved)/);

export function StatusLabel({ task: { state } }: { task: { state: State } }) {
  return <span className={`state ${toneOf(state)}`}>{state.label}</span>;
}

/** `brief` is the start of the reason, for a card. */
export function Why({ state, brief }: { state: State; brief?: boolean }) {
  const { reason, on_page: remedy = state.remedy } = state;
  if (!reason) return null;
  return (
    <span className={brief ? 'why brief' : 'why'}>
      <span>
        <Words text={reason.replace(ISO_TIME, (time) => showTime(time))} />
      </span>
      {remedy && !brief && (
        <span className="quiet">
          <Words text={remedy} />
        </span>
      )}
    </span>
  );
}
