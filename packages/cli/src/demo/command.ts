import { once } from 'node:events';
import { constants } from 'node:os';
import { connect } from '@teamd/shared/client/connect';
import type { Connection } from '@teamd/shared/client/connection';
import type { Command } from 'commander';
import { quote } from 'shlex';
import { ask } from '../daemon-client.ts';
import { print } from '../output.ts';
import { formTeam, leadUntilDone, merge, stayIdle } from './lead.ts';
import { LeadSession } from './lead-session.ts';
import { narrateWorkers, tell } from './narration.ts';
import { reviewer } from './person.ts';
import { Stage } from './stage.ts';

const OPENING = `teamd demo. The agents are scripted: no model is called, and their costs are made up.
The relay, the daemon, the store, the hook, git and the gate are the real ones, in a scratch folder.
`;
const CLOSING = `
The scratch folder is gone. \`teamd demo --keep\` stays, so that you can watch and steer the team.
To lead real workers from Claude Code, run \`teamd install claude\`.
In a clone, \`teamd\` is \`node dist/teamd.cjs\`.`;

/** The daemon is detached, so ending at once would leave it running. */
function catchEarlyEnd(): AbortController {
  const stop = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(signal, () => {
      process.exitCode = 128 + constants.signals[signal];
      stop.abort();
    });
  }
  process.stdout.removeAllListeners('error').on('error', () => stop.abort());
  return stop;
}

async function invite(stage: Stage, connection: Connection, keep: boolean): Promise<void> {
  const { link } = await ask(connection, 'web_link', { open: false });
  print(`${keep ? 'The page' : 'The page, for as long as the demo runs'}: ${link}`);
  if (keep) print(`In another terminal: TEAMD_HOME=${quote(stage.person.paths.home)} teamd top`);
  print('');
}

async function play(stage: Stage, connection: Connection, keep: boolean): Promise<void> {
  await invite(stage, connection, keep);
  const session = new LeadSession(stage);
  await formTeam(session);
  await leadUntilDone(session, !keep);
  if (!keep) return merge(session);
  tell('teamd', "leaves the merge to you: it is on the page's Land tab");
  print('\nThe team stays, and you can write to its workers. Ctrl-C ends the demo and removes its folder.');
  await stayIdle(session);
}

async function demo({ keep = false }: { keep?: boolean }): Promise<void> {
  const stop = catchEarlyEnd();
  const stopped = once(stop.signal, 'abort');
  const stage = new Stage();
  try {
    print(OPENING);
    stage.prepare(keep);
    const connection = await connect(stage.person);
    const narration = narrateWorkers(connection, reviewer(connection, keep));
    await Promise.race([stopped, play(stage, connection, keep), narration]).finally(() => connection.close());
  } catch (error) {
    // Ctrl-C also reaches the relay and the hook, and their end is then no failure.
    if (!stop.signal.aborted) throw error;
  } finally {
    await stage.remove();
  }
  if (!stop.signal.aborted) print(CLOSING);
}

export function registerDemo(program: Command): void {
  program
    .command('demo')
    .description('run a scripted team in a scratch folder; needs no account')
    .option('--keep', 'leave the approval, the review and the merge to you, and stay until Ctrl-C')
    .action(demo);
}
