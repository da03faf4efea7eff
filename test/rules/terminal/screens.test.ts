import fc from 'fast-check';
import stringWidth from 'string-width';
import { expect, onTestFinished, test, vi } from 'vitest';
import { RequestWatch } from '../../../packages/cli/src/top/request-watch.ts';
import { drawFrame } from '../../../packages/cli/src/top/view/frame.ts';
import { awkwardText, forAll } from '../../support/seeded.ts';

const AT = '2026-01-01T00:00:00.000Z';
const STEP_KINDS = ['turn', 'input', 'text', 'call', 'result', 'note', 'turn_end'];

const hostile = fc.string({
  unit: fc.constantFrom('\x1b[2J', '\x1b]0;t\x07', '\u009b', '\u202e', '\t', '\n', 'word ', '語'),
});
const text = fc.tuple(fc.oneof(awkwardText, hostile), fc.nat(12)).map(([words, times]) => words.repeat(times));
const size = fc.record({ width: fc.integer({ min: 1, max: 120 }), height: fc.integer({ min: 1, max: 40 }) });
const choices = fc.record({
  panel: fc.constantFrom('chat', 'transcript', 'tasks', 'request'),
  members: fc.integer({ min: 1, max: 12 }),
  scroll: fc.nat(30),
  isAsking: fc.boolean(),
  isDetailed: fc.boolean(),
  isPane: fc.boolean(),
});

/** A scene with `words` wherever an agent or a file could have put text. */
function sceneWith(words, { panel, members: count, isAsking, ...rest }) {
  const members = Array.from({ length: count }, (_, id) => ({
    id,
    name: `worker-${id}`,
    kind: 'worker',
    activity: 'working',
    state: { kind: 'stuck', label: words, reason: words, remedy: words, cause: 'it' },
    controls: ['pause'],
    unread: 1,
    turn_started_at: AT,
    tool: { name: words, input: words },
    ...Object.fromEntries(['program', 'model', 'role'].map((key) => [key, words])),
  }));
  const member = panel === 'transcript' ? members.at(-1) : undefined;
  const request = { id: 'm1', kind: 'approval', worker: 'worker-0', subject: words, request: words };
  const ask = isAsking || panel === 'request' ? request : undefined;
  const usage = { tokens: 1 };
  const team = { name: 'shop', project: words, waiting: words, usage, members, asks: ask ? [ask] : [] };
  const contents = {
    member,
    ask,
    messages: [{ from: 'worker-0', kind: 'reply', text: words, to: [{ name: 'lead' }], created_at: AT }],
    steps: STEP_KINDS.map((kind) => ({
      kind,
      text: words,
      tool: words,
      from: words,
      diff: count % 2 ? words : undefined,
    })),
    board: {
      tasks: [{ id: 't1', title: words, summary: words, status: 'pending', assignee: null, blocked_by: [] }],
      states: { t1: members[0]?.state },
    },
  };
  const draft = { text: words, cursor: words.length };
  return {
    ...rest,
    teams: [team],
    team,
    member,
    ask,
    panel: { kind: panel, ...contents },
    draft,
    isConnected: true,
    now: 0,
  };
}

test('a frame of top fills a screen of any size exactly, and no text in it can drive the terminal', () => {
  forAll(
    [text, choices, size],
    (words, chosen, { width, height }) => {
      const { rows } = drawFrame(sceneWith(words, chosen), { width, height });
      expect(rows).toHaveLength(height);
      for (const row of rows) {
        expect(stringWidth(row)).toBeLessThanOrEqual(width);
        expect(row).not.toMatch(/[\p{Cc}\u202a-\u202e]/u);
      }
    },
    150,
  );
});

test('a request that was cut never counts as shown', () => {
  forAll(
    [choices, size],
    (chosen, screen) => {
      const scene = sceneWith('', { ...chosen, isAsking: true });
      scene.ask.truncated = true;
      expect(drawFrame(scene, screen).shownRequest).toBeUndefined();
    },
    30,
  );
});

test("a key does not answer a request that is not drawn yet, or has only just taken another's place", () => {
  const now = vi.spyOn(performance, 'now').mockReturnValue(0);
  onTestFinished(() => now.mockRestore());
  const watch = new RequestWatch();
  watch.noteDrawn('m1');
  expect([watch.hasJustReplaced('m1'), watch.hasJustReplaced('m2')]).toEqual([false, true]);
  watch.noteDrawn(undefined);
  watch.noteDrawn('m2');
  expect(watch.hasJustReplaced('m2')).toBe(true);
  now.mockReturnValue(500);
  expect(watch.hasJustReplaced('m2')).toBe(false);
});

test('a request counts as shown only if its last word is on the screen', () => {
  forAll(
    [fc.nat(40), choices, size],
    (lines, chosen, screen) => {
      const scene = sceneWith('', { ...chosen, isAsking: true });
      scene.ask.request = `${'ls\n'.repeat(lines)}§`;
      const { rows, shownRequest } = drawFrame(scene, screen);
      const isOnScreen = rows.join().includes('§');
      if (shownRequest) expect(isOnScreen).toBe(true);
      if (isOnScreen && screen.width >= 10) expect(shownRequest).toBe('m1');
    },
    150,
  );
});
