import type { MemberView, TeamView } from '@teamd/shared/operations/views';
import type { PairedStep } from '@teamd/shared/steps';
import { callSubject, isTeamTool, toolName } from './calls.ts';
import { clock, colourOfDiffLine, excerpt, hanging, type Layout, narrower, outputExcerpt } from './excerpt.ts';
import { paint, senderIn, single, widthOf, wrap } from './style.ts';

const MOST_ROWS = { input: 4, result: 3, error: 6, diff: 8 };

function resultRows({ text, error }: PairedStep, layout: Layout): string[] {
  if (!text.trim()) return [];
  const colour = error ? paint.red : paint.dim;
  const rows = outputExcerpt(text, error ? MOST_ROWS.error : MOST_ROWS.result, narrower(layout, 6), colour);
  return hanging(`   ${colour('└')} `, 5, rows);
}

function callRows(call: PairedStep, member: MemberView, layout: Layout): string[] {
  const { result } = call;
  const mark = !result ? paint.yellow('○') : result.error ? paint.red('×') : paint.green('●');
  const label = ` ${mark} ${paint.bold(toolName(call.tool ?? ''))} `;
  const head = layout.isDetailed
    ? hanging(label, 5, wrap(call.text, layout.width - widthOf(label) - 1))
    : [label + single(callSubject(call.text, member))];
  const diff = result?.error ? undefined : (result?.diff ?? call.diff);
  // What a team tool returns is written for a model, and the mark says that it worked.
  const isWorthShowing = result && (result.error || layout.isDetailed || !isTeamTool(call.tool ?? ''));
  if (!diff) return isWorthShowing ? [...head, ...resultRows(result, layout)] : head;
  const changes = excerpt(diff.replace(/^@@\n/, ''), MOST_ROWS.diff, narrower(layout, 6), colourOfDiffLine);
  return [...head, ...changes.map((row) => `     ${row}`)];
}

/** Whatever an agent wrote is indented, so that it cannot pass for a part of the view. */
export function stepRows(step: PairedStep, team: TeamView, member: MemberView, layout: Layout): string[] {
  const { text, error } = step;
  switch (step.kind) {
    case 'turn':
      return [''];
    case 'input': {
      const bar = paint.dim(' ┃ ');
      const heading = `${senderIn(team, step.from ?? '')}  ${paint.dim(clock(step.at))}`;
      return [heading, ...excerpt(text, MOST_ROWS.input, narrower(layout, 4))].map((row) => bar + row);
    }
    case 'text':
      return hanging(paint.dim(' » '), 3, wrap(text, layout.width - 4));
    case 'call':
      return callRows(step, member, layout);
    case 'result':
      return resultRows(step, layout);
    case 'turn_end':
      return text === 'completed' ? [] : [(error ? paint.red : paint.yellow)(` ■ Turn ${single(text)}`)];
    case 'note':
      return [(error ? paint.red : paint.dim)(` · ${single(text)}`)];
  }
}
