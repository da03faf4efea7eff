import type { DeliveryView, LiveGateView } from '@teamd/shared/operations/land';
import type { OutputOf } from '@teamd/shared/operations/table';
import { CircleCheck, CircleX, GitMerge, GitPullRequest, Info } from 'lucide-react';
import { StatusLabel, Why } from '../board/status.tsx';
import { showTime } from '../data/format.ts';
import { Output } from '../parts/diff.tsx';
import { visible, Words } from '../parts/markdown.tsx';
import { Elapsed, LiveGate } from './gate.tsx';

const ICONS = { running: GitMerge, done: CircleCheck, nothing: Info, failed: CircleX };

export function Delivery({ delivery, gates }: { delivery: DeliveryView; gates: LiveGateView[] }) {
  const { outcome, title, text = '', at } = delivery;
  const Icon = ICONS[outcome];
  const [sentence, ...printed] = text.split('\n');
  const isRunning = outcome === 'running';
  return (
    <section aria-label="Last merge or push" className={`note ${outcome}`}>
      <p className="line">
        <Icon size={16} />
        <b role="status">{visible(title)}</b>
        {at && (isRunning ? <Elapsed since={at} /> : <time className="figure">{showTime(at)}</time>)}
      </p>
      {isRunning && <p>You can leave this page. The queue waits until the checks are over.</p>}
      {sentence && (
        <p>
          <Words text={sentence} />
        </p>
      )}
      {printed.length > 0 && <Output text={printed.join('\n')} />}
      {gates.map((gate) => (
        <LiveGate key={gate.id} gate={gate} />
      ))}
    </section>
  );
}

export function PullRequest({ url, number, state }: NonNullable<OutputOf<'land'>['pull_request']>) {
  return (
    <section aria-label="Pull request" className="note">
      <p className="line pull">
        <GitPullRequest size={16} />
        <a className="link" href={/^https?:/.test(url) ? url : undefined} target="_blank" rel="noreferrer">
          Pull request #{number}
        </a>
        <StatusLabel task={{ state }} />
      </p>
      <Why state={state} />
    </section>
  );
}
