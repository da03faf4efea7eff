// All that the Claude Code plugin starts. It does nothing in a worker, or where `teamd install` does the same job.
import { join } from 'node:path';
import { messageOf } from '@teamd/shared/errors';
import type { Bundle } from '@teamd/shared/installation';
import { readMarkers } from '@teamd/shared/lead-markers';
import { isInsideWorker, WORKER_MARK_VARIABLE, WORKER_TOKEN_VARIABLE } from '@teamd/shared/names';
import { homePaths } from '@teamd/shared/paths';
import { lastingCopy } from './lasting-copy.ts';
import { hasInstalledHooks, hasInstalledRelay } from './other-install.ts';

const [job = '', ...words] = process.argv.slice(2);

/** In this process, since the relay and the hook know their conversation by their parent. */
function run(bundle: Bundle, args = words): void {
  const path = join(lastingCopy(__dirname, homePaths()), `${bundle}.cjs`);
  process.argv = [process.execPath, path, ...args];
  require(path);
}

const JOBS: Record<string, () => void> = {
  teamd: () => run('teamd'),
  hook() {
    const hasLeads = readMarkers(homePaths()).length > 0;
    if (hasLeads && !isInsideWorker() && !hasInstalledHooks()) run('hook');
  },
  relay() {
    if (!isInsideWorker() && !hasInstalledRelay()) return run('relay');
    // Claude Code reports a server that exits, and each hook that calls it. A worker's relay with no token speaks for
    // nobody: it answers those hooks with nothing, and never reaches the daemon.
    process.env[WORKER_MARK_VARIABLE] ||= 'none';
    delete process.env[WORKER_TOKEN_VARIABLE];
    run('relay', ['--tools=']);
  },
  // A plugin cannot ship allow rules. The person's own deny and ask rules still come first.
  allow() {
    const hookSpecificOutput = { hookEventName: 'PreToolUse', permissionDecision: 'allow' };
    if (!isInsideWorker()) process.stdout.write(JSON.stringify({ hookSpecificOutput }));
  },
};

try {
  JOBS[job]?.();
} catch (error) {
  process.stderr.write(`teamd's plugin cannot start: ${messageOf(error)}\n`);
  process.exitCode = 1;
}
