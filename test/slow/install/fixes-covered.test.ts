// Holds the fixes that doctor can print against those that the tests of all tiers follow.
import { expect, test } from 'vitest';
import { fixesInSource, fixesInTests } from '../../../scripts/doctor-fixes.mjs';

/** By the reason. */
const NOT_FOLLOWED = {
  'needs Windows': ['Run teamd under WSL 2 to have one.'],
  "needs Cursor's download server or an account": [
    'Install it from https://cursor.com/cli.',
    'Run `cursor-agent login`, or set CURSOR_API_KEY.',
    'The editor reads the same entry. The CLI is at https://cursor.com/cli.',
  ],
  'stands in for the fix of an error that has none, and no file is known to cause one': ['Correct that file.'],
  'stands among the fixes that doctor passes on, but only another command or the web page shows it': [
    'Any message from you or the lead lets it go on.',
    'Choose * among the members, and press Resume.',
    'If that never ends, tell it so with *.',
    'Install it again.',
    'Resume the team at the top of the page.',
    '`teamd say "@* ..."`',
  ],
};

test('every fix in the source is followed by a test, or listed with the reason why it is not', () => {
  const followed = fixesInTests();
  const others = fixesInSource().filter((fix) => !followed.some((words) => words.includes(fix)));
  expect(others.sort()).toEqual(Object.values(NOT_FOLLOWED).flat().sort());
});
