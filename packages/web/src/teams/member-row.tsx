import type { MemberView } from '@teamd/shared/operations/views';
import { within } from '@teamd/shared/steps';
import { memo } from 'react';
import { showCost, showTool } from '../data/format.ts';
import { Go } from '../parts/basics.tsx';
import { visible } from '../parts/markdown.tsx';
import { Avatar, Name } from '../parts/names.tsx';
import { Activity } from './activity.tsx';

export const MemberRow = memo((props: { member: MemberView; isCurrent: boolean; tabIndex: number }) => {
  const { member, ...link } = props;
  const { id, name, tool, usage, task, cwd, worktree } = member;
  return (
    <Go to={{ member: String(id), task: undefined, pane: 'side' }} className="member" data-stop={id} {...link}>
      <Avatar name={name} />
      <span className="line">
        <Name name={name} />
        {task && <span className="tag">{task}</span>}
        {usage && usage.tokens > 0 && <span className="figure">{showCost(usage)}</span>}
      </span>
      <Activity member={member} />
      {tool && (
        <code className="tool">
          {showTool(tool.name)} {visible(within(tool.input, worktree ?? cwd))}
        </code>
      )}
    </Go>
  );
});
