import type { OutputOf } from '@teamd/shared/operations/table';
import { counted } from '@teamd/shared/text';
import type { Command } from 'commander';
import { callAndShow } from '../daemon-client.ts';
import { print, printJson } from '../output.ts';

type Merge = OutputOf<'work_merge'>;

interface Options {
  team?: string;
  into?: string;
  squash?: boolean;
  dryRun?: boolean;
  pullRequest?: boolean;
  json?: boolean;
}

function describe(
  { commit, branch, commits = [], files = [], conflicts = [], url, hint }: Merge,
  isPush?: boolean,
): void {
  const [done, toDo, where] = isPush ? ['Pushed', 'Would push', 'to'] : ['Merged', 'Would merge', 'into'];
  if (commits.length > 0) print(`${commit ? done : toDo} ${counted(commits.length, 'commit')} ${where} ${branch}:`);
  for (const { commit, subject } of commits) print(`  ${commit.slice(0, 8)} ${subject}`);
  if (files.length > 0) print('Files:');
  if (conflicts.length > 0) print(`Nothing was ${done.toLowerCase()}. Conflicts:`);
  for (const file of [...files, ...conflicts]) print(`  ${file}`);
  if (url) print(url);
  if (hint) print(hint);
}

export function registerMerge(program: Command): void {
  program
    .command('merge')
    .description("bring the team's checked work onto your branch; exits 1 if that is refused or conflicts")
    .argument('[worker]', "also take this worker's files as they are now")
    .option('--into <branch>', 'another branch than the one that the team began on, or a new one')
    .option('--squash', 'make one commit')
    .option('--dry-run', 'only show the commits and files')
    .option('--pull-request', 'push the work instead, and open or update a draft pull request; --into is its base')
    .option('--team <name>', 'needed only with several teams in this project')
    .option('--json', 'print JSON')
    .action((name: string | undefined, { json, dryRun, pullRequest, ...options }: Options) =>
      callAndShow(
        'work_merge_wait',
        { ...options, name, dry_run: dryRun, pull_request: pullRequest },
        (merge: Merge) => {
          json ? printJson(merge) : describe(merge, pullRequest);
          if (merge.conflicts || (pullRequest && !dryRun && !merge.url)) process.exitCode = 1;
        },
      ),
    );
}
