// The entries name this Node and this copy of teamd, so both must work, and last.
import { join, resolve } from 'node:path';
import { TeamdError } from '@teamd/shared/errors';
import { packageFolder } from '@teamd/shared/installation';
import { homePaths } from '@teamd/shared/paths';
import { lineage, realPath } from '@teamd/shared/project';
import { findAddon } from '@teamd/shared/sqlite/addon';
import { shellWord } from '@teamd/shared/text';
import { readTextFile } from '@teamd/shared/text-file';
import { buildSqlite } from '../doctor/build-sqlite.ts';
import { checkBundles, checkNode } from '../doctor/machine.ts';
import { checkSqlite } from '../doctor/store.ts';
import { printError } from '../output.ts';

/** The folder that npx, `pnpm dlx`, `yarn dlx` or bunx has made for one package. */
const RUNNER_CACHE = /^(.*[\\/](?:(?:_npx|dlx)[\\/].+?|dlx-\d+|bunx-[^\\/]+))[\\/]node_modules[\\/]/;

/** What the runner was asked for, as npm takes it. */
function sourceIn(cache: string): string {
  try {
    const source: string = JSON.parse(readTextFile(join(cache, 'package.json'))).dependencies.teamd;
    if (source.startsWith('file:')) return shellWord(resolve(cache, source.slice('file:'.length)));
    // npm 12 refuses a git source without the second flag, and no npm can build one without the first.
    if (source.startsWith('git')) return `--install-links --allow-git=all ${shellWord(source)}`;
    return shellWord(source.includes(':') ? source : `teamd@${source}`);
  } catch {
    return 'TARBALL';
  }
}

export async function preflight({ dryRun = false } = {}): Promise<void> {
  const refusal = ({ detail, fix }: { detail: string; fix?: string }) =>
    new TeamdError('config', `Nothing was installed. ${detail} ${fix}`);
  const cache = RUNNER_CACHE.exec(packageFolder())?.[1];
  if (cache) {
    throw refusal({
      detail: `This teamd runs from a cache, ${cache}, and its hooks would stop working when that is cleared.`,
      fix: `Run \`npm install --global ${sourceIn(cache)}\`, and then \`teamd install\`.`,
    });
  }
  if (lineage(packageFolder()).includes(realPath(homePaths().programs))) {
    throw refusal({
      detail: 'This teamd belongs to the Claude Code plugin, which deletes its old copies.',
      fix: 'Install the package with npm, and run `teamd install` in a terminal.',
    });
  }
  const fault = [checkNode(), ...checkBundles()].find(({ status }) => status === 'failed');
  if (fault) throw refusal(fault);
  if (!findAddon()) {
    if (dryRun) return printError('Would compile SQLite for this machine.');
    await buildSqlite();
  }
  const sqlite = checkSqlite();
  if (sqlite.status === 'failed') throw refusal(sqlite);
}
