import type { LineComment } from '@teamd/shared/operations/changes';
import { Trash2 } from 'lucide-react';
import { type KeyboardEvent, useEffect, useRef } from 'react';
import { visible } from '../parts/markdown.tsx';

/** Replaces the comment on the same line, and removes it if it is empty. */
export type Write = (comment: LineComment) => void;

export const placeOf = ({ side, line }: Pick<LineComment, 'side' | 'line'>) =>
  `${side === 'old' ? 'old line' : 'line'} ${line}`;

export const isSameLine = (a: LineComment, b: LineComment) =>
  a.path === b.path && a.side === b.side && a.line === b.line && a.text === b.text;

interface Props {
  comment: LineComment;
  write?: Write;
  /** It takes the focus when this becomes true. */
  isActive?: boolean;
  onFocus?(): void;
  /** With whether the focus should go back to the line. */
  onLeave?(returnsFocus: boolean): void;
}

/** Always a text box, so there is nothing to save and nothing to lose. */
export function Comment({ comment, write, isActive, onFocus, onLeave }: Props) {
  const box = useRef<HTMLTextAreaElement>(null);
  useEffect(() => {
    if (isActive) box.current?.focus();
  }, [isActive]);
  if (!write) return <p className="line-comment plain">{visible(comment.comment)}</p>;
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== 'Escape' && !(event.key === 'Enter' && (event.metaKey || event.ctrlKey))) return;
    event.preventDefault();
    event.stopPropagation();
    onLeave?.(true);
  };
  const remove = () => {
    write({ ...comment, comment: '' });
    onLeave?.(true);
  };
  return (
    <div className="line-comment">
      <textarea
        ref={box}
        rows={1}
        aria-label={`Your comment on ${placeOf(comment)} of ${visible(comment.path)}`}
        placeholder="What should change here?"
        value={comment.comment}
        onChange={(event) => write({ ...comment, comment: event.target.value })}
        onFocus={onFocus}
        onBlur={() => comment.comment && onLeave?.(false)}
        onKeyDown={onKeyDown}
      />
      <button
        type="button"
        className="icon-button"
        aria-label={`Delete the comment on ${placeOf(comment)}`}
        onClick={remove}
      >
        <Trash2 size={15} />
      </button>
    </div>
  );
}

/** Comments whose lines are not drawn. They would be sent all the same, so they stay in sight. */
export function StrayComments({ comments, write }: { comments: LineComment[]; write?: Write }) {
  return comments.map((comment) => (
    <div key={`${comment.path} ${placeOf(comment)} ${comment.text}`} className="stray-comment">
      <p className="quiet">
        On {placeOf(comment)} of {visible(comment.path)}, which is not shown here: <code>{visible(comment.text)}</code>
      </p>
      <Comment comment={comment} write={write} />
    </div>
  ));
}
