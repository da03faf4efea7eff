import { once } from 'node:events';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { Connection } from '@teamd/shared/client/connection';
import { dialWithNet } from '@teamd/shared/wire/pipe';
import { expect, onTestFinished, test } from 'vitest';
import { Scratch } from '../../support/scratch.ts';

test('a receipt gets to a daemon that answers a ping only once the client is done', async () => {
  const scratch = new Scratch();
  const path = join(scratch.scratch, 'socket');
  const server = createServer().listen(path);
  onTestFinished(() => {
    server.close();
    scratch.remove();
  });
  const [pipe, [daemon]] = await Promise.all([dialWithNet(path), once(server, 'connection')]);
  const connection = new Connection(pipe);
  const call = connection.request('call', { name: 'inbox_read', args: {}, requestId: 'r' });
  let heard = '';
  daemon.setEncoding('utf8').on('error', () => {});
  daemon.on('data', (text) => {
    heard += text;
  });
  while (!heard.includes('ping')) await once(daemon, 'data');

  // It is held up between reading the ping and answering that.
  daemon._handle.readStop();
  daemon.write('{"id":1,"result":{"handover":"h"}}\n');
  await call;
  connection.notify('confirm', { handover: 'h', delivered: true });
  connection.close();
  await once(pipe.socket, 'finish');
  await new Promise((resolve) => daemon.write('{"id":2,"result":{}}\n', resolve));
  daemon._handle?.readStart();
  await Promise.all([connection.closed, daemon.closed || new Promise((resolve) => daemon.once('close', resolve))]);
  expect(heard).toContain('confirm');
});
