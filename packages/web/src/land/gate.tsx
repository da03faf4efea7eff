import type { LiveGateView } from '@teamd/shared/operations/land';
import { useLayoutEffect, useRef } from 'react';
import { showDuration } from '../data/format.ts';
import { useNow } from '../data/use-now.ts';
import { Scroller } from '../parts/basics.tsx';
import { Output } from '../parts/diff.tsx';

const NAMES: Record<string, string> = {
  task_completed: 'Gate',
  task_created: 'Gate for new tasks',
  worker_idle: 'Gate for idle workers',
  worktree_setup: 'Set-up',
};

export const gateName = (gate: string) => NAMES[gate] ?? `Your ${gate} hook`;

export function Elapsed({ since }: { since: number }) {
  return <span className="figure">{showDuration(useNow(true) - since)}</span>;
}

/** It follows the newest line, unless the person has scrolled up to read. */
export function LiveGate({ gate: { gate, task, what, host, since, output } }: { gate: LiveGateView }) {
  const box = useRef<HTMLElement>(null);
  const isAtEnd = useRef(true);
  useLayoutEffect(() => {
    if (output && isAtEnd.current) box.current?.scrollTo({ top: box.current.scrollHeight });
  }, [output]);
  return (
    <div className="live-gate">
      <p className="line">
        <span className="state working">
          {gateName(gate)} is running{host && ` on ${host}`}
        </span>
        <Elapsed since={since} />
      </p>
      <Scroller
        ref={box}
        label={`Output for ${task ?? what ?? gate}`}
        onScroll={({ currentTarget: { scrollTop, scrollHeight, clientHeight } }) => {
          isAtEnd.current = scrollHeight - scrollTop - clientHeight < 8;
        }}
      >
        {output ? <Output text={output} /> : <p className="output quiet">No output yet.</p>}
      </Scroller>
    </div>
  );
}
