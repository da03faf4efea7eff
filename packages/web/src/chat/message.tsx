import { wishOf } from '@teamd/shared/asks';
import type { ChatMessage } from '@teamd/shared/operations/views';
import { oneLine } from '@teamd/shared/text';
import { Check, CheckCheck, CircleAlert, CircleSlash, Clock, Info, Reply, ShieldQuestion, Undo2 } from 'lucide-react';
import { memo, useState } from 'react';
import { showTime, showTool } from '../data/format.ts';
import { Action } from '../parts/action.tsx';
import { Go } from '../parts/basics.tsx';
import { Markdown, visible, Words } from '../parts/markdown.tsx';
import { Avatar, Name } from '../parts/names.tsx';
import { readWhole } from './source.ts';

const STATE_ICONS = {
  queued: Clock,
  handed: Check,
  seen: CheckCheck,
  answered: Reply,
  unanswered: CircleSlash,
  interrupted: CircleSlash,
  failed: CircleAlert,
  withdrawn: Undo2,
};

function Deliveries({ message: { id, to } }: { message: ChatMessage }) {
  return (
    <Go
      to={{ why: id, tab: 'diagnostics', task: undefined, pane: 'side' }}
      className="deliveries"
      title={`Show the path of ${id}`}
    >
      {to.map(({ name, state, copy }) => {
        const Icon = STATE_ICONS[state];
        return (
          <span key={name} className={state}>
            {copy ? 'cc' : 'to'} {name === 'user' ? 'you' : name} <Icon size={12} /> {state}
          </span>
        );
      })}
    </Go>
  );
}

function Heading({ message }: { message: ChatMessage }) {
  const { from, kind, task_id: task, created_at: at, approval } = message;
  return (
    <header>
      {from === 'system' || approval ? <b>{approval ? 'Approval' : 'teamd'}</b> : <Name name={from} />}
      {kind === 'plan' && <span className="tag">plan</span>}
      {task && (
        <Go to={{ task }} className="tag">
          {task}
        </Go>
      )}
      {message.to.length > 0 && <Deliveries message={message} />}
      <time dateTime={at} title={message.id}>
        {showTime(at)}
      </time>
    </header>
  );
}

function Body({ message: { kind, from, approval }, text }: { message: ChatMessage; text: string }) {
  if (approval) {
    return (
      <p>
        <Name name={approval.worker} /> asked to {wishOf(approval.subject, showTool)}{' '}
        <code>{visible(oneLine(text.trim().replace(/\n+/g, ' ↵ '), 300))}</code>:{' '}
        {approval.ending ?? 'waiting for an answer'}
        {approval.reason && <q className="reason">{visible(approval.reason)}</q>}
      </p>
    );
  }
  if (kind !== 'system' && from !== 'system') return <Markdown text={text} />;
  return (
    <p className="plain">
      <Words text={text} />
    </p>
  );
}

export const Message = memo(
  ({ team, message, isMarked }: { team: string; message: ChatMessage; isMarked: boolean }) => {
    const [whole, setWhole] = useState<string>();
    const { id, from, kind, approval } = message;
    const isNotice = from === 'system' || approval !== undefined;
    const NoticeIcon = approval ? ShieldQuestion : Info;
    return (
      <article className={`message ${isNotice ? 'notice' : kind}`} data-id={id} data-marked={isMarked || undefined}>
        {isNotice ? <NoticeIcon size={16} /> : <Avatar name={from} />}
        <div>
          <Heading message={message} />
          <Body message={message} text={whole ?? message.text} />
          {message.truncated && !approval && whole === undefined && (
            <Action run={() => readWhole(team, id).then(setWhole)}>Show the rest</Action>
          )}
        </div>
      </article>
    );
  },
);
