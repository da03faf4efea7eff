import { counted } from '@teamd/shared/text';
import { expect, test } from 'vitest';

test('a count has its thousands marked, and its noun in the right number', () => {
  const shown = [0, 1, 999, 1_000, 1_234_567].map((count) => counted(count, 'job'));
  expect(shown).toEqual(['0 jobs', '1 job', '999 jobs', '1,000 jobs', '1,234,567 jobs']);
});
