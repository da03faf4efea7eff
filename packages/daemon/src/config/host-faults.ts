// Says what is wrong inside the `hosts` setting.
import { oneLine } from '@teamd/shared/text';
import type * as z from 'zod';
import { aboutSetting, keysOf } from './declare.ts';
import { clusterSchema, hostSchema } from './hosts.ts';
import { suggestion } from './spelling.ts';

const FIELDS: Record<string, z.ZodType> = { ...hostSchema.shape, ...clusterSchema.shape };

const quoted = (key: PropertyKey) => JSON.stringify(oneLine(String(key), 60));

/** Nothing if the setting as a whole is no map. */
export function faultInHosts(issues: z.core.$ZodIssue[]): { path: PropertyKey[]; text: string } | undefined {
  // A mistyped key also makes the right one missing, and is the better clue.
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
  const [name, ...inner] = issue?.path ?? [];
  if (!issue || name === undefined) return undefined;
  const { path } = issue;
  const host = `the host ${quoted(name)}`;
  if (issue.code === 'invalid_key') {
    const rule = 'Use up to 40 letters, digits, dots, dashes and underscores, and not "local", which is this machine';
    return { path, text: `${quoted(name)} is no name for a host. ${rule}.` };
  }
  if (issue.code === 'unrecognized_keys') {
    const [key = ''] = issue.keys;
    const known = keysOf(inner.length > 0 ? clusterSchema : hostSchema);
    return {
      path: [...path, key],
      text: `${quoted(key)} is no key in this part of ${host}. ${suggestion(key, known)}`,
    };
  }
  const key = inner.findLast((step) => typeof step === 'string');
  const field = key && FIELDS[key];
  if (field) return { path, text: `${key} of ${host} must be ${aboutSetting(field).rule}. Correct it.` };
  return { path, text: `${host} must have exactly one of ssh, command and kubernetes, as in {ssh: me@build-box}.` };
}
