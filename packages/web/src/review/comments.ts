import type { LineComment } from '@teamd/shared/operations/changes';
import { useDraft } from './use-draft.ts';

/** A comment stays with the work that it was written on, so that it cannot turn up on another line. */
export interface Comment extends LineComment {
  mark: string;
  /** The worker whose attempt that was. */
  attempt?: string;
}

interface Draft {
  text: string;
  comments: Comment[];
}

const EMPTY: Draft = { text: '', comments: [] };

/**
 * The unsent review of a task. While its attempts compete, `attempt` is the one that is being read.
 * `recipient` is the worker that would get the review, and no comment on another's attempt goes with it.
 */
export function useComments(team: string, id: string, attempt: string | undefined, recipient: string | undefined) {
  const [draft = EMPTY, changeDraft] = useDraft<Draft>(`review ${team} ${id}`);
  const change = (next: (last: Draft) => Partial<Draft>) =>
    changeDraft((last = EMPTY) => {
      const { text, comments } = { ...last, ...next(last) };
      return text || comments.length > 0 ? { text, comments } : undefined;
    });
  const written = draft.comments.filter(({ comment }) => comment.trim() !== '');
  const keep = (isKept: (comment: Comment) => boolean) =>
    change(({ comments }) => ({ comments: comments.filter(isKept) }));
  return {
    text: draft.text,
    all: written,
    /** Those that go out with the text. */
    toSend: written.filter((one) => one.attempt === undefined || one.attempt === recipient),
    on: (mark: string) => draft.comments.filter((one) => one.mark === mark),
    keep,
    setText: (text: string) => change(() => ({ text })),
    setOn: (mark: string, given: LineComment[]) =>
      change(({ comments }) => ({
        comments: [...comments.filter((one) => one.mark !== mark), ...given.map((one) => ({ ...one, mark, attempt }))],
      })),
    /** What was typed while they were on their way stays. */
    forget(text: string, sent: Comment[]) {
      const gone = new Set(sent.map((one) => JSON.stringify(one)));
      change((last) => ({ text: last.text === text ? '' : last.text }));
      keep((one) => !gone.has(JSON.stringify(one)));
    },
  };
}

export type Comments = ReturnType<typeof useComments>;
