import type { Environment } from '../names.ts';

/** A pid alone does not tell processes apart: pids are reused. */
export interface ProcessIdentity {
  pid: number;
  startTime: string;
}

export interface ProcessFacts extends ProcessIdentity {
  parent: number;
  /** Its process group, where that is known. */
  group?: number;
}

export interface ProcessEntry extends ProcessFacts {
  /** The worker mark in its environment, where the system shows that. */
  mark?: string;
  commandLine(): Promise<string>;
}

/** Runs the system's own programs, and gives what they print. */
export interface SystemTools {
  runSync(command: string, args: string[], env?: Environment): string;
  run(command: string, args: string[], env?: Environment): Promise<string>;
}

/** All that differs between Linux, macOS and Windows. */
export interface Platform {
  /** The socket of the daemon in this home folder, as node-ipc takes it. */
  socketOf(home: string): string;
  /** The same socket as node:net takes it. */
  addressOf(socket: string): string;
  readonly maxSocketBytes: number;
  readonly isSocketAFile: boolean;
  /** What to watch, to learn that a socket's file was removed. */
  watchedFor(socket: string): string | undefined;

  /** Gives a way to read a few processes now. It throws if the system cannot be asked. */
  processReader(): (pid: number) => ProcessFacts | undefined;
  listProcesses(): Promise<ProcessEntry[]>;
  /** Where asking is slow, a process that was seen is taken to be the same for so long, while its pid is in use. */
  readonly trustProcessMs: number;
  /** Whether `detached` gives a child a process group. Elsewhere it gives it a console window, and its output goes there. */
  readonly hasProcessGroups: boolean;
  /** Whether a shell that runs one command can turn into it, and so leave it the child of the shell's parent. */
  readonly hasExec: boolean;
  /** The environment in which to run a program. Throws for arguments that would not reach it as they are. */
  launchEnvironment(command: string, args: string[], env: Environment): Environment;
  /** The POSIX shell that every machine of this system has. */
  readonly systemShell?: string;
  /** The POSIX shell, in which gates run. `find` gives the full path of a program, by its name or its path. */
  shell(find: (command: string) => string | undefined): string;
  /** What a person types before a command to give it a variable. The value must need no quotes. */
  variablePrefix(name: string, value: string): string;

  /** Absent where there is none. `programs` are those that it needs, each with the package that holds it. */
  readonly sandbox?: { programs: Record<string, string>; hasOwnNetwork: boolean };

  /** A process keeps the keychain and the folder rights of the login session that started it, and so do its children. */
  readonly tiesAccessToSession?: boolean;
  /**
   * Command lines that keep the machine from sleeping until their stdin ends, the best first. That pipe closes with the
   * process that holds its other end, however that ends.
   */
  readonly keepAwake: [command: string, ...args: string[]][];

  readonly hasFileModes: boolean;
  /** The variable that names the user's home folder. */
  readonly homeVariable: string;
  /** One spelling for all the paths that may name the same file. */
  foldPath(path: string): string;
  /** An absolute path as a POSIX program spells it. */
  posixPath(path: string): string;
  /** The program that opens a file on the desktop, on a system that always has both. */
  readonly opener?: string;
  /** The program that shows a notification on the desktop. `title` is teamd's own, and `text` is never read as code. */
  readonly notifier: {
    command: string;
    showing(title: string, text: string): { args: string[]; variables?: Environment };
  };
  /** Runs work that replaces a file, which another process may be reading. */
  replaceFile(work: () => void): void;
}
