import { type PairedStep, within } from '@teamd/shared/steps';
import { oneLine } from '@teamd/shared/text';
import { Check, ChevronRight, Ellipsis, X } from 'lucide-react';
import { showTime, showTool } from '../data/format.ts';
import { Diff, Output } from '../parts/diff.tsx';
import { Markdown, visible } from '../parts/markdown.tsx';
import { Name } from '../parts/names.tsx';

const SUMMARY_CHARS = 40;

function ToolCall({ step, cwd }: { step: PairedStep; cwd?: string }) {
  const result = step.kind === 'result' ? step : step.result;
  const input = step.kind === 'call' ? step.text : '';
  const subject = within(input, cwd);
  const diff = result?.diff ?? step.diff;
  const [Icon, state] = result ? (result.error ? [X, 'failed'] : [Check, 'done']) : [Ellipsis, 'no result yet'];
  return (
    <details
      className="call"
      open={Boolean(diff || result?.error) || undefined}
      data-failed={result?.error || undefined}
    >
      <summary>
        <ChevronRight size={13} className="chevron" />
        <b>{visible(showTool(step.tool ?? 'Result'))}</b>
        <code className="label">{visible(oneLine(subject, 200))}</code>
        <Icon size={14} role="img" aria-label={state} />
      </summary>
      {diff ? (
        <Diff text={diff} path={input} folder={cwd} />
      ) : (
        subject.length > SUMMARY_CHARS && <Output text={input} />
      )}
      {result && (!diff || result.error) && <Output text={result.text || 'No output.'} />}
    </details>
  );
}

function Content({ step, cwd }: { step: PairedStep; cwd?: string }) {
  switch (step.kind) {
    case 'turn':
      return <p className="divider">Turn{step.at && ` at ${showTime(step.at, true)}`}</p>;
    case 'turn_end':
      return <p className={`state ${step.error ? 'failed' : 'idle'}`}>Turn {visible(step.text)}</p>;
    case 'note':
      return <p className={`state ${step.error ? 'failed' : 'idle'}`}>{visible(step.text)}</p>;
    case 'input':
      return (
        <div className="input">
          <p className="quiet">
            From <Name name={step.from ?? 'system'} />
          </p>
          <Markdown text={step.text} />
        </div>
      );
    case 'text':
      return <Markdown text={step.text} />;
    default:
      return <ToolCall step={step} cwd={cwd} />;
  }
}

export function StepRow(props: { step: PairedStep; cwd?: string }) {
  return (
    <div className="step">
      <Content {...props} />
    </div>
  );
}
