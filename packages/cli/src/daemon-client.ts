import { callOperation } from '@teamd/shared/client/call';
import { type Client, connect, connectToAny, wasStopped } from '@teamd/shared/client/connect';
import type { Connection } from '@teamd/shared/client/connection';
import { codeOf, TeamdError } from '@teamd/shared/errors';
import { isInsideWorker } from '@teamd/shared/names';
import type { ArgumentsOf, OperationName, OutputOf } from '@teamd/shared/operations/table';
import { homePaths } from '@teamd/shared/paths';
import { readProcess } from '@teamd/shared/process-identity';
import { dialWithNet } from '@teamd/shared/wire/pipe';
import { untilEnded } from './silent-daemon.ts';

export function refuseInsideWorker(): void {
  if (!isInsideWorker()) return;
  throw new TeamdError(
    'forbidden',
    "This command is the person's own, and does not run inside a worker. Use your team tools, or ask the lead.",
  );
}

/** Speaks to the daemon as `user`. */
export function personClient(): Client {
  refuseInsideWorker();
  return { paths: homePaths(), dial: dialWithNet, speaker: { role: 'user' }, cwd: process.cwd() };
}

/** How an open call ends when the daemon dies, and when it is stopped. */
export const hasDaemonLeft = (error: unknown) => ['disconnected', 'unavailable'].includes(codeOf(error) ?? '');

/** Calls an operation on one connection, with no second try. */
export async function ask<Name extends OperationName>(
  connection: Connection,
  name: Name,
  args: ArgumentsOf<Name>,
  signal?: AbortSignal,
): Promise<OutputOf<Name>> {
  const { value } = await connection.request('call', { name, args, requestId: crypto.randomUUID() }, signal);
  return value as OutputOf<Name>;
}

export type Ask = <Name extends OperationName>(
  name: Name,
  args: ArgumentsOf<Name>,
  onProgress?: (text: string) => void,
) => Promise<OutputOf<Name> & { confirm(delivered: boolean): void }>;

/** Runs calls on one connection, and through a restart of the daemon. */
export async function withDaemon<Result>(
  work: (ask: Ask) => Promise<Result>,
  client = personClient(),
): Promise<Result> {
  let connection: Connection | undefined;
  const open = async () => {
    if (connection) return connection;
    connection = await connect(client);
    void connection.closed.then(() => {
      connection = undefined;
    });
    return connection;
  };
  try {
    return await work(async (name, args, onProgress) => {
      const { value, confirm } = await callOperation(open, name, args, undefined, onProgress);
      return { ...(value as OutputOf<typeof name>), confirm };
    });
  } finally {
    connection?.close();
  }
}

/** For a look back at work, which must not set workers going: they get no environment, and `teamd stop` goes on holding. */
export const askWithoutResuming: Ask = async (name, args) => {
  const client = { ...personClient(), keepsEnvironment: true };
  const isStopped = wasStopped(client.paths);
  try {
    return await withDaemon((ask) => ask(name, args), client);
  } finally {
    if (isStopped) await stopDaemon(client);
  }
};

export const askOnce: Ask = (name, args) => withDaemon((ask) => ask(name, args));

/** Calls an operation, starting the daemon if need be. Mail in the result counts as read once `show` has run. */
export async function callAndShow<Value>(
  name: string,
  args: unknown,
  show: (value: Value) => void,
  onProgress?: (text: string) => void,
): Promise<void> {
  await withDaemon(async (ask) => {
    const { confirm, ...value } = await ask(name as OperationName, args as ArgumentsOf<OperationName>, onProgress);
    show(value as Value);
    // An agent that failed still has a result to show.
    if ('exit_code' in value && value.exit_code) process.exitCode = 1;
    confirm(await new Promise((resolve) => process.stdout.write('', (error) => resolve(!error))));
  });
}

/** Resolves once the daemon and its workers have ended, with the daemon's pid if one ran. */
export async function stopDaemon(client: Client): Promise<number | undefined> {
  const { connection, daemon } = (await connectToAny(client)) ?? {};
  if (!connection || !daemon) return undefined;
  const running = readProcess(daemon.pid);
  try {
    await connection.request('stop', {});
  } catch (error) {
    if (codeOf(error) !== 'disconnected') throw error;
  } finally {
    connection.close();
  }
  if (running) await untilEnded(running, client.paths);
  return daemon.pid;
}
