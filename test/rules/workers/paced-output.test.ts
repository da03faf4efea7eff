import { PassThrough } from 'node:stream';
import { expect, test } from 'vitest';
import { PacedLines } from '../../../packages/daemon/src/hosts/local/paced-lines.ts';

test("the output of one team's many workers is read in order, and does not keep another team's waiting", async () => {
  const read: string[] = [];
  const printing = (teamId: string, lines: string[]) => {
    const stream = new PassThrough();
    const paced = new PacedLines(stream, teamId, (line) => read.push(line));
    stream.write(lines.map((line) => `${line}\n`).join(''));
    return paced;
  };
  const outputs = Array.from({ length: 64 }, (_, worker) => ['a', 'b', 'c'].map((line) => `${worker}${line}`));
  const all = [...outputs.map((lines) => printing('large', lines)), printing('small', ['other'])];
  await Promise.all(all.map((paced) => paced.caughtUp()));
  expect(read.indexOf('other')).toBeLessThan(10);
  for (const lines of outputs) expect(read.filter((line) => lines.includes(line))).toEqual(lines);
  expect(read).toHaveLength(64 * 3 + 1);
});
