// Writes the reference at the end of docs/settings.md.
import * as z from 'zod';
import { aboutSetting } from './declare.ts';
import { clusterSchema, hostSchema } from './hosts.ts';
import { gatesSchema, programSchema, sandboxSchema, settingsSchema } from './schema.ts';

const MARK = '<!-- `npm run docs` writes the rest of this page from packages/daemon/src/config/schema.ts. -->';
const LARGEST_SHOWN_LIMIT = 1000;
const LIMITS = { user: ' Your own file only.', files: ' Files only.' };

const SECTIONS: [heading: string, introduction: string, z.ZodObject][] = [
  [
    '## All settings',
    'A key that ends in `_s` is in seconds, and one that ends in `_ms` in milliseconds.',
    settingsSchema,
  ],
  ['### `gates`', 'A gate is off unless one of the two files gives it a command.', gatesSchema],
  ['### `sandbox`', 'Each key but `enabled` takes a list.', sandboxSchema],
  ['### `adapters`', 'Each name has these keys.', programSchema],
  ['### `hosts`', 'Each name has exactly one of the first three keys.', hostSchema],
  ['### `kubernetes`', 'A host on Kubernetes has these keys under `kubernetes`.', clusterSchema],
];

function defaultOf(schema: z.ZodType): string {
  const { data, error } = schema.safeParse(undefined);
  if (error) return 'Required';
  const values = [data ?? []].flat().filter((value) => typeof value !== 'object');
  return values.map((value) => `\`${value}\``).join(', ') || (aboutSetting(schema).whenAbsent ?? '');
}

function row([key, schema]: [string, z.ZodType]): string {
  const { description, only } = aboutSetting(schema);
  const { maximum = Number.MAX_SAFE_INTEGER } = z.toJSONSchema(schema, { io: 'input' });
  // The others are limits of timers and of numbers, which nobody meets.
  const most = maximum <= LARGEST_SHOWN_LIMIT ? ` At most ${maximum}.` : '';
  return `| \`${key}\` | ${defaultOf(schema)} | ${description}${most}${only ? LIMITS[only] : ''} |`;
}

/** `page` with all that follows its mark written anew. */
export function withSettingsReference(page: string): string {
  const sections = SECTIONS.map(([heading, introduction, { shape }]) =>
    [
      heading,
      '',
      introduction,
      '',
      '| Key | Default | Meaning |',
      '|---|---|---|',
      ...Object.entries<z.ZodType>(shape).map(row),
    ].join('\n'),
  );
  return `${[page.split(MARK)[0]?.trimEnd(), MARK, ...sections].join('\n\n')}\n`;
}
