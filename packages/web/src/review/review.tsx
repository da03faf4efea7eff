import { X } from 'lucide-react';
import { useEffect, useRef } from 'react';
import { changesStates, StatusLabel } from '../board/status.tsx';
import { call } from '../data/api.ts';
import { useLive } from '../data/use-live.ts';
import { Go, Problem } from '../parts/basics.tsx';
import { visible } from '../parts/markdown.tsx';
import { Reading } from './reading.tsx';
import { Steering } from './steering.tsx';

export function Review({ team, id }: { team: string; id: string }) {
  const { value: detail, problem } = useLive(
    () => call('task_detail', { team, id }),
    (news) => changesStates(news, team),
  );
  const heading = useRef<HTMLHeadingElement>(null);
  const offered = JSON.stringify([detail?.seen, detail?.can]);
  // The link that led here has gone, and a button goes once it has been used.
  useEffect(() => {
    if (offered && document.activeElement === document.body) heading.current?.focus({ preventScroll: true });
  }, [offered]);
  return (
    <section className="review" aria-label={`Task ${id}`}>
      <header>
        <h2 ref={heading} tabIndex={-1}>
          <span className="quiet">{id}</span> <span className="title">{detail && visible(detail.task.title)}</span>{' '}
          {detail && <StatusLabel task={detail.task} />}
        </h2>
        {detail && <Steering team={team} detail={detail} />}
        <Go to={{ task: undefined }} className="icon-button" aria-label="Close the task">
          <X size={16} />
        </Go>
      </header>
      <Problem text={problem} />
      {detail && <Reading team={team} detail={detail} />}
    </section>
  );
}
