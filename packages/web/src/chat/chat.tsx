import { useStore } from '@nanostores/react';
import type { ChatMessage, TeamView } from '@teamd/shared/operations/views';
import { MessagesSquare, X } from 'lucide-react';
import { type Ref, useEffect, useImperativeHandle, useRef } from 'react';
import { call } from '../data/api.ts';
import { useFeed } from '../data/feed.ts';
import { numberOf } from '../data/format.ts';
import { useRoute } from '../data/route.ts';
import { Empty, Go, Problem } from '../parts/basics.tsx';
import { FeedList } from '../parts/feed-list.tsx';
import { Name } from '../parts/names.tsx';
import { Skip } from '../parts/skips.tsx';
import { Composer } from './composer.tsx';
import { Message } from './message.tsx';
import { chatSource } from './source.ts';

const isUnread = ({ to }: ChatMessage) => to.some(({ name, state }) => name === 'user' && state === 'queued');

/** The person's own mail counts as read once it has been in a tab that they can see. */
function useReceipt(team: string, through: string | undefined): void {
  useEffect(() => {
    if (!through) return;
    // If it fails, the mail stays unread, which loses nothing.
    const mark = () => document.hidden || call('chat_seen', { team, through }).catch(() => {});
    mark();
    document.addEventListener('visibilitychange', mark);
    return () => document.removeEventListener('visibilitychange', mark);
  }, [team, through]);
}

interface MessagesProps {
  team: TeamView;
  only?: string;
  at?: string;
  ref: Ref<{ goToEnd(): void }>;
}

function Messages({ team, only, at, ref }: MessagesProps) {
  const feed = useFeed(chatSource(team.id, only), at ? numberOf(at) : undefined);
  const { items, problem } = useStore(feed.state);
  const isAtEnd = useStore(feed.isFollowed);
  useImperativeHandle(ref, () => feed, [feed]);
  useReceipt(team.id, isAtEnd && !only && team.status === 'active' ? items?.findLast(isUnread)?.id : undefined);

  if (!items)
    return (
      <div className="feed">
        <Problem text={problem} />
      </div>
    );
  if (items.length === 0) {
    return (
      <Empty icon={MessagesSquare} title={only ? `No messages from or to ${only}` : 'No messages yet'}>
        {team.status === 'active' && <p>Ask the lead to give its workers a job, or write to one yourself below.</p>}
      </Empty>
    );
  }
  return (
    <>
      <Problem text={problem} />
      <FeedList label="Messages" feed={feed} rows={items}>
        {(message) => <Message key={message.id} team={team.id} message={message} isMarked={message.id === at} />}
      </FeedList>
    </>
  );
}

export function Chat({ team }: { team: TeamView }) {
  const { only, at } = useRoute();
  const messages = useRef<{ goToEnd(): void }>(null);
  return (
    <>
      {only && (
        <p className="filter">
          <span>
            Only messages from or to <Name name={only} />
          </span>
          <Go to={{ only: undefined }} className="button">
            <X size={14} /> Show all
          </Go>
        </p>
      )}
      {team.status === 'active' && <Skip to={['.composer textarea']}>Skip the messages</Skip>}
      <Messages key={`${only} ${at}`} ref={messages} team={team} only={only} at={at} />
      {team.status === 'active' && (
        <Composer
          team={team}
          addressee={only === 'user' ? undefined : only}
          onSent={() => messages.current?.goToEnd()}
        />
      )}
    </>
  );
}
