import type { MergePlan } from '@teamd/shared/operations/land';
import type { OutputOf } from '@teamd/shared/operations/table';
import { RefreshCw } from 'lucide-react';
import { type FormEvent, useEffect, useRef } from 'react';
import { call } from '../data/api.ts';
import { changes } from '../data/connection.ts';
import { go, useRoute } from '../data/route.ts';
import { Go, Problem } from '../parts/basics.tsx';
import { Words } from '../parts/markdown.tsx';
import { Part } from './parts.tsx';
import { Plan } from './plan.tsx';
import { useAsked } from './use-asked.ts';

/** The queue waits while a preview is made, so tasks that land in a rush share one. */
const QUIET_MS = 500;

interface MergeProps {
  team: string;
  /** Changes when there is reason to look again. */
  work: string;
  isPullOpen: boolean;
  onStarted(): void;
}

function BranchField({ isPush, shown, onSame }: { isPush: boolean; shown: string; onSame(): void }) {
  const { into } = useRoute();
  const submit = (event: FormEvent<HTMLFormElement>) => {
    event.preventDefault();
    const typed = String(new FormData(event.currentTarget).get('into')).trim() || undefined;
    if (typed === into || typed === shown) onSame();
    else go({ into: typed });
  };
  return (
    <form className="branch-field" onSubmit={submit}>
      <label>
        {isPush ? 'Base branch' : 'Into branch'}
        <input name="into" defaultValue={shown} maxLength={200} spellCheck={false} autoCapitalize="off" />
      </label>
      <button type="submit" className="button">
        <RefreshCw size={14} /> Preview
      </button>
    </form>
  );
}

interface PreviewProps extends MergeProps {
  isPush: boolean;
  into?: string;
}

/** The same commits get other ids each time, and the diff would close its files for that. */
const steady = (plan?: MergePlan, known?: MergePlan) =>
  plan && known?.seen === plan.seen ? { ...plan, to: known.to, commits: known.commits } : plan;

function Preview({ team, work, isPush, into, onStarted }: PreviewProps) {
  const { value, problem, askAgain } = useAsked<OutputOf<'merge_preview'>>(
    async (known) => {
      const preview = await call('merge_preview', { team, into, pull_request: isPush });
      return preview.is_busy ? { ...known, ...preview } : { ...preview, plan: steady(preview.plan, known?.plan) };
    },
    ({ is_busy }) => is_busy === true,
  );
  const lookedAt = useRef(work);
  useEffect(() => {
    if (lookedAt.current === work) return;
    lookedAt.current = work;
    const timer = setTimeout(askAgain, QUIET_MS);
    return () => clearTimeout(timer);
  }, [work, askAgain]);
  // Nothing tells the daemon what the person does in their own checkout.
  useEffect(() => {
    if (!isPush) addEventListener('focus', askAgain);
    const stop = changes.listen((news) => news.everything && !isPush && askAgain());
    return () => {
      removeEventListener('focus', askAgain);
      stop();
    };
  }, [isPush, askAgain]);

  if (!value && !problem) return <p className="quiet">{isPush ? 'Asking GitHub…' : 'Working out the merge…'}</p>;
  const { plan, obstacle, current_branch, is_busy } = value ?? {};
  return (
    <>
      <BranchField isPush={isPush} shown={into ?? plan?.into ?? ''} onSame={askAgain} />
      <Problem text={problem} />
      {is_busy && <p className="quiet">The team's branch is busy. A new preview follows as soon as it is free.</p>}
      {obstacle && (
        <p className="note warning plain" role="alert">
          <span>
            <Words text={obstacle} />
          </span>
        </p>
      )}
      {value && !plan && !obstacle && !is_busy && (
        <p className="note warning">
          <span>
            The team began on no branch, or on one that is gone. Name the branch that is to get the work
            {current_branch && <Words text={`, such as \`${current_branch}\``} />}.
          </span>
        </p>
      )}
      {plan && <Plan team={team} plan={plan} currentBranch={current_branch} onStarted={onStarted} />}
    </>
  );
}

export function Merge(props: MergeProps) {
  const { into, way } = useRoute();
  const isPush = way === 'push';
  return (
    <Part title="Merge">
      <nav className="switch" aria-label="Where the work goes">
        <Go to={{ way: undefined, into: undefined }} isCurrent={!isPush}>
          Into your branch
        </Go>
        <Go to={{ way: 'push', into: undefined }} isCurrent={isPush}>
          {props.isPullOpen ? 'Into the pull request' : 'As a pull request'}
        </Go>
      </nav>
      <Preview key={`${way} ${into}`} {...props} isPush={isPush} into={into} />
    </Part>
  );
}
