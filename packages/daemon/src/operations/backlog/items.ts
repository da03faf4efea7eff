import type { Task } from '../../store/tasks.ts';

/** One piece of work from a plan or an issue. */
export interface Item {
  /** For `tasks.source`. */
  source: string;
  title: string;
  body: string;
  /** The items that it waits for. */
  needs: Set<Item>;
  /** It is checked off, and so makes no task. */
  isDone: boolean;
  /** The task that an earlier run made of it. */
  task?: Task;
}
