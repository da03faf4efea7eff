import { Plus } from 'lucide-react';
import { useState } from 'react';
import { FormDialog } from '../parts/dialog.tsx';
import { callOnce } from './call-once.ts';
import { Choice, type TaskText, TextArea, TextFields, useOptions } from './fields.tsx';
import { useDraft } from './use-draft.ts';

/** No member's name has a space. */
const ROLE = 'role ';
const BLANK = { title: '', body: '', depends_on: [], reviewer: '', taker: '', files: '' };

type Draft = TaskText & { taker: string; files: string };

function NewTask({ team, onClose }: { team: string; onClose(): void }) {
  const options = useOptions(team);
  const [draft = BLANK, change] = useDraft<Draft>(`new task ${team}`);
  const set = (fields: Partial<Draft>) => change((last = BLANK) => ({ ...last, ...fields }));
  const { title, body, depends_on, reviewer, taker, files } = draft;
  const takers = [
    ['', 'Any worker that may edit'],
    ...options.roles.map((role) => [ROLE + role, `Any ${role}`]),
    ...options.members.map((name) => [name]),
  ];
  const add = async () => {
    await callOnce('task_create', {
      team,
      title,
      depends_on,
      body: body.trim() ? body : undefined,
      reviewer: reviewer || undefined,
      ...(taker.startsWith(ROLE) ? { role: taker.slice(ROLE.length) } : { assignee: taker || undefined }),
      files: files.split('\n').flatMap((line) => line.trim() || []),
    });
    change(() => undefined);
  };
  return (
    <FormDialog title="Add a task" deed="Add" run={add} onClose={onClose}>
      <TextFields options={options} hasReviewer value={draft} onChange={set} />
      <Choice label="Assignee" choices={takers} value={taker} onChange={(taker) => set({ taker })} />
      <TextArea
        label="Files"
        hint="One path, folder or glob on each line. In a shared folder, tasks whose files overlap take turns."
        rows={2}
        value={files}
        onChange={(files) => set({ files })}
      />
    </FormDialog>
  );
}

export function AddTask({ team }: { team: string }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button type="button" className="button" onClick={() => setOpen(true)}>
        <Plus size={14} /> Add task
      </button>
      {isOpen && <NewTask team={team} onClose={() => setOpen(false)} />}
    </>
  );
}
