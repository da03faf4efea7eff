// The entries name this Node and this copy of teamd, so both must work, and last.
import { join, resolve } from 'node:path';
import { addonProblem } from '@teamd/shared/addon';
import { TeamdError } from '@teamd/shared/errors';
import { packageFolder } from '@teamd/shared/installation';
import { readTextFile } from '@teamd/shared/text-file';
import { checkBundles, checkNode } from '../doctor/machine.ts';

/** The folder that npx, `pnpm dlx`, `yarn dlx` or bunx has made for one package. */
const RUNNER_CACHE = /^(.*[\\/](?:(?:_npx|dlx)[\\/].+?|dlx-\d+|bunx-[^\\/]+))[\\/]node_modules[\\/]/;

/** Double quotes are the ones that every system's shell knows. */
const asWord = (text: string) => (/^[\w@+:./-]+$/.test(text) ? text : `"${text}"`);

/** What the runner was asked for, as npm takes it. */
function sourceIn(cache: string): string {
  try {
    const source: string = JSON.parse(readTextFile(join(cache, 'package.json'))).dependencies.teamd;
    if (source.startsWith('file:')) return asWord(resolve(cache, source.slice('file:'.length)));
    return asWord(source.includes(':') ? source : `teamd@${source}`);
  } catch {
    return 'TARBALL_OR_GIT_URL';
  }
}

export async function preflight(): Promise<void> {
  const refusal = ({ detail, fix }: { detail: string; fix?: string }) =>
    new TeamdError('config', `Nothing was installed. ${detail} ${fix}`);
  const cache = RUNNER_CACHE.exec(packageFolder())?.[1];
  if (cache) {
    throw refusal({
      detail: `This teamd runs from a cache, ${cache}, and its hooks would stop working when that is cleared.`,
      fix: `Run \`npm install --global --install-links ${sourceIn(cache)}\`, and then \`teamd install\`.`,
    });
  }
  const fault = [checkNode(), ...checkBundles()].find(({ status }) => status === 'failed');
  if (fault) throw refusal(fault);
  try {
    const { default: Sqlite } = await import('better-sqlite3');
    new Sqlite(':memory:').close();
  } catch (error) {
    throw refusal(addonProblem(error));
  }
}
