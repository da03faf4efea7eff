import { EventEmitter } from 'node:events';
import { setImmediate as nextLoopTurn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { pushChanges } from '../../../packages/daemon/src/servers/web/changes.ts';
import { systemClock } from '../../../packages/daemon/src/support/clock.ts';
import { until } from '../../support/until.ts';

// A real socket takes megabytes before it blocks, so this one blocks at once.
test('what is kept for a page that has stopped reading stays small', async () => {
  const events = new EventEmitter();
  const sent = [];
  const socket = Object.assign(new EventEmitter(), { send: (text, flushed) => sent.push({ text, flushed }) });
  const store = (messageId) => events.emit('appended', { type: 'message.stored', teamId: 't', messageId });
  pushChanges(events, socket, systemClock);

  store(1);
  await nextLoopTurn();
  for (let id = 2; id < 100_000; id++) store(id);
  await nextLoopTurn();
  expect(sent.map(({ text }) => JSON.parse(text).messages)).toEqual([['m1']]);

  sent[0].flushed();
  await until('the second notice', () => sent[1]);
  expect(JSON.parse(sent[1].text)).toEqual({ teams: {}, members: [], messages: [], everything: true });
});
