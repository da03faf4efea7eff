import { expect, test } from 'vitest';
import { boardOf } from '../../support/core/board.ts';

const names = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => `t${from + index}`);
const idsOf = ({ tasks }) => tasks.map(({ id }) => id);

test('the board gives the open and the latest tasks, older ones by the page, and any by id', async () => {
  const { world, create, update } = await boardOf({ alice: {} }, { byHand: true });
  await create({ title: 'Long under way' }, { title: 'Root', role: 'nobody' });
  for (let calls = 0; calls < 4; calls++) await create(...Array(200).fill({ title: 'Step', role: 'nobody' }));
  for (const id of names(2, 800)) await update(id, 'cancel');

  const latest = await world.ask('board');
  expect(idsOf(latest)).toEqual(['t1', ...names(603, 802)]);
  expect(latest).toMatchObject({ from: 't603', closed: { completed: 0, cancelled: 799 } });
  expect(latest.tasks.slice(0, 2).map(({ host }) => host)).toEqual(['local', undefined]);

  const older = await world.ask('board', { before: latest.from });
  expect(idsOf(older)).toEqual(names(103, 602));
  const oldest = await world.ask('board', { before: older.from });
  expect([idsOf(oldest), oldest.from]).toEqual([names(1, 102), undefined]);
  expect(idsOf(await world.ask('board', { ids: ['t2', 't9999', 't802'] }))).toEqual(['t2', 't802']);
});
