import type { InputOf } from '@teamd/shared/operations/table';

/** It has no `cwd` and no `env`, by which a repository's file could widen a worker's rights. */
export type TemplateMember = Omit<
  InputOf<'worker_add'>,
  'team' | 'task' | 'gather' | 'on_existing' | 'cwd' | 'env' | 'count'
>;

export type TemplateTask = NonNullable<InputOf<'task_create'>['tasks']>[number];

export interface Template {
  name: string;
  /** The path of its file, or "built-in". */
  source: string;
  isFromRepository: boolean;
  description: string;
  /** The member that takes the goal and directs the others. */
  manager?: string;
  /** The member that reviews the tasks made of a backlog or a goal. */
  reviewer?: string;
  members: TemplateMember[];
  tasks: TemplateTask[];
  /** What the file asks for and does not get, one sentence each. */
  notes: string[];
}
