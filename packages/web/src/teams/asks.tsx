import { HOST, isCommand, PUSH } from '@teamd/shared/asks';
import type { Ask, TeamView } from '@teamd/shared/operations/views';
import { useEffect, useState } from 'react';
import { readWhole } from '../chat/source.ts';
import { call } from '../data/api.ts';
import { Action } from '../parts/action.tsx';
import { Scroller } from '../parts/basics.tsx';
import { Diff } from '../parts/diff.tsx';
import { Markdown, visible } from '../parts/markdown.tsx';
import { Avatar, Name, Names } from '../parts/names.tsx';
import { describeAsk } from './attention.ts';

const SETTLING_MS = 500;

/** A card that has just appeared or moved must not take a click that was meant for something else. */
function useIsSettled(place: number): boolean {
  const [settledPlace, settle] = useState<number>();
  useEffect(() => {
    const timer = setTimeout(() => settle(place), SETTLING_MS);
    return () => clearTimeout(timer);
  }, [place]);
  return settledPlace === place;
}

function Request({ ask, text }: { ask: Ask; text: string }) {
  if (ask.kind === 'plan') return <Markdown text={text} />;
  return isCommand(ask.subject) || ask.subject === HOST || ask.subject === PUSH ? (
    <pre className="output">{visible(text)}</pre>
  ) : (
    <Diff text={text} isExact />
  );
}

interface AskProps {
  ask: Ask;
  team: TeamView;
  isElsewhere: boolean;
  place: number;
}

function AskCard({ ask, team, isElsewhere, place }: AskProps) {
  const isDisabled = !useIsSettled(place);
  const [reason, setReason] = useState('');
  const [whole, setWhole] = useState<string>();
  const isPlan = ask.kind === 'plan';
  const isCut = ask.truncated && whole === undefined;
  const decide = (allow: boolean, always?: boolean) => () =>
    call('decide', { id: ask.id, allow, always, reason: reason.trim() || undefined });
  return (
    <article className="ask" aria-label={`${ask.worker} ${describeAsk(ask)}`}>
      <header>
        <Avatar name={ask.worker} />
        <p>
          <Name name={ask.worker} /> {isElsewhere && `of ${team.name} `}
          {describeAsk(ask)}
        </p>
      </header>
      <Scroller label={`Request ${ask.id}`} className={ask.kind}>
        <Request ask={ask} text={whole ?? ask.request} />
      </Scroller>
      <footer>
        {isCut ? (
          <Action tone="primary" run={() => readWhole(team.id, ask.id).then(setWhole)}>
            Show the rest
          </Action>
        ) : (
          <Action tone="primary" isDisabled={isDisabled} run={decide(true)}>
            {isPlan ? 'Approve' : 'Allow'}
          </Action>
        )}
        {!isPlan && !isCut && ask.subject !== PUSH && (
          <Action
            isDisabled={isDisabled}
            run={decide(true, true)}
            title="Allow this exact request from now on, in this team"
          >
            Always
          </Action>
        )}
        <Action tone="danger" isDisabled={isDisabled} run={decide(false)}>
          {isPlan ? 'Reject' : 'Deny'}
        </Action>
        <input
          aria-label={`Reason for ${ask.worker}`}
          placeholder={isPlan ? 'Any comment?' : 'If not, why?'}
          value={reason}
          onChange={({ target }) => setReason(target.value)}
        />
      </footer>
    </article>
  );
}

/** Of every team, since a worker waits whichever team is shown. Oldest first, so a new one moves no button. */
export function Asks({ teams, chosen }: { teams: TeamView[]; chosen?: TeamView }) {
  const open = teams.flatMap((team) => team.asks.map((ask) => ({ ask, team })));
  return (
    <section className="asks" aria-label="Waiting for you" aria-live="polite">
      {open
        .sort((a, b) => a.ask.at.localeCompare(b.ask.at))
        .map(({ ask, team }, place) => (
          <Names key={ask.id} value={team.names}>
            <AskCard ask={ask} team={team} isElsewhere={team !== chosen} place={place} />
          </Names>
        ))}
    </section>
  );
}
