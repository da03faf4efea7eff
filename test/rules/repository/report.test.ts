import { expect, test } from 'vitest';
import { judge } from '../../../scripts/checks/report.mjs';

const report = (tests, message = '') => ({
  testResults: [
    {
      name: '/checkout/test/rules/mail/a.test.ts',
      message,
      assertionResults: tests.map(([fullName, status, ...failureMessages]) => ({ fullName, status, failureMessages })),
    },
  ],
});
const GOOD = ['good', 'passed'];

test.each([
  ['a failed test', report([GOOD, ['bad', 'failed', 'Error: no']]), {}, 'a.test.ts > bad\n    Error: no'],
  ['a skipped test', report([GOOD, ['bad', 'skipped']]), {}, 'a.test.ts > bad\n    skipped'],
  ['a second try', report([GOOD, ['bad', 'passed', 'Error: no']]), {}, 'a.test.ts > bad\n    Error: no'],
  ['a file that does not load', report([], 'SyntaxError'), {}, 'test/rules/mail/a.test.ts\n    SyntaxError'],
  ['an error outside any test', report([GOOD]), { problem: 'It ended with status 1.' }, 'It ended with status 1.'],
  ['a run of no test', { testResults: [] }, {}, 'No test ran.'],
  ['a name that matches no test', report([['good', 'skipped']]), { only: 'gone' }, 'No test is named "gone".'],
  ['a selected test that is skipped', report([['good', 'skipped']]), { only: 'good' }, 'good\n    skipped'],
])('%s is one failure', (_, results, options, failure) => {
  expect(judge(results, options).failures).toEqual([expect.stringContaining(failure)]);
});

test('the tests that a selection leaves out are not counted', () => {
  expect(judge(report([GOOD, ['other', 'skipped']]), { only: 'go' })).toEqual({ passed: 1, failures: [] });
});
