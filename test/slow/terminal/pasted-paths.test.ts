import { execFileSync } from 'node:child_process';
import { shellWord } from '@teamd/shared/text';
import { expect, test } from 'vitest';

test.each(['/a/b.db', '/My Files/a', '/a/$HOME', '/a/`echo b`', "/Sam's $(echo b)", '/a"b', '/a\\', '/a*;b'])(
  'a shell reads %s in a printed command as that path',
  (path) => {
    expect(execFileSync('sh', ['-c', `printf %s ${shellWord(path)}`], { encoding: 'utf8' })).toBe(path);
  },
);
