import { PUSH } from '@teamd/shared/asks';
import type { Ask, TeamView } from '@teamd/shared/operations/views';
import { ChevronsDown, ChevronsUp, Folder } from 'lucide-react';
import { useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from 'react';
import { readWhole } from '../chat/source.ts';
import { call } from '../data/api.ts';
import { Action } from '../parts/action.tsx';
import { Scroller } from '../parts/basics.tsx';
import { visible } from '../parts/markdown.tsx';
import { Avatar, Name } from '../parts/names.tsx';
import { describeAsk } from '../teams/attention.ts';
import { Request } from './request.tsx';
import { useSight } from './use-sight.ts';

const SETTLING_MS = 500;

const noteItem = (id: string) => `teamd-note-${id}`;

/** Buttons that have just appeared or moved must not take a click that was meant for something else. */
function useIsSettled(layout: string): boolean {
  const [settled, settle] = useState<string>();
  useEffect(() => {
    const timer = setTimeout(() => settle(layout), SETTLING_MS);
    return () => {
      clearTimeout(timer);
      settle(undefined);
    };
  }, [layout]);
  return settled === layout;
}

interface CardProps {
  ask: Ask;
  team: TeamView;
  project: string;
  onLeavingWithFocus(): void;
}

export function AskCard({ ask, team, project, onLeavingWithFocus }: CardProps) {
  const card = useRef<HTMLElement>(null);
  const scroller = useRef<HTMLElement>(null);
  const [note, setNote] = useState(() => sessionStorage.getItem(noteItem(ask.id)) ?? '');
  /** Set while the card takes the whole height. */
  const [whole, setWhole] = useState<string>();
  const isOpen = whole !== undefined;
  const text = whole ?? ask.request;
  const { fits, isRead, readOn } = useSight(scroller, text);
  const isSeen = isOpen ? isRead : fits && !ask.truncated;
  const isSettled = useIsSettled(`${isOpen} ${fits}`);

  const leave = useEffectEvent(onLeavingWithFocus);
  useLayoutEffect(() => {
    const element = card.current;
    return () => void (element?.contains(document.activeElement) && leave());
  }, []);

  const show = (next: string | undefined) => {
    setWhole(next);
    scroller.current?.focus();
  };
  const open = async () => show(ask.truncated ? await readWhole(team.id, ask.id) : ask.request);
  const decide = (allow: boolean, always?: boolean) => async () => {
    await call('decide', { id: ask.id, allow, always, reason: note.trim() || undefined });
    sessionStorage.removeItem(noteItem(ask.id));
  };
  const isPlan = ask.kind === 'plan';
  const cannotAllow = !isSeen || !isSettled;
  return (
    <article
      ref={card}
      className="ask"
      tabIndex={-1}
      data-open={isOpen || undefined}
      aria-label={`${ask.worker} of ${team.name} in ${project} ${describeAsk(ask)}`}
      aria-keyshortcuts="Alt+R"
    >
      <header>
        <Avatar name={ask.worker} />
        <p>
          <Name name={ask.worker} /> {describeAsk(ask)}
        </p>
        <p className="place" title={team.project}>
          <Folder size={13} /> {visible(project)} · {team.name}
        </p>
      </header>
      <Scroller ref={scroller} label={`Request ${ask.id}`} className={ask.kind}>
        <Request kind={ask.kind} subject={ask.subject} text={text} />
      </Scroller>
      {(isOpen || !isSeen) && (
        <div className="rest">
          {!isOpen && (
            <Action icon={ChevronsDown} run={open}>
              Show the rest
            </Action>
          )}
          {isOpen && !fits && (
            // No Action, which would take quick clicks for a double one.
            <button type="button" className="button" aria-disabled={isSeen} onClick={() => isSeen || readOn()}>
              <ChevronsDown size={14} /> Read on
            </button>
          )}
          <span>{isSeen ? 'That is all of it.' : `See all of it to ${isPlan ? 'approve' : 'allow'} it.`}</span>
          {isOpen && (
            <button type="button" className="icon-button" aria-label="Make smaller" onClick={() => show(undefined)}>
              <ChevronsUp size={16} />
            </button>
          )}
        </div>
      )}
      <footer>
        <input
          aria-label={`Reason for ${ask.worker}`}
          placeholder={`A reason or a note for ${ask.worker}`}
          maxLength={10_000}
          value={note}
          onChange={({ target }) => {
            setNote(target.value);
            sessionStorage.setItem(noteItem(ask.id), target.value);
          }}
        />
        <Action tone="primary" isDisabled={cannotAllow} run={decide(true)}>
          {isPlan ? 'Approve' : 'Allow'}
        </Action>
        {!isPlan && ask.subject !== PUSH && (
          <Action
            isDisabled={cannotAllow}
            run={decide(true, true)}
            title="Allow this exact request from now on, in this team"
          >
            Always
          </Action>
        )}
        <Action tone="danger" isDisabled={!isSettled} run={decide(false)}>
          {isPlan ? 'Reject' : 'Deny'}
        </Action>
      </footer>
    </article>
  );
}
