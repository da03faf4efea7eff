import { expect, test } from 'vitest';
import { deferLongFrames } from '../../../packages/daemon/src/servers/long-frames.ts';

test("a long frame lets other clients go first, and stays ahead of its own client's next", () => {
  const steps = [];
  const handled = [];
  const connect = () => deferLongFrames({ soon: (step) => steps.push(step) }, (frame) => handled.push(frame.trim()));
  const [ann, ben] = [connect(), connect()];

  ann('long'.padEnd(8_000_000));
  ann('short');
  ben('other');
  expect(handled).toEqual(['other']);

  for (const step of steps) step();
  ann('at once');
  expect(handled).toEqual(['other', 'long', 'short', 'at once']);
});
