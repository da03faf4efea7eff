import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { type HomePaths, homePaths } from '@teamd/shared/paths';
import which from 'which';

/** On macOS and Windows there always is a desktop, and it is the developer's. */
const NO_DESKTOP = { TEAMD_DESKTOP_NOTIFICATIONS: 'false' };

export interface ScratchOptions {
  /** The user's settings. */
  config?: object | string;
  /** More variables. */
  env?: Record<string, string>;
  /** Of the folder that holds everything. */
  name?: string;
}

/** A scratch home and git project, with nothing of the machine's own settings. */
export class Scratch {
  readonly scratch = realpathSync(mkdtempSync(join(tmpdir(), 'teamd-')));
  readonly root: string;
  readonly home: string;
  readonly bin: string;
  readonly project: string;
  readonly paths: HomePaths;
  readonly env: Record<string, string>;

  constructor({ config, env, name = 'w' }: ScratchOptions = {}) {
    this.root = join(this.scratch, name);
    this.home = join(this.root, 'home');
    this.bin = join(this.root, 'bin');
    this.paths = homePaths(join(this.home, '.teamd'));
    // PATH holds nothing else, so that no test can reach an agent CLI that is installed on the machine.
    this.env = {
      HOME: this.home,
      PATH: this.bin,
      TMPDIR: this.scratch,
      TEAMD_HOME: this.paths.home,
      ...NO_DESKTOP,
      ...env,
    };
    for (const folder of [this.home, this.bin]) mkdirSync(folder, { recursive: true });
    this.allowPrograms('git');
    this.project = this.addProject('project');
    if (config) this.configure(config);
  }

  /** Puts programs of the machine on PATH. */
  allowPrograms(...programs: string[]): void {
    for (const program of programs) symlinkSync(which.sync(program), join(this.bin, program));
  }

  write(path: string, content: string | Uint8Array, mode = 0o644): string {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content, { mode });
    return path;
  }

  git(cwd: string, ...args: string[]): string {
    const author = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
    return execFileSync('git', [...author, ...args], { cwd, env: this.env, encoding: 'utf8', stdio: 'pipe' });
  }

  addProject(name: string): string {
    const folder = join(this.root, name);
    mkdirSync(folder);
    this.git(folder, 'init');
    return folder;
  }

  /** Writes the user's config, or a project's. JSON is YAML too. */
  configure(settings: object | string, project?: string): string {
    const path = project ? join(project, '.teamd/config.yaml') : this.paths.config;
    return this.write(path, typeof settings === 'string' ? settings : JSON.stringify(settings));
  }

  remove(): void {
    rmSync(this.scratch, { recursive: true, force: true, maxRetries: 5 });
  }
}
