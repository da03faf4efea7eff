import type { Format, SettingsDocument } from './document.ts';

export type Scope = 'user' | 'project';

/** One thing that teamd puts into a file. Each method that edits returns a line for every change it made. */
export interface Entry<Document extends SettingsDocument = SettingsDocument> {
  /** Whether the file shows an earlier install, even one that is out of date. */
  isInstalled(document: Document): boolean;
  /** Names what is not teamd's and `remove` would otherwise take: lists, objects, the person's own rules. */
  survey(document: Document): string[];
  /** What teamd cannot work without and the file lacks, and the programs that the installed parts run. */
  inspect(document: Document): { missing: string[]; programs: string[] };
  add(document: Document): string[];
  remove(document: Document, kept: string[]): string[];
}

export interface Target {
  path: string;
  format: Format;
  entries: Entry[];
  /** Its program saves it all the time, and holds the folder `<path>.lock` while it does. */
  hasLock?: boolean;
}

/** Has the compiler check that the entries can edit this format. */
export function target<Document extends SettingsDocument>(
  path: string,
  format: Format<Document>,
  entries: Entry<Document>[],
): Target {
  return { path, format, entries };
}

export interface InstallOptions {
  /** Also pre-approve the tools that start processes or delete. */
  trust?: boolean;
  /** Also show the team in the client's status line. */
  statusLine?: boolean;
  /** The client's version. Unknown counts as the newest. */
  version?: string;
}

export interface Problem {
  detail: string;
  fix: string;
}

export interface Plugin {
  detail: string;
  problems: Problem[];
}

/** An agent CLI that can lead a team. */
export interface LeadClient {
  name: string;
  title: string;
  command: string;
  howToInstall: string;
  /** Absent for a CLI that teamd has never been run against. */
  versions?: {
    /** The first that teamd's entries work in, where that is known. */
    oldest?: string;
    /** A worker needs more of its CLI than a lead does, and is only known to work from this version on. */
    tested: string;
    howToUpdate: string;
  };
  targets(scope: Scope, options: InstallOptions): Target[];
  /** Only for a client in whose status line the team can be shown. */
  hasStatusLine?(): boolean;
  /** teamd's plugin, if the client has one and it is enabled in this folder. */
  plugin?(): Plugin | undefined;
  /** What the person should know after an install. */
  afterInstall?: string;
  /** Settings of the person's own that keep teamd's entries, installed at `scopes`, from working in this folder. */
  obstacles(scopes: Scope[]): Problem[];
  /** What the person has yet to accept in the client itself. */
  consents?(scopes: Scope[]): Problem[];
}
