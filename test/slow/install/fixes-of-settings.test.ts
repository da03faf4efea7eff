// Doctor's fixes for teamd's own settings. Each case writes a mistake, and then does what doctor says.
import { mkdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'vitest';
import { fixesWorld, followFixes } from '../../support/doctor.ts';
import { readText } from '../../support/install-world.ts';

const pathsIn = (text) => text.match(/\/[^\s,]*[^\s,.]/g);
const inProject = (world, path) => join(world.project, path);

const edit = (change) => (world, check) => {
  const [file] = pathsIn(check.detail);
  world.write(file, change(readText(file), check));
};
const replace = (from, to) => edit((text) => text.replace(from, to));
/** Replaces the line that doctor names. */
const setLine = (line) =>
  edit((text, { detail }) =>
    text
      .split('\n')
      .with(/line (\d+)/.exec(detail)[1] - 1, line)
      .join('\n'),
  );

/** Moves the file that doctor names to the first place that the fix names. */
function move(_, { detail, fix }) {
  const [to] = pathsIn(fix);
  mkdirSync(dirname(to), { recursive: true });
  renameSync(pathsIn(detail)[0], to);
}

const CASES = {
  'a code fence, a repeated key and a wrong value': {
    config: '```yaml\nmax_workers: 2\nmax_workers: many\n```\n',
    fixes: {
      'Remove both fences.': replace(/^```.*\n/gm, ''),
      'Remove one of the two.': replace('max_workers: 2\n', ''),
      'Correct or remove it.': setLine('max_workers: 3'),
    },
  },
  'a syntax error, a comma in a number and a gate outside `gates`': {
    config: 'hosts: {box: {command: [/bin/false], slots: 1,000}}\ntask_completed: npm test\nmax_workers: 2: 3',
    fixes: {
      'Correct that line.': setLine('max_workers: 2'),
      'Write the number without commas, as in 1000000 or 2.50.': replace('1,000', '1000'),
      'Indent it as * under a line "gates:".': replace('task_completed', 'gates:\n  $&'),
    },
  },
  'no keys, and then a misspelled one': {
    config: 'max_wrokers = 2\n',
    fixes: {
      'Write one "key: value" on each line.': replace(' =', ':'),
      'Did you mean *? Correct that setting.': edit((text, { detail }) =>
        text.replace('max_wrokers', /mean (\w+)/.exec(detail)[1]),
      ),
    },
  },
  'too many keys, nested too deep': {
    config: `a: ${'['.repeat(200)}${']'.repeat(200)}\n${Array.from({ length: 501 }, (_, n) => `key${n}: 1\n`).join('')}`,
    fixes: {
      'Remove some of them.': setLine('max_workers: 2'),
      'Remove the unknown ones.': replace(/^key.*\n/gm, ''),
    },
  },
  'an adapter that does not exist': {
    config: 'default_adapter: other\n',
    fixes: {
      'Use one of: *.': (world, { fix }) => world.configure({ default_adapter: /: ([\w-]+)/.exec(fix)[1] }),
    },
  },
  'a host with a reserved name and no slots': {
    config: 'hosts:\n  local:\n    command: [/bin/false]\n    slots: 0\n',
    fixes: {
      'Use up to 40 letters, digits, dots, dashes and underscores, and not "local", which is this machine': replace(
        'local',
        'box',
      ),
      'Correct it.': setLine('    slots: 1'),
    },
  },
  'both spellings of the file': {
    spoil: (world) => world.write(join(world.paths.home, 'config.yml'), 'max_workers: 2\n'),
    fixes: {
      'Merge them, and delete one.'(world) {
        world.configure({ max_workers: 2 });
        rmSync(join(world.paths.home, 'config.yml'));
      },
    },
  },
  'variables that are wrong, or that count only in a file': {
    spoil: ({ env }) => Object.assign(env, { TEAMD_MAX_WORKERS: 'many', TEAMD_GATES: '{task_completed: npm test}' }),
    fixes: {
      'Correct or unset it.': ({ env }) => delete env.TEAMD_MAX_WORKERS,
      'Set * in *.'(world, { fix }) {
        world.write(pathsIn(fix)[0], `sandbox: {enabled: false}\ngates: ${world.env.TEAMD_GATES}\n`);
        delete world.env.TEAMD_GATES;
      },
    },
  },
  "a setting that only the user's file may have": {
    spoil: (world) => world.configure({ allow_full_access: true }, world.project),
    fixes: { 'Move it to *.': move },
  },
  'files under names that are not read': {
    spoil(world) {
      world.write(inProject(world, '.teamd/agents/reviewer.md'), 'You review.\n');
      world.write(inProject(world, '.teamd/settings.yaml'), 'max_workers: 2\n');
      world.write(join(world.paths.home, 'mine.yaml'), 'sandbox: {enabled: false}\n');
    },
    fixes: {
      'Move its files to *.': move,
      'Move its settings to *.': move,
      'Settings go in *, and templates in *.': move,
    },
  },
  'a config in a linked worktree': {
    spoil(world) {
      const linked = join(world.root, 'linked');
      world.git(world.project, 'commit', '--allow-empty', '-m', 'Begin');
      world.git(world.project, 'worktree', 'add', linked);
      world.project = linked;
      world.configure({ max_workers: 2 }, linked);
    },
    fixes: { 'Put its settings in *.': move },
  },
};

test.each(Object.entries(CASES))('%s', async (_, { config, spoil, fixes }) => {
  const world = fixesWorld();
  if (config) world.configure(config);
  spoil?.(world);
  await followFixes(world, { about: /^settings$/, fixes });
});
