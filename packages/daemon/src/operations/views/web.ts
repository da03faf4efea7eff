import { existsSync } from 'node:fs';
import { messageOf, TeamdError } from '@teamd/shared/errors';
import { bundlePath, nodePath } from '@teamd/shared/installation';
import type { OutputOf } from '@teamd/shared/operations/table';
import { oneLine } from '@teamd/shared/text';
import { parseObject } from '@teamd/shared/wire/lines';
import { inheritable } from '../../config/environments.ts';
import { runUntil } from '../../hosts/contract.ts';
import { withDeadline } from '../../support/deadline.ts';
import type { Call, Handler } from '../call.ts';
import { checkNotUnderWorker, viewedTeam } from '../scope.ts';

const DOCTOR_PATIENCE_MS = 60_000;

/** The page's address for a new team's result, or why it has none. The team works without it. */
export async function announcePage({
  web,
  reader,
  caller,
}: Call<'reader' | 'web'>): Promise<{ web?: { url: string }; hint?: string }> {
  try {
    return { web: { url: await web.announce(reader.lastGood(caller.project, caller.env), inheritable(caller.env)) } };
  } catch (error) {
    return { hint: `The team works, but has no web page. ${messageOf(error)}` };
  }
}

/** It is not committed, since that would keep the link in the store. */
export const webLink: Handler<'web_link', 'reader' | 'supervisor' | 'web'> = ({ open }, call) => {
  const { web, reader, caller } = call;
  checkNotUnderWorker(call, 'sign in to the web page');
  return web.invite(reader.read(caller.project, caller.env).settings, open ? inheritable(caller.env) : undefined);
};

export const doctor: Handler<'doctor', 'clock' | 'host' | 'paths' | 'settings'> = async (input, call) => {
  const { paths, settings, host, clock, cancelled } = call;
  const team = viewedTeam(call, input.team);
  const env = { ...(settings.environment(team.id) ?? process.env), TEAMD_HOME: paths.home };
  // Connecting from the project would give its teams this environment, which must not be the daemon's.
  const cwd = settings.environment(team.id) && existsSync(team.project) ? team.project : paths.home;
  const command = { command: nodePath(), args: [bundlePath('teamd'), 'doctor', '--json'], cwd, env };
  const { stdout, stderr } = await withDeadline(clock, DOCTOR_PATIENCE_MS, cancelled, (signal) =>
    runUntil(host, signal, (run) => host.runProgram(run, command)),
  );
  const report = parseObject(stdout) as OutputOf<'doctor'> | undefined;
  if (report) return { checks: report.checks };
  throw new TeamdError('unavailable', `teamd doctor gave no report (${oneLine(stderr, 300)}). Run it in a terminal.`);
};
