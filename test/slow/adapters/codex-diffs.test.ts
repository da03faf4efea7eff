// The inputs are as Codex sends them.
import { expect, test } from 'vitest';
import { TurnDiffs } from '../../../packages/daemon/src/adapters/codex/diffs.ts';

test('one patch that moves, deletes, adds and overwrites files is one unified diff', () => {
  const changes = [
    {
      path: '/p/a.txt',
      kind: { type: 'update', move_path: '/p/b.txt' },
      diff: '@@ -1 +1 @@\n-a\n+b\n\n\nMoved to: /p/b.txt',
    },
    { path: '/p/gone.txt', kind: { type: 'delete' }, diff: 'gone\n' },
    { path: '/p/sub/x.txt', kind: { type: 'add' }, diff: 'fresh\n' },
    { path: '/p/x.txt', kind: { type: 'add' }, diff: 'new\n' },
  ];
  const turnDiff = [
    'diff --git a/sub/x.txt b/sub/x.txt\nnew file mode 100644\n--- /dev/null\n+++ b/sub/x.txt\n@@ -0,0 +1 @@\n+fresh\n',
    'diff --git a/x.txt b/x.txt\n--- a/x.txt\n+++ b/x.txt\n@@ -1 +1 @@\n-old\n+new\n',
  ].join('');
  expect(new TurnDiffs().of(changes, turnDiff).split(/^(?=--- )/m)).toEqual([
    '--- /p/a.txt\n+++ /p/b.txt\n@@ -1 +1 @@\n-a\n+b\n',
    '--- /p/gone.txt\n+++ /dev/null\n@@ -1,1 +0,0 @@\n-gone\n',
    '--- /dev/null\n+++ /p/sub/x.txt\n@@ -0,0 +1,1 @@\n+fresh\n',
    '--- /p/x.txt\n+++ /p/x.txt\n@@ -1,1 +1,1 @@\n-old\n+new\n',
  ]);
});
