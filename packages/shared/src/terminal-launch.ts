import type { Environment } from './names.ts';

/** What `teamd attach` is to start. It holds the worker's login, so it comes in a private file, which is deleted as it is read. */
export interface TerminalLaunch {
  command: string;
  args: string[];
  cwd: string;
  env: Environment;
  /** The file to which the process's identity is added, as a line of JSON, so that the daemon can end it. */
  record: string;
}
