import { existsSync, writeFileSync } from 'node:fs';
import { type Client, connect, connectToAny, replaceDaemon } from '@teamd/shared/client/connect';
import type { Command } from 'commander';
import { ask, personClient, stopDaemon } from '../daemon-client.ts';
import { print } from '../output.ts';
import { despiteSilentDaemon } from '../silent-daemon.ts';

async function start(client: Client): Promise<void> {
  const connection = await connect(client);
  const { version, pid } = await ask(connection, 'status', {}).finally(() => connection.close());
  print(`teamd ${version} is running (pid ${pid}).`);
}

async function stop(client: Client): Promise<void> {
  let pid = await stopDaemon(client);
  // A daemon that was killed leaves its record and may leave workers. Only the next daemon can end those.
  if (!pid && existsSync(client.paths.daemonRecord) && !existsSync(client.paths.stopped)) {
    (await connect(client)).close();
    pid = await stopDaemon(client);
  }
  // Keeps a lead's hook from starting it behind the person's back.
  if (!pid && existsSync(client.paths.home)) writeFileSync(client.paths.stopped, '', { mode: 0o600 });
  print(pid ? 'teamd has stopped. Teams and mail are kept.' : 'teamd is not running.');
}

async function restart(client: Client): Promise<void> {
  const running = await connectToAny(client);
  if (running) await replaceDaemon(running.connection);
  await start(client);
}

function forcibly(command: (client: Client) => Promise<void>): Promise<void> {
  const client = personClient();
  return despiteSilentDaemon(client.paths, () => command(client));
}

export function registerLifecycle(program: Command): void {
  program
    .command('start')
    .description('start the daemon (any tool call does so too)')
    .action(() => start(personClient()));
  program
    .command('stop')
    .description('end the daemon, its workers and their commands')
    .action(() => forcibly(stop));
  program
    .command('restart')
    .description('replace the daemon; workers go on with their memory')
    .action(() => forcibly(restart));
}
