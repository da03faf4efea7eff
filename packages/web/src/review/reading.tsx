import type { TaskDetail, Work } from '@teamd/shared/operations/review';
import { FileDiff } from 'lucide-react';
import { useState } from 'react';
import { Changes } from '../diff/changes.tsx';
import { Empty, Scroller } from '../parts/basics.tsx';
import { About } from './about.tsx';
import { Attempts } from './attempts.tsx';
import { type Comments, useComments } from './comments.ts';
import { Decision } from './decision.tsx';
import { HeldBack } from './held-back.tsx';
import { FailedGate } from './record.tsx';

/** Newer work takes the place of what is being read only when the person asks for it, or it is over. */
function usePinned(subject: string, latest: Work, detail: TaskDetail, comments: Comments) {
  const [pin, setPin] = useState({ subject, work: latest });
  const { task } = detail;
  const isKept =
    task.status !== 'cancelled' &&
    (comments.on(pin.work.mark).length > 0 || (pin.work.handed_in && task.status !== 'completed'));
  const isOutdated = pin.subject === subject && pin.work.mark !== latest.mark && isKept;
  const showLatest = () => setPin({ subject, work: latest });
  if (!isOutdated && (pin.subject !== subject || pin.work.mark !== latest.mark)) showLatest();
  return isOutdated ? { work: pin.work, showLatest } : { work: latest };
}

/** Everything under the review's heading. */
export function Reading({ team, detail }: { team: string; detail: TaskDetail }) {
  const { task, attempts, contested, can } = detail;
  const [choice, setChoice] = useState<{ key?: number; contested: boolean }>();
  const choose = (key: number | undefined) => setChoice({ key, contested });
  // Once the attempts are over, the task has work of its own.
  const chosenKey = choice?.contested === contested ? choice.key : undefined;
  const withWork = attempts.filter(({ work }) => work.submission !== undefined);
  const chosen = withWork.find(({ key }) => key === chosenKey) ?? (contested ? withWork[0] : undefined);
  // One that hands in later must not take the place of the one that is being read.
  if (chosen && chosenKey !== chosen.key) choose(chosen.key);
  const attempt = contested ? (chosen?.assignee ?? undefined) : undefined;
  const comments = useComments(team, task.id, attempt, contested ? attempt : task.assignee);
  // What has landed may differ from what was handed in, by what it was merged with.
  const own = detail.commit ? { ...detail.work, mark: detail.commit, submission: undefined } : detail.work;
  const { work, showLatest } = usePinned(String(chosen?.key), chosen?.work ?? own, detail, comments);
  const isUnderWay = task.status === 'in_progress' || task.status === 'in_review';
  const takesComments = can.actions.length > 0 && isUnderWay ? contested || !chosen : can.comments && !chosen;
  const isBlank = contested ? !chosen : task.status === 'pending' && !chosen && work.submission === undefined;
  return (
    <div className="review-body">
      <Scroller label="About the task" className="about">
        <About detail={detail} />
      </Scroller>
      <Scroller label="Work" className="sheet work">
        {attempts.length > 0 && (
          <Attempts
            team={team}
            detail={detail}
            chosen={chosen}
            isOutdated={Boolean(showLatest)}
            comments={comments}
            onChoose={choose}
          />
        )}
        <FailedGate detail={detail} />
        {!isBlank && <HeldBack work={work} />}
        {isBlank ? (
          <Empty icon={FileDiff} title="Nothing to read yet">
            <p>
              {contested
                ? 'Each attempt can be read here once it is handed in.'
                : 'Its changes appear here once a worker has begun.'}
            </p>
          </Empty>
        ) : (
          <Changes
            key={work.mark}
            team={team}
            of={work.submission === undefined ? { task: task.id } : { task: task.id, submission: work.submission }}
            comments={comments.on(work.mark)}
            onComments={takesComments ? (given) => comments.setOn(work.mark, given) : undefined}
          />
        )}
      </Scroller>
      <Decision
        team={team}
        detail={detail}
        attempt={attempt}
        mark={work.mark}
        comments={comments}
        showLatest={showLatest}
        leaveAttempt={chosen && !contested ? () => choose(undefined) : undefined}
      />
    </div>
  );
}
