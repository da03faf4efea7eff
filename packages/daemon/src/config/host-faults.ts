// Says what is wrong inside the `hosts` setting.
import { oneLine } from '@teamd/shared/text';
import type * as z from 'zod';

const KEYS = 'ssh, command, kubernetes, slots, env, copy_ignored, confined';
const CLUSTER_KEYS = 'context, namespace, image, cpu, memory, secret';
const WORD = 'one word that does not begin with a dash';

/** Each ends the sentence "KEY must be ...". */
const RULES = new Map(
  Object.entries({
    ssh: 'a destination such as me@build-box, or a list of arguments such as ["-p", "2222", me@build-box]',
    command: 'a list of a program and its arguments, such as [docker, run, -i, --rm, my-image]',
    kubernetes: 'a map with at least an image, such as {image: my-image, namespace: teamd}',
    slots: 'a whole number from 1 up',
    env: "a list of variables' names, such as [NPM_TOKEN]",
    copy_ignored: 'true or false',
    confined: 'true or false',
    context: WORD,
    namespace: WORD,
    secret: WORD,
    image: 'the name of an image, such as ghcr.io/me/agents:1',
    cpu: 'a quantity such as 2 or 500m',
    memory: 'a quantity such as 4Gi',
  }),
);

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
    const known = inner.length > 0 ? CLUSTER_KEYS : KEYS;
    return { path: [...path, key], text: `${quoted(key)} is no key in this part of ${host}. Use: ${known}.` };
  }
  const key = inner.findLast((step) => typeof step === 'string');
  if (key !== undefined) return { path, text: `${key} of ${host} must be ${RULES.get(key)}. Correct it.` };
  return { path, text: `${host} must have exactly one of ssh, command and kubernetes, as in {ssh: me@build-box}.` };
}
