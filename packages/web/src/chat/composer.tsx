import { mentionsFor } from '@teamd/shared/handles';
import type { OutputOf } from '@teamd/shared/operations/table';
import type { TeamView } from '@teamd/shared/operations/views';
import { SendHorizontal } from 'lucide-react';
import { type KeyboardEvent, useEffect, useEffectEvent, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { Avatar } from '../parts/names.tsx';
import { keep, outboxOf, type Unsent } from './outbox.ts';
import { Failure, Receipt, UnsentList } from './sending.tsx';

const OPEN_HANDLE = /(?<=^|\s)@([\w.-]*)$/;

const draftItem = (team: string) => `teamd-draft-${team}`;
/** The message that the draft was, whose id must outlive a reload as the draft does. */
const returnedItem = (team: string) => `teamd-returned-${team}`;

interface ComposerProps {
  team: TeamView;
  /** Who gets a text that opens with no handle. */
  addressee?: string;
  onSent(): void;
}

export function Composer({ team, addressee, onSent }: ComposerProps) {
  const field = useRef<HTMLTextAreaElement>(null);
  const outbox = outboxOf(team.id);
  const [text, setText] = useState(() => sessionStorage.getItem(draftItem(team.id)) ?? '');
  const [caret, setCaret] = useState<number>();
  const [choice, setChoice] = useState(0);
  const [sent, setSent] = useState<OutputOf<'send_message'>>();
  const [returned, showReturned] = useState<Unsent | null>(() =>
    JSON.parse(sessionStorage.getItem(returnedItem(team.id)) ?? 'null'),
  );
  const setReturned = (message: Unsent | null) => {
    keep(returnedItem(team.id), JSON.stringify(message));
    showReturned(message);
  };

  const typed = caret === undefined ? undefined : OPEN_HANDLE.exec(text.slice(0, caret))?.[1]?.toLowerCase();
  const names = [...team.members.map(({ name }) => name), 'all'];
  const offers = typed === undefined ? [] : names.filter((name) => name.startsWith(typed));
  const offered = offers[choice % offers.length];

  const edit = (next: string, nextCaret?: number) => {
    keep(draftItem(team.id), next);
    setText(next);
    setCaret(nextCaret);
    setChoice(0);
    setReturned(null);
  };
  const complete = (name: string) => {
    const start = text.slice(0, caret).replace(OPEN_HANDLE, `@${name} `);
    flushSync(() => edit(start + text.slice(caret)));
    field.current?.setSelectionRange(start.length, start.length);
  };
  const send = () => {
    if (!text.trim()) return;
    const mentions = mentionsFor(text, addressee);
    const isRepeat = returned?.text === text && String(returned.mentions) === String(mentions);
    outbox.add({ id: isRepeat ? returned.id : crypto.randomUUID(), text, mentions });
    edit('');
    setSent(undefined);
  };
  /** Puts a message that was not sent back into the field, for the same reader. */
  const takeBack = (message: Unsent) => {
    const isForSame = String(message.mentions) === String(mentionsFor(message.text, addressee));
    edit(isForSame || !message.mentions ? message.text : `@${message.mentions} ${message.text}`);
    setReturned(message);
    outbox.remove(message.id);
  };
  const onUnsent = useEffectEvent(([only, ...others]: readonly Unsent[]) => {
    if (only?.failure && others.length === 0 && text === '') takeBack(only);
  });
  const onDelivered = useEffectEvent((result: typeof sent) => {
    setSent(result);
    onSent();
  });
  useEffect(() => outbox.unsent.listen((unsent) => onUnsent(unsent)), [outbox]);
  useEffect(() => outbox.lastSent.listen((result) => onDelivered(result)), [outbox]);
  const onKeyDown = (event: KeyboardEvent) => {
    const whileOffering: Record<string, () => void> = {
      ArrowDown: () => setChoice(choice + 1),
      ArrowUp: () => setChoice(choice + offers.length - 1),
      Escape: () => setCaret(undefined),
      Tab: () => complete(offered as string),
      Enter: () => complete(offered as string),
    };
    const act = offered ? whileOffering[event.key] : event.key === 'Enter' ? send : undefined;
    if (!act || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    act();
  };

  return (
    <div className="composer">
      {sent && <Receipt sent={sent} />}
      <UnsentList team={team.id} onEdit={text === '' ? takeBack : undefined} />
      <Failure failure={returned?.failure} />
      {offered && (
        <div className="offers" role="listbox" id="offers" aria-label="Members">
          {offers.map((name) => (
            <div
              key={name}
              id={`offer-${name}`}
              role="option"
              tabIndex={-1}
              aria-selected={name === offered}
              onMouseDown={(event) => {
                event.preventDefault();
                complete(name);
              }}
            >
              <Avatar name={name} /> {name}
              <span className="figure">
                {team.members.find((one) => one.name === name)?.activity ?? 'every worker'}
              </span>
            </div>
          ))}
        </div>
      )}
      <div className="entry">
        <textarea
          ref={field}
          rows={1}
          aria-label="Message"
          aria-autocomplete="list"
          aria-controls={offered && 'offers'}
          aria-activedescendant={offered && `offer-${offered}`}
          placeholder={addressee ? `Write to ${addressee}` : 'Type @ to write to a member'}
          value={text}
          onChange={({ target }) => edit(target.value, target.selectionStart)}
          onClick={() => setCaret(undefined)}
          onBlur={() => setCaret(undefined)}
          onKeyDown={onKeyDown}
        />
        <button type="button" className="button primary" aria-label="Send" disabled={!text.trim()} onClick={send}>
          <SendHorizontal size={16} />
        </button>
      </div>
    </div>
  );
}
