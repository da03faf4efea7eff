// The buttons in a review's heading. Each opens a dialog that says what will follow.
import type { TaskDetail } from '@teamd/shared/operations/review';
import { shortList } from '@teamd/shared/text';
import { Ban, History, ListRestart, Pencil, UserRoundPen } from 'lucide-react';
import { useState } from 'react';
import { go } from '../data/route.ts';
import { FormDialog } from '../parts/dialog.tsx';
import { callOnce } from './call-once.ts';
import { EditTask } from './edit-task.tsx';
import { Choice, TextArea, useOptions } from './fields.tsx';
import { useDraft } from './use-draft.ts';

const BUTTONS = [
  ['edit', 'Edit', Pencil],
  ['assign', 'Assign', UserRoundPen],
  ['requeue', 'Requeue', ListRestart],
  ['cancel', 'Cancel task', Ban],
  ['revert', 'Revert', History],
] as const;
const NAMED = 20;

type Step = (typeof BUTTONS)[number][0];

interface StepProps {
  team: string;
  detail: TaskDetail;
  onClose(): void;
}

/** What becomes of the work that is under way. */
function Stops({ detail: { task, contested } }: { detail: TaskDetail }) {
  if (task.status === 'pending' || task.status === 'completed') return null;
  return (
    <p className="warning">
      {contested ? 'Its attempts stop.' : `It is taken from ${task.assignee === 'user' ? 'you' : task.assignee}.`} Work
      in a workspace does not land, and is kept on a branch. Changes in a shared folder stay there.
    </p>
  );
}

function Assign({ team, detail, onClose }: StepProps) {
  const { id, assignee: current = '', reviewer } = detail.task;
  const { members } = useOptions(team);
  const [assignee, setAssignee] = useState(current);
  const anyone = detail.contested ? 'The workers that attempt it' : `Any ${detail.role ?? 'worker that may edit'}`;
  const choices = [['', anyone], ...members.filter((name) => name !== reviewer).map((name) => [name])];
  const assign = async () =>
    assignee !== current && callOnce('task_steer', { team, id, action: 'assign', assignee: assignee || undefined });
  return (
    <FormDialog title={`Assign ${id}`} deed="Assign" run={assign} onClose={onClose}>
      <Choice label="Assignee" choices={choices} value={assignee} onChange={setAssignee} />
      {assignee !== current && <Stops detail={detail} />}
    </FormDialog>
  );
}

function wordsOf(action: 'requeue' | 'cancel' | 'revert', { task: { id }, dependents, contested }: TaskDetail) {
  const others = dependents.length > 0 && shortList(dependents, NAMED);
  return {
    requeue: {
      title: `Put ${id} back on the board?`,
      deed: 'Requeue',
      effect: contested
        ? 'All attempts start anew, from the newest commit.'
        : 'The next free worker gets it, with your reason.',
      warning: false,
    },
    cancel: {
      title: `Cancel ${id}?`,
      deed: `Cancel ${id}`,
      effect: 'A cancelled task cannot be opened again.',
      warning: others && `These need it, and cannot run until you edit or cancel them: ${others}.`,
    },
    revert: {
      title: `Revert ${id}?`,
      deed: `Revert ${id}`,
      effect:
        "A new task undoes its commit on the team's branch, and must pass the gate. Your own branch changes only with the next merge.",
      warning: others && `These build on it, and stay as they are: ${others}.`,
    },
  }[action];
}

interface ConfirmProps extends StepProps {
  action: 'requeue' | 'cancel' | 'revert';
  /** A revert does not lead on to its own task. */
  staysHere?: boolean;
}

export function Confirm({ team, detail, action, staysHere, onClose }: ConfirmProps) {
  const { id } = detail.task;
  const [reason = '', change] = useDraft<string>(`${action} ${team} ${id}`);
  const { title, deed, effect, warning } = wordsOf(action, detail);
  const run = async () => {
    const { task } = await callOnce('task_steer', { team, id, action, reason });
    change(() => undefined);
    if (action === 'revert' && !staysHere) go({ task: task?.id });
  };
  return (
    <FormDialog title={title} deed={deed} isGrave={action !== 'requeue'} run={run} onClose={onClose}>
      <p>{effect}</p>
      <Stops detail={detail} />
      {warning && <p className="warning">{warning}</p>}
      <TextArea
        label="Reason (optional)"
        rows={2}
        value={reason}
        onChange={(text) => change(() => text || undefined)}
      />
    </FormDialog>
  );
}

function StepDialog({ step, ...props }: StepProps & { step: Step }) {
  if (step === 'edit') return <EditTask {...props} />;
  return step === 'assign' ? <Assign {...props} /> : <Confirm action={step} {...props} />;
}

export function Steering({ team, detail }: { team: string; detail: TaskDetail }) {
  const [step, setStep] = useState<Step>();
  return (
    <div className="steering">
      {BUTTONS.filter(([one]) => detail.can.actions.includes(one)).map(([one, label, Icon]) => (
        <button key={one} type="button" className="button" onClick={() => setStep(one)}>
          <Icon size={14} /> {label}
        </button>
      ))}
      {step && <StepDialog step={step} team={team} detail={detail} onClose={() => setStep(undefined)} />}
    </div>
  );
}
