// A person's machine with one Node and one package manager. It has no compiler, unless a test adds the system's programs.
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import type { TestContext } from 'vitest';
import which from 'which';
import { PACKAGES } from './installs.ts';

/** What git and pnpm's launchers need. */
const BASICS = ['git', 'sh', 'sed', 'dirname', 'uname'];

export function machine({ onTestFinished }: TestContext, firstToolbox: string, givenPrefix?: string) {
  const home = realpathSync(mkdtempSync(join(tmpdir(), 'teamd-')));
  const prefix = givenPrefix ?? join(home, 'global');
  const basics = join(home, 'basics');
  mkdirSync(basics);
  for (const program of BASICS) symlinkSync(which.sync(program), join(basics, program));

  const self = {
    home,
    prefix,
    toolbox: firstToolbox,
    morePath: [] as string[],
    /** Runs a command line as typed. */
    sh(command: string, { cwd = home, variables = {} } = {}) {
      const toolbox = join(PACKAGES, 'toolboxes', self.toolbox);
      const env = {
        HOME: home,
        PATH: [join(prefix, 'bin'), prefix, toolbox, basics, ...self.morePath].join(':'),
        PNPM_HOME: prefix,
        npm_config_prefix: prefix,
        npm_config_update_notifier: 'false',
        TEAMD_WEB_PORT: '0',
        TEAMD_WEB_AUTO_OPEN: 'false',
        ...variables,
      };
      return execa(command, { shell: true, cwd, env, extendEnv: false, stdin: 'ignore', all: true, reject: false });
    },
    async succeed(command: string, options = {}) {
      const { failed, message, all } = await self.sh(command, options);
      if (failed) throw new Error(message);
      return all;
    },
    async checks() {
      return JSON.parse((await self.sh('teamd doctor --json')).stdout).checks;
    },
    async check(name: string) {
      return (await self.checks()).find((check) => check.name === name);
    },
  };
  onTestFinished(async () => {
    await self.sh('teamd stop');
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  });
  return self;
}
