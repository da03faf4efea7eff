// The other machines of the user's config.
import type { Environment } from '@teamd/shared/names';
import * as z from 'zod';
import { flag, setting, text } from './declare.ts';

/** Stands for the daemon's own machine wherever a host is named. */
export const LOCAL = 'local';

export const namesOtherHost = (names: string[]) => names.some((one) => one !== LOCAL);

/** A value that began with a dash would be read as a flag of ssh or kubectl. */
const word = z
  .string()
  .regex(/^[^-\s]\S*$/)
  .describe('one word that does not begin with a dash');
const quantity = z.union([z.number().positive().transform(String), z.string().regex(/^\d+(\.\d+)?[a-zA-Z]{0,2}$/)]);
const name = z.string().regex(/^[A-Za-z0-9][\w.-]{0,39}$/);

export const clusterSchema = z.strictObject({
  context: setting(word.optional(), { description: 'The context of kubectl.', whenAbsent: 'The current one' }),
  namespace: setting(word.optional(), { description: 'The namespace of the pods.', whenAbsent: "The context's" }),
  image: setting(word, {
    description: 'The image that a pod runs.',
    rule: 'the name of an image, such as ghcr.io/me/agents:1',
  }),
  cpu: setting(quantity.default('1'), {
    description: 'The CPU request and limit of each pod.',
    rule: 'a quantity such as 2 or 500m',
  }),
  memory: setting(quantity.default('2Gi'), {
    description: 'The memory request and limit of each pod.',
    rule: 'a quantity such as 4Gi',
  }),
  secret: setting(word.optional(), { description: "A Secret whose keys become a pod's variables." }),
});

export const hostSchema = z.strictObject({
  ssh: setting(z.union([word.transform((destination) => [destination]), z.array(text).min(1)]).optional(), {
    description: 'Reaches the host with ssh: a destination, or a list of all the arguments.',
    rule: 'a destination such as me@build-box, or a list of arguments such as ["-p", "2222", me@build-box]',
  }),
  command: setting(
    z
      .array(z.union([text, z.number().transform(String)]))
      .min(1)
      .optional(),
    {
      description: 'Reaches the host with another program, such as `[docker, run, -i, --rm, my-image]`.',
      rule: 'a list of a program and its arguments, such as [docker, run, -i, --rm, my-image]',
    },
  ),
  kubernetes: setting(clusterSchema.optional(), {
    description: 'Runs workers in [pods](kubernetes.md).',
    rule: 'a map with at least an image, such as {image: my-image, namespace: teamd}',
  }),
  slots: setting(
    z
      .union([
        z.int().min(1),
        z
          .string()
          .regex(/^[1-9]\d{0,8}$/)
          .transform(Number),
      ])
      .optional(),
    {
      description: 'How many workers the host takes, over all teams.',
      rule: 'a whole number from 1 up',
      whenAbsent: 'No limit',
    },
  ),
  env: setting(z.array(text).default([]), {
    description: 'The names of your variables that are sent to the host.',
    rule: "a list of variables' names, such as [NPM_TOKEN]",
  }),
  copy_ignored: setting(flag.default(false), {
    description: 'Also sends the host your ignored files: `CLAUDE.local.md` and what `.worktreeinclude` lists.',
  }),
  confined: setting(flag.default(false), {
    description: 'Treats the host as [a sandbox of its own](hosts.md#trust). Always true for `kubernetes`.',
  }),
});

const host = hostSchema
  .refine(({ ssh, command, kubernetes }) => [ssh, command, kubernetes].filter(Boolean).length === 1)
  .transform((given) => ({ ...given, confined: given.confined || given.kubernetes !== undefined }));

export const hostsSchema = z.record(
  name.refine((key) => key !== LOCAL),
  host,
);

export const hostNames = z
  .union([name.transform((one) => [one]), z.array(name).min(1)])
  .describe('the name of a host, or a list of names');

export type HostSettings = z.output<typeof host>;

/** Of the person's variables, only those that a host's entry names may go there. */
export function variablesFor(settings: HostSettings | undefined, env: Environment): Environment {
  return Object.fromEntries(Object.entries(env).filter(([key]) => settings?.env.includes(key)));
}
