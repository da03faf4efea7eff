// Gemini CLI trusts by path. For a copy it is given a list of its own, with the user's answer for the checkout.
import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Environment } from '@teamd/shared/names';
import { realPath } from '@teamd/shared/project';
import * as z from 'zod';
import { isWithin } from '../../../support/files.ts';
import type { SessionSpec } from '../../contract.ts';
import { originOf } from '../../origin.ts';
import { readSettingsFile } from '../settings-file.ts';
import type { readUser } from './user.ts';

const rules = z.record(z.string(), z.enum(['TRUST_FOLDER', 'TRUST_PARENT', 'DO_NOT_TRUST'])).catch({});

/** As in the CLI, the longest rule that covers the folder decides. */
export function isTrusted(folder: string, user: ReturnType<typeof readUser>): boolean {
  const listFile = user.env.GEMINI_CLI_TRUSTED_FOLDERS_PATH || join(user.folder, 'trustedFolders.json');
  const [deciding] = Object.entries(rules.parse(readSettingsFile(listFile)))
    .filter(([path, level]) => isWithin(realPath(level === 'TRUST_PARENT' ? dirname(path) : path), folder))
    .sort(([a], [b]) => b.length - a.length);
  return deciding !== undefined && deciding[1] !== 'DO_NOT_TRUST';
}

/** The user's own list is left out, since a trusted home folder would cover every copy. */
export function carryTrustOver(spec: SessionSpec, user: ReturnType<typeof readUser>): Environment {
  const origin = originOf(spec);
  if (!origin) return {};
  const isToTrust = spec.trust === 'trusted' || isTrusted(origin.folder, user);
  const list = isToTrust ? { [origin.inCopy(origin.folder)]: 'TRUST_FOLDER' } : {};
  const path = join(spec.runFolder, 'trustedFolders.json');
  writeFileSync(path, JSON.stringify(list), { mode: 0o600 });
  return { GEMINI_CLI_TRUSTED_FOLDERS_PATH: path };
}
