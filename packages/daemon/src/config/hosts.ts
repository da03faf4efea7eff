// The other machines of the user's config.
import type { Environment } from '@teamd/shared/names';
import * as z from 'zod';

/** Stands for the daemon's own machine wherever a host is named. */
export const LOCAL = 'local';

export const namesOtherHost = (names: string[]) => names.some((one) => one !== LOCAL);

const text = z.string().min(1);
const flag = z.union([z.boolean(), z.stringbool()]);
/** A value that began with a dash would be read as a flag of ssh or kubectl. */
const word = z.string().regex(/^[^-\s]\S*$/);
const quantity = z.union([z.number().positive().transform(String), z.string().regex(/^\d+(\.\d+)?[a-zA-Z]{0,2}$/)]);
const name = z.string().regex(/^[A-Za-z0-9][\w.-]{0,39}$/);

const cluster = z.strictObject({
  context: word.optional(),
  namespace: word.optional(),
  image: word,
  cpu: quantity.default('1'),
  memory: quantity.default('2Gi'),
  secret: word.optional(),
});

const host = z
  .strictObject({
    /** A destination, or all the arguments of ssh. */
    ssh: z.union([word.transform((destination) => [destination]), z.array(text).min(1)]).optional(),
    command: z
      .array(z.union([text, z.number().transform(String)]))
      .min(1)
      .optional(),
    kubernetes: cluster.optional(),
    slots: z
      .union([z.number(), z.string().transform(Number)])
      .pipe(z.int().min(1))
      .optional(),
    env: z.array(text).default([]),
    copy_ignored: flag.default(false),
    confined: flag.default(false),
  })
  .refine(({ ssh, command, kubernetes }) => [ssh, command, kubernetes].filter(Boolean).length === 1)
  .transform((given) => ({ ...given, confined: given.confined || given.kubernetes !== undefined }));

export const hostsSchema = z.record(
  name.refine((key) => key !== LOCAL),
  host,
);

export const hostNames = z.union([name.transform((one) => [one]), z.array(name).min(1)]);

export type HostSettings = z.output<typeof host>;

/** Of the person's variables, only those that a host's entry names may go there. */
export function variablesFor(settings: HostSettings | undefined, env: Environment): Environment {
  return Object.fromEntries(Object.entries(env).filter(([key]) => settings?.env.includes(key)));
}
