// The bar under a review: the comments that wait, and the buttons that send them or approve.
import type { TaskDetail } from '@teamd/shared/operations/review';
import { counted } from '@teamd/shared/text';
import { Check, ListPlus, RefreshCw, Send, TriangleAlert, Undo2 } from 'lucide-react';
import { useState } from 'react';
import { go } from '../data/route.ts';
import { Action, remark } from '../parts/action.tsx';
import { FormDialog } from '../parts/dialog.tsx';
import { callOnce } from './call-once.ts';
import type { Comments } from './comments.ts';
import { Unsent } from './unsent.tsx';

interface DecisionProps {
  team: string;
  detail: TaskDetail;
  /** The worker whose attempt is being read. */
  attempt?: string;
  /** Of the work that is being read. */
  mark: string;
  comments: Comments;
  /** Given while that work is not the latest. */
  showLatest?(): void;
  /** Given while that work is an attempt that is over, and so not what a verdict would be about. */
  leaveAttempt?(): void;
}

function Approve({ team, detail: { task, can, seen }, comments }: DecisionProps) {
  // What was agreed to in the dialog is the task as it was when that opened.
  const [asked, setAsked] = useState<string>();
  const isOverGate = can.approve === 'over_gate';
  const hasUnsent = comments.toSend.length > 0 || comments.text.trim() !== '';
  const approve = (as: string) => callOnce('task_review', { team, id: task.id, verdict: 'approve', seen: as });
  return (
    <>
      <Action
        icon={isOverGate ? TriangleAlert : Check}
        tone={isOverGate ? 'danger' : hasUnsent ? undefined : 'primary'}
        run={async () => (isOverGate || hasUnsent ? setAsked(seen) : approve(seen))}
      >
        {isOverGate ? 'Approve over the failing gate' : 'Approve'}
      </Action>
      {asked && (
        <FormDialog
          title={
            isOverGate ? `Approve ${task.id} although its gate fails?` : `Approve ${task.id} without your comments?`
          }
          deed="Approve anyway"
          isGrave={isOverGate}
          run={() => approve(asked)}
          onClose={() => setAsked(undefined)}
        >
          {isOverGate && (
            <p className="warning">
              The work that failed is taken as it is, and {task.assignee} is stopped. The task is marked as overridden,
              and later tasks may fail the same gate because of it.
            </p>
          )}
          {hasUnsent && <p>Your comments are not sent. They stay here, and can become a follow-up task afterwards.</p>}
        </FormDialog>
      )}
    </>
  );
}

function SendButtons({ team, detail: { task, can, seen, contested }, attempt, mark, comments }: DecisionProps) {
  const { text, toSend } = comments;
  const verdict = can.comments;
  if (!verdict) return null;
  const send = async (to?: string) => {
    const lines = toSend.map(({ path, side, line, text, comment, mark: its }) => ({
      path,
      side,
      line,
      text,
      comment,
      earlier: its !== mark,
    }));
    const made = await callOnce('task_review', {
      team,
      id: task.id,
      verdict,
      seen,
      attempt: to,
      text,
      comments: lines,
    });
    comments.forget(text, toSend);
    if (verdict === 'message')
      remark.set(`Your comments are sent to ${task.assignee}. The chat shows when they have been read.`);
    if (verdict === 'follow_up' && made.task) go({ task: made.task.id });
  };
  const isEmpty = toSend.length === 0 && text.trim() === '';
  const button = (icon: typeof Send, label: string, to?: string, title?: string) => (
    <Action icon={icon} tone={isEmpty ? undefined : 'primary'} title={title} isDisabled={isEmpty} run={() => send(to)}>
      {label}
    </Action>
  );
  if (verdict === 'follow_up') return button(ListPlus, 'Create a follow-up task');
  if (verdict === 'message') return button(Send, `Send to ${task.assignee}`);
  if (!contested) return button(Undo2, 'Send back');
  return (
    <>
      {toSend.length === 0 && button(Undo2, 'Send all back')}
      {attempt &&
        button(Undo2, `Go on with ${attempt} alone`, attempt, 'The other attempts end, and stay on their branches.')}
    </>
  );
}

function explain({ task, can, contested }: TaskDetail): string {
  if (can.comments === 'follow_up')
    return 'This task is done. Comments become a new task, which comes back to you for review.';
  if (can.comments === 'message') return `${task.assignee} has the task, and gets your comments as a message.`;
  if (!can.comments) return 'Your comments are kept in this browser until the task can take them.';
  if (task.reviewer && task.reviewer !== 'user') return `If you decide, you do so in the place of ${task.reviewer}.`;
  return contested ? 'Pick an attempt above, or say what is to change.' : 'Approve it, or say what is to change.';
}

/** A verdict is offered only under the work that it is about. */
function Buttons(props: DecisionProps) {
  const { detail, comments, showLatest, leaveAttempt } = props;
  const elsewhere = comments.all.length - comments.toSend.length;
  const others = `${counted(elsewhere, 'comment')} on other attempts`;
  if (leaveAttempt) {
    return (
      <div className="buttons">
        <p className="quiet">You are reading an attempt that is over.</p>
        <button type="button" className="button" onClick={leaveAttempt}>
          Show the task's changes
        </button>
      </div>
    );
  }
  if (showLatest) {
    return (
      <div className="buttons">
        <p className="warning" role="status">
          The work has changed since you opened it. Your comments keep the lines that they quote.
        </p>
        <button type="button" className="button primary" onClick={showLatest}>
          <RefreshCw size={14} /> Show the latest work
        </button>
      </div>
    );
  }
  return (
    <div className="buttons">
      <p className="quiet">
        {explain(detail)} {elsewhere > 0 && detail.contested && `You have ${others}.`}
      </p>
      {elsewhere > 0 && !detail.contested && (
        <Action run={async () => comments.keep((one) => comments.toSend.includes(one))}>Drop {others}</Action>
      )}
      <SendButtons {...props} />
      {detail.can.approve && <Approve {...props} />}
    </div>
  );
}

export function Decision(props: DecisionProps) {
  const { detail, mark, comments, showLatest } = props;
  const { can } = detail;
  const hasDraft = comments.all.length > 0 || comments.text !== '';
  if (!can.comments && !can.approve && !hasDraft && !showLatest) return null;
  return (
    <section className="decision" aria-label="Your review">
      <Unsent comments={comments} mark={mark} />
      <textarea
        aria-label="Comment on the whole task"
        placeholder="Comment on the whole task"
        rows={1}
        value={comments.text}
        onChange={({ target }) => comments.setText(target.value)}
      />
      <Buttons {...props} />
    </section>
  );
}
