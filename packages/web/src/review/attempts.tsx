import type { Attempt, TaskDetail } from '@teamd/shared/operations/review';
import { counted } from '@teamd/shared/text';
import { Check } from 'lucide-react';
import { useState } from 'react';
import { showBoth, showDuration, showTime, withStop } from '../data/format.ts';
import { Facts } from '../parts/basics.tsx';
import { FormDialog } from '../parts/dialog.tsx';
import { visible } from '../parts/markdown.tsx';
import { Name } from '../parts/names.tsx';
import { LongText } from './about.tsx';
import { callOnce } from './call-once.ts';
import type { Comments } from './comments.ts';

const STATES = {
  pending: ['not begun', 'idle'],
  in_progress: ['under way', 'working'],
  handed_in: ['handed in', 'idle'],
  picked: ['picked', 'done'],
  failed: ['failed', 'failed'],
};
const GATES = { passed: ['passed', 'done'], failed: ['failed', 'failed'], none: ['none is set', 'idle'] };

const stateOf = ([text, tone]: string[]) => <span className={`state ${tone}`}>{text}</span>;

function Figures({ attempt: { gate, size, begun_at, ended_at, usage } }: { attempt: Attempt }) {
  const took = begun_at && (ended_at ? showDuration(ended_at - begun_at) : `since ${showTime(begun_at)}`);
  const lines = size && (
    <>
      {counted(size.files, 'file')} <span className="more">+{size.added}</span>{' '}
      <span className="less">−{size.removed}</span>
    </>
  );
  return (
    <Facts
      rows={{
        Gate: gate ? stateOf(GATES[gate]) : '–',
        Size: lines ?? '–',
        Time: took ?? '–',
        Cost: usage.tokens > 0 ? showBoth(usage) : '–',
      }}
    />
  );
}

interface AttemptsProps {
  team: string;
  detail: TaskDetail;
  chosen?: Attempt;
  /** The chosen one has handed in newer work than is shown. */
  isOutdated: boolean;
  comments: Comments;
  onChoose(key: number | undefined): void;
}

function PickDialog(props: AttemptsProps & { picked: Attempt; onClose(): void }) {
  const { team, detail, comments, chosen, picked, onClose } = props;
  const { id } = detail.task;
  const attempt = picked.assignee ?? undefined;
  const running = detail.attempts.filter(({ status }) => status === 'pending' || status === 'in_progress');
  const dropped = comments.all.filter((one) => one.attempt !== attempt).length;
  const pick = async () => {
    await callOnce('task_review', { team, id, verdict: 'pick', attempt, seen: picked.work.mark });
    comments.keep((one) => one.attempt === attempt);
  };
  return (
    <FormDialog title={`Pick the attempt of ${attempt}?`} deed="Pick and land" run={pick} onClose={onClose}>
      <p>It goes through the landing queue onto the team's branch. The other attempts stay on their own branches.</p>
      {chosen && chosen.key !== picked.key && (
        <p className="warning">
          The changes on the page are those of {chosen.assignee}, not of {attempt}.
        </p>
      )}
      {running.length > 0 && (
        <p className="warning">This stops {counted(running.length, 'attempt')} that may yet be better.</p>
      )}
      {dropped > 0 && <p className="warning">This drops {counted(dropped, 'comment')} of yours on the others.</p>}
    </FormDialog>
  );
}

export function Attempts(props: AttemptsProps) {
  const { detail, chosen, isOutdated, onChoose } = props;
  const [picked, setPicked] = useState<Attempt>();
  return (
    <>
      <h3>Attempts</h3>
      <div className="attempts">
        {detail.attempts.map((attempt) => {
          const { key, assignee, program, status, summary, why, work, can_pick } = attempt;
          const isShown = key === chosen?.key;
          return (
            <article key={key} aria-label={`Attempt of ${assignee ?? 'any worker'}`} data-shown={isShown || undefined}>
              <header>
                {assignee ? <Name name={assignee} /> : 'Any worker'}
                {program && <span className="tag">{program}</span>}
                {stateOf(STATES[status])}
              </header>
              <Figures attempt={attempt} />
              <div>
                {why && <p className="setback">It cannot be picked: {visible(withStop(why))}</p>}
                {summary && <LongText text={summary} chars={240} />}
              </div>
              <footer>
                {work.submission !== undefined && (
                  <button
                    type="button"
                    className="button"
                    aria-pressed={isShown}
                    onClick={() => onChoose(isShown && !detail.contested ? undefined : key)}
                  >
                    Show changes
                  </button>
                )}
                {can_pick && !(isShown && isOutdated) && (
                  <button type="button" className="button primary" onClick={() => setPicked(attempt)}>
                    <Check size={14} /> Pick
                  </button>
                )}
              </footer>
            </article>
          );
        })}
      </div>
      {(chosen || !detail.contested) && <h3>{chosen ? `The attempt of ${chosen.assignee}` : "The task's changes"}</h3>}
      {picked && <PickDialog {...props} picked={picked} onClose={() => setPicked(undefined)} />}
    </>
  );
}
