// teamd's settings in this folder, and the CLIs that they name for workers.

import { bundlePath } from '@teamd/shared/installation';
import type { OutputOf } from '@teamd/shared/operations/table';
import { runWithin } from '@teamd/shared/run-within';
import { oneLine } from '@teamd/shared/text';
import { parseObject } from '@teamd/shared/wire/lines';
import isOlder from 'semver/functions/lt.js';
import { VERSION_PATIENCE_MS, versionOf } from '../install/client-version.ts';
import { leadClients } from '../install/clients.ts';
import { type Check, failed, passed, problemOf, warned } from './check.ts';

const PATIENCE_MS = 20_000;
const CORRECT_IT = 'Correct that setting.';

type Report = OutputOf<'settings_check'>;

async function checkAdapter({ name, command, isDefault, path, fix }: Report['adapters'][number]): Promise<Check> {
  const check = `worker ${name}`;
  // Only the default is needed: nobody has every vendor's CLI.
  if (!path && !isDefault) return passed(check, `\`${command}\` was not found, and only these workers need it. ${fix}`);
  if (!path) return failed(check, { detail: `\`${command}\` was not found.`, fix });
  const { version, isLate } = await versionOf(path);
  if (isLate) {
    return warned(check, {
      detail: `\`${path} --version\` did not end in ${VERSION_PATIENCE_MS / 1000} s.`,
      fix: 'Try again when the machine is less busy, or run that command to see what it waits for.',
    });
  }
  const known = leadClients.find((client) => client.command === command)?.versions;
  if (version && known && isOlder(version, known.tested, { loose: true })) {
    const detail = `${version} may be too old to run workers, which are tested with ${known.tested}.`;
    return warned(check, { detail, fix: known.howToUpdate });
  }
  if (version) return passed(check, `${version} at ${path}`);
  return warned(check, { detail: `\`${path} --version\` prints no version, so the program may be broken.`, fix });
}

function checkSandbox({ isEnabled, obstacle }: Report['sandbox']): Check {
  if (!obstacle) return passed('sandbox', isEnabled ? 'Commands and gates run in it' : 'Switched off in your config');
  return warned('sandbox', {
    ...obstacle,
    detail: `${obstacle.detail} Commands ask, and gates wait for \`teamd trust\`.`,
  });
}

/** The daemon's bundle is the one reader of settings. In this mode it opens no store and no socket. */
export async function checkSettings(): Promise<Check[]> {
  const { execa } = await import('execa');
  const { stdout, stderr, shortMessage } = await runWithin(PATIENCE_MS, (cancelSignal) =>
    execa(process.execPath, [bundlePath('daemon'), '--check-settings'], {
      stdin: 'ignore',
      cancelSignal,
      reject: false,
    }),
  );
  const report = parseObject(stdout) as Report | { error: string } | undefined;
  if (!report) {
    const cause = /^\w*Error\b.*/m.exec(stderr)?.[0] ?? shortMessage ?? stdout;
    const detail = `The daemon's program does not run: ${oneLine(cause, 300)}`;
    return [failed('settings', { detail, fix: 'Install teamd again.' })];
  }
  if ('error' in report) return [failed('settings', problemOf(report.error, CORRECT_IT))];
  const warnings = report.warnings.map((warning) => warned('settings', problemOf(warning, CORRECT_IT)));
  return [
    ...(warnings.length > 0 ? warnings : [passed('settings', `Valid in ${process.cwd()}`)]),
    checkSandbox(report.sandbox),
    ...(await Promise.all(report.adapters.map(checkAdapter))),
  ];
}
