// teamd-hook: what a lead's CLI runs as its turns go by. It runs in every conversation, so it loads no zod and no node-ipc.
import { json } from 'node:stream/consumers';
import { parseArgs } from 'node:util';
import { GEMINI_CLI } from '@teamd/shared/clients/gemini-cli';
import { OPENCODE } from '@teamd/shared/clients/opencode';
import { messageOf } from '@teamd/shared/errors';
import { version } from '@teamd/shared/installation';
import { readMarkers } from '@teamd/shared/lead-markers';
import { isInsideWorker } from '@teamd/shared/names';
import { homePaths } from '@teamd/shared/paths';
import { claudeHook } from './claude/hook.ts';
import { geminiHook } from './gemini/hook.ts';
import { finish, type Run } from './hook.ts';
import { openCodeHook } from './opencode/hook.ts';

const HOOKS = new Map<string | undefined, (run: Run, input: object) => Promise<void>>([
  [GEMINI_CLI, geminiHook],
  [OPENCODE, openCodeHook],
]);

const USAGE = `Usage: teamd-hook [brief | ${[...HOOKS.keys()].join(' | ')}] [--home FOLDER]

Run by an agent CLI, with the hook's JSON on stdin. \`teamd install\` sets it up.
Waits for team mail. With \`brief\`, prints which teams the conversation leads. With a CLI's name, serves that CLI.
`;

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    options: { home: { type: 'string' }, help: { type: 'boolean', short: 'h' } },
    allowPositionals: true,
  });
  if (values.help) return finish(0, process.stdout, USAGE);
  if (isInsideWorker()) return;
  const paths = homePaths(values.home);
  const markers = readMarkers(paths);
  if (markers.length === 0) return;

  // Read now: an upgrade may replace the package while this process waits.
  version();
  const hook = HOOKS.get(positionals[0]) ?? claudeHook;
  await hook({ paths, markers, words: positionals }, (await json(process.stdin)) as object);
}

main().catch((error: unknown) => finish(1, process.stderr, `teamd-hook: ${messageOf(error)}\n`));
