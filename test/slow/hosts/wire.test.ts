// One end of a link, on a line that is slow or flooded.
import { PassThrough, Writable } from 'node:stream';
import { setImmediate as nextLoopTurn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { holdOutput, PacedLines } from '../../../packages/daemon/src/hosts/local/paced-lines.ts';
import { SILENCE_MS } from '../../../packages/daemon/src/hosts/remote/timing.ts';
import { Wire } from '../../../packages/daemon/src/hosts/remote/wire.ts';
import { ManualClock } from '../../support/core/manual-clock.ts';

function wireOn(to: Writable = new PassThrough().resume()) {
  const clock = new ManualClock(() => nextLoopTurn());
  const from = new PassThrough();
  const frames: unknown[] = [];
  const endings: unknown[] = [];
  const wire = new Wire<object>(
    { from, to },
    {
      clock,
      maxBytes: { read: 1e6, written: 2e6 },
      onFrame: (frame) => frames.push(frame),
      onEnd: (why) => endings.push(why),
    },
  );
  return { clock, from, frames, endings, wire };
}

test('a frame that takes minutes to arrive is a sign of life all along', async () => {
  const { clock, from, frames, endings } = wireOn();
  for (const char of '{"slow":true}\n') {
    await clock.advance(SILENCE_MS - 1);
    from.write(char);
  }
  await clock.advance(SILENCE_MS - 1);
  expect([frames, endings]).toEqual([[{ slow: true }], []]);
  await clock.advance(SILENCE_MS);
  expect(endings).toEqual(['it was silent for 30 s']);
});

test('a short frame overtakes the pieces of a file that wait', async () => {
  const written: string[] = [];
  const { wire } = wireOn(
    new Writable({
      write(line, _encoding, done) {
        written.push(JSON.parse(line).name);
        setImmediate(done);
      },
    }),
  );
  for (const name of ['one', 'two', 'three']) wire.send({ name, data: 'x'.repeat(700_000) }, 'bulk');
  wire.send({ name: 'reply' });
  while (written.length < 4) await nextLoopTurn();
  expect(written).toEqual(['one', 'reply', 'two', 'three']);
});

test('an end that reads nothing is given up before it fills the memory', () => {
  const { wire, endings } = wireOn(new Writable({ write() {} }));
  for (let sent = 0; sent < 80; sent++) wire.send({ data: 'x'.repeat(1e6) });
  expect(endings).toEqual(['it does not read what it is sent']);
});

test('a flood on one wire lets another through, and is read to its end', async () => {
  const [flooded, other] = [wireOn(), wireOn()];
  flooded.from.end('{}\n'.repeat(5_000));
  await nextLoopTurn();
  other.from.write('{}\n');
  await nextLoopTurn();
  expect(other.frames).toHaveLength(1);
  expect(flooded.frames.length).toBeLessThan(100);
  while (flooded.endings.length === 0) await nextLoopTurn();
  expect(flooded.frames).toHaveLength(5_000);
});

test("a worker's output waits in its pipe while the helper's line is behind", async () => {
  const line = new PassThrough();
  const { wire } = wireOn(line);
  wire.send({ data: 'x'.repeat(1e6) });
  holdOutput(wire.drained());
  const [output, lines] = [new PassThrough(), [] as string[]];
  const paced = new PacedLines(output, 't', (text) => lines.push(text));
  output.write('one\ntwo\n');
  await nextLoopTurn();
  expect([lines, output.isPaused()]).toEqual([[], true]);
  line.resume();
  await paced.caughtUp();
  expect(lines).toEqual(['one', 'two']);
});
