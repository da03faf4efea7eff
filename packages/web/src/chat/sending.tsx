// What has become of the messages that the person has written.
import { useStore } from '@nanostores/react';
import type { OutputOf } from '@teamd/shared/operations/table';
import { oneLine } from '@teamd/shared/text';
import { connection } from '../data/connection.ts';
import { useRoute } from '../data/route.ts';
import { Go, Problem } from '../parts/basics.tsx';
import { visible } from '../parts/markdown.tsx';
import { outboxOf, type Unsent } from './outbox.ts';

export function Failure({ failure }: Pick<Unsent, 'failure'>) {
  const isBack = useStore(connection) === 'open';
  if (!failure?.isOffline || !isBack) return <Problem text={failure?.text} />;
  return (
    <p className="quiet" role="status">
      teamd did not answer. Send it again: it cannot arrive twice.
    </p>
  );
}

/** Says where a message went, if the filter hides it or its reader is not running. */
export function Receipt({ sent }: { sent: OutputOf<'send_message'> }) {
  const { only } = useRoute();
  const { message, matched_recipients: names, dead_recipients: dead } = sent;
  const isHidden = only !== undefined && only !== 'user' && !names.includes(only);
  if (!isHidden && !dead) return null;
  return (
    <p className="quiet receipt" role="status">
      {isHidden && (
        <>
          Sent to {oneLine(names.join(', '), 200)}, outside this filter.{' '}
          <Go to={{ only: undefined, at: message.id }}>Show it</Go>{' '}
        </>
      )}
      {dead && `Not running: ${dead.join(', ')}. The message waits until they are back.`}
    </p>
  );
}

/** `onEdit` is absent while the field holds another text. */
export function UnsentList({ team, onEdit }: { team: string; onEdit?(message: Unsent): void }) {
  const outbox = outboxOf(team);
  const unsent = useStore(outbox.unsent);
  if (unsent.length === 0) return null;
  return (
    <ul className="unsent" aria-label="Not yet sent">
      {unsent.map((message, place) => (
        <li key={message.id}>
          <Failure failure={message.failure} />
          <span className="label">
            {message.mentions && `To ${message.mentions}: `}
            {visible(oneLine(message.text, 300))}
          </span>
          {message.failure ? (
            <>
              <button type="button" className="button" onClick={() => outbox.retry(message.id)}>
                Send again
              </button>
              {onEdit && (
                <button type="button" className="button" onClick={() => onEdit(message)}>
                  Edit
                </button>
              )}
              <button type="button" className="button danger" onClick={() => outbox.remove(message.id)}>
                Discard
              </button>
            </>
          ) : (
            <span className="figure">{place === 0 ? 'sending' : 'waits its turn'}</span>
          )}
        </li>
      ))}
    </ul>
  );
}
