import type { MemberView } from '@teamd/shared/operations/views';
import { Hand, Pause, Play, UserMinus } from 'lucide-react';
import { call } from '../data/api.ts';
import { Action, remark } from '../parts/action.tsx';

export function Controls({ team, member }: { team: string; member: MemberView }) {
  const { name, controls } = member;
  const worker = { team, name };
  const remove = async () => {
    if (!confirm(`Remove ${name}? Its process and commands end. The lead can bring it back with its memory.`)) return;
    const { kept = [] } = await call('worker_remove', worker);
    if (kept.length > 0)
      remark.set(`${name}'s work is kept in \`${kept.map((one) => one.path ?? one.branch).join('`, `')}\`.`);
  };
  return (
    <div className="controls">
      {controls.includes('resume') && (
        <Action icon={Play} tone="primary" run={() => call('worker_resume', worker)}>
          Resume
        </Action>
      )}
      {controls.includes('pause') && (
        <Action icon={Pause} title="Halts it after its current tool call" run={() => call('worker_pause', worker)}>
          Pause
        </Action>
      )}
      {controls.includes('interrupt') && (
        <Action icon={Hand} title="Ends this turn now" run={() => call('worker_interrupt', worker)}>
          Interrupt
        </Action>
      )}
      {controls.includes('remove') && (
        <Action icon={UserMinus} tone="danger" run={remove}>
          Remove
        </Action>
      )}
    </div>
  );
}
