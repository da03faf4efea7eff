import { platformNamed } from '@teamd/shared/platform/index';
import { expect, test } from 'vitest';

const TITLE = 'teamd: t is done';
const TEXT = '-e "; $(run) <a href=x>\\n&';

const showing = (system: NodeJS.Platform) => platformNamed(system).notifier.showing(TITLE, TEXT);

test("a notification's text is neither an option, markup nor an escape for notify-send", () => {
  expect(showing('linux').args.slice(-3)).toEqual(['--', TITLE, '-e "; $(run) &lt;a href=x&gt;\\\\n&amp;']);
});

test("it is an argument of osascript's script, and no part of it", () => {
  const { args } = showing('darwin');
  expect(args.slice(-3)).toEqual(['--', TITLE, TEXT]);
  expect(args.slice(0, -3).join()).not.toContain('$(run)');
});

test('it reaches PowerShell in a variable', () => {
  const { args, variables } = showing('win32');
  expect(variables).toEqual({ NOTIFICATION_TITLE: TITLE, NOTIFICATION_TEXT: TEXT });
  expect(args.join()).toContain('$env:NOTIFICATION_TEXT');
  expect(args.join()).not.toContain('$(run)');
});
