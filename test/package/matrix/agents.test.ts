// npm 12 skips install scripts, without which some agent CLIs do not start.
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { COMMANDS } from '../../../scripts/package/commands.mjs';
import { OLD_AGENTS } from '../../../scripts/package/old-agents.mjs';
import { commandsIn, followFixes, wordsOf } from '../../support/doctor.ts';
import { REPOSITORY } from '../../support/world.ts';
import { PACKAGES } from '../support/installs.ts';
import { machine } from '../support/machine.ts';

const FROM_CACHE = { npm_config_cache: join(REPOSITORY, '.check-cache/npm'), npm_config_offline: 'true' };
const CLIENTS = ['claude', 'codex', 'gemini', 'opencode'];

test("under npm 12, doctor's commands install agent CLIs that run", { timeout: 600_000 }, async (context) => {
  const person = machine(context, 'node-24-npm-12');
  await person.succeed(COMMANDS.npm, { cwd: PACKAGES });
  await person.succeed(`teamd install ${CLIENTS.join(' ')}`);
  const commands = new Set();
  async function install(_, check) {
    const command = commandsIn(wordsOf(check)).at(-1);
    if (!commands.has(command)) await person.succeed(command, { variables: FROM_CACHE });
    commands.add(command);
  }
  await followFixes(person, {
    // A check passes with a hint if only some workers need that CLI.
    isProblem: (check) => wordsOf(check).includes('npm install'),
    fixes: {
      'Run `npm install -g --allow-scripts=@anthropic-ai/claude-code @anthropic-ai/claude-code`.': install,
      'Run `npm install -g --allow-scripts=opencode-ai opencode-ai`.': install,
      'Run `npm install -g @openai/codex`.': install,
      'Run `npm install -g @google/gemini-cli`.': install,
      'Install it with `npm install -g --allow-scripts=@anthropic-ai/claude-code @anthropic-ai/claude-code`.': install,
      'Install it with `npm install -g --allow-scripts=opencode-ai opencode-ai`.': install,
      'Install it with `npm install -g @openai/codex`.': install,
      'Install it with `npm install -g @google/gemini-cli`.': install,
    },
  });
  // The checks of leads and of workers must name the same command.
  expect(commands.size).toBe(CLIENTS.length);
  for (const client of CLIENTS) expect(await person.succeed(`${client} --version`)).toMatch(/\d+\.\d+\.\d+/);
});

const update = (person, { fix }) => person.succeed(commandsIn(fix)[0], { variables: FROM_CACHE });

test.for([
  {
    client: 'codex',
    fixes: { 'Update it the way you installed it, such as with `npm install -g @openai/codex@latest`.': update },
  },
  {
    client: 'gemini',
    fixes: { 'Update it the way you installed it, such as with `npm install -g @google/gemini-cli@latest`.': update },
  },
])("doctor's command updates $client", async ({ client, fixes }, context) => {
  const person = machine(context, 'node-24-npm-12');
  const old = join(person.home, 'old');
  mkdirSync(old);
  writeFileSync(join(old, client), '#!/bin/sh\necho 0.1.0\n', { mode: 0o755 });
  person.morePath = [old];
  await person.succeed(COMMANDS.npm, { cwd: PACKAGES });
  await person.succeed(`teamd install ${client}`);
  await followFixes(person, { isProblem: ({ fix }) => fix?.includes('@latest'), fixes });
});

/** OpenCode asks the registry for the latest version itself. npm, which it then calls, must still use the cache. */
async function announce(version, person, { onTestFinished }) {
  const registry = createServer((_, response) => response.end(JSON.stringify({ version }))).listen(0, '127.0.0.1');
  onTestFinished(() => void registry.close());
  await once(registry, 'listening');
  const npm = join(PACKAGES, 'toolboxes', person.toolbox, 'npm');
  const launcher = `#!/bin/sh\nunset npm_config_registry\nexec '${npm}' "$@"\n`;
  writeFileSync(join(person.prefix, 'bin/npm'), launcher, { mode: 0o755 });
  return { npm_config_registry: `http://127.0.0.1:${registry.address().port}` };
}

const runUpdater = (person, { fix }) => person.succeed(commandsIn(fix)[0], { variables: person.variables });

test.for([
  { client: 'claude', fixes: { 'Run `* claude update`.': runUpdater } },
  { client: 'opencode', fixes: { 'Run `* opencode upgrade`.': runUpdater } },
])(
  "under npm 12, $client still runs after doctor's command has updated it",
  { timeout: 600_000 },
  async ({ client, fixes }, context) => {
    const { name, version } = OLD_AGENTS[client];
    const person = machine(context, 'node-24-npm-12');
    await person.succeed(COMMANDS.npm, { cwd: PACKAGES });
    await person.succeed(`npm install -g --allow-scripts=${name} ${name}@${version}`, { variables: FROM_CACHE });
    const latest = (await person.sh(`npm view ${name}@latest version`, { variables: FROM_CACHE })).stdout;
    const variables = { ...FROM_CACHE, ...(client === 'opencode' && (await announce(latest, person, context))) };
    await followFixes({ ...person, variables }, { about: new RegExp(`^worker ${client}`), fixes });
    expect((await person.succeed(`${client} --version`)).split(' ')[0]).toBe(latest);
  },
);
