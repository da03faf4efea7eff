// A CLI may check a tool's arguments against its schema before teamd sees them. docs/tools.md says which does.
import { expect, test } from 'vitest';
import { realWorld } from '../support/real-world.ts';
import { dispatch, workerOf } from '../support/team.ts';
import { vendors } from '../support/vendors/index.ts';

const SENT = '"matched_recipients":["user"]';

test.each(vendors)(
  'loose arguments from $adapter are taken as meant, unless it refuses them itself',
  async (vendor) => {
    const world = await realWorld();
    vendor.setUp(world);
    const model = await workerOf(world, { adapter: vendor.adapter });
    let request = await dispatch(world, 'Go');
    for (const [team, input, result, inGemini = result] of [
      ['inbox_read', { limit: '5', auto_ack: 'false' }, '"total_returned":0', 'limit must be integer'],
      ['send_message', { text: 'hi', mentions: '["user"]' }, SENT, 'mentions must be array'],
      ['send_message', { text: '@user hi', reply_to: null }, SENT, 'reply_to must be string'],
      ['send_message', { text: '@user hi', reply_to: '', task_id: '' }, SENT],
      ['send_message', { text: 'hi', to: 'user' }, 'unknown argument to (did you mean mentions?)'],
    ]) {
      request.answer({ team, input });
      request = await model.next();
      expect(request.fresh).toContain(vendor.adapter === 'gemini-cli' ? inGemini : result);
    }
  },
);
