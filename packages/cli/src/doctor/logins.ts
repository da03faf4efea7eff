// Which login the workers of each installed CLI would pay with.

import { bundlePath } from '@teamd/shared/installation';
import type { LoginReport } from '@teamd/shared/logins';
import { runWithin } from '@teamd/shared/run-within';
import { parseObject } from '@teamd/shared/wire/lines';
import { type Check, failed, passed, warned } from './check.ts';

const PATIENCE_MS = 20_000;

function checkLogin({ adapter, isDefault, paysWith, refusal }: LoginReport): Check[] {
  const name = `login ${adapter}`;
  if (!refusal) return paysWith ? [passed(name, `Workers pay with: ${paysWith}`)] : [];
  const { isLogin, ...problem } = refusal;
  if (!isLogin) return [(isDefault ? failed : warned)(name, problem)];
  // No failure: the lead may have variables that this shell lacks.
  return [
    isDefault ? warned(name, problem) : passed(name, `${problem.detail} Only these workers need it. ${problem.fix}`),
  ];
}

/** Broken settings and a broken bundle are told by the check of the settings. */
export async function checkLogins(): Promise<Check[]> {
  const { execa } = await import('execa');
  const options = { stdin: 'ignore', reject: false } as const;
  const { stdout } = await runWithin(PATIENCE_MS, (cancelSignal) =>
    execa(process.execPath, [bundlePath('daemon'), '--check-logins'], { ...options, cancelSignal }),
  );
  const { logins = [] } = (parseObject(stdout) ?? {}) as { logins?: LoginReport[] };
  return logins.flatMap(checkLogin);
}
