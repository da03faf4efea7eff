// teamd reads Claude Code's agent files as Claude Code does.
import { expect, test } from 'vitest';
import { realWorld } from '../support/real-world.ts';

const TWINS = [
  ['a/one.md', 'b/one.md'],
  ['two.md', 'a/two.md'],
  ['three.md', 'z/three.md'],
  ['Z4.md', 'a4.md'],
  ['a/five.md', 'a-b/five.md', 'a/b/five.md'],
];

test('of files with one name it takes the same, and it knows every tool', async () => {
  const world = await realWorld();
  for (const [index, paths] of TWINS.entries()) {
    for (const path of paths)
      world.write(`.claude/agents/${path}`, `---\nname: twin${index}\ndescription: From ${path}\n---\nWork.\n`);
  }
  const flags = ['--append-system-prompt', 'AGENT=lead', '--output-format', 'stream-json', '--verbose'];
  const claude = world.run('claude', ['-p', 'Hello', ...flags]);
  const request = await world.model.agent('lead').next();
  request.answer({ text: 'Hello' });
  const events = (await claude).stdout.split('\n').map((line) => JSON.parse(line));
  const { tools } = events.find(({ subtype }) => subtype === 'init');
  world.write('.teamd/roles/all.md', `---\ntools: ${tools.join(', ')}\n---\nWork.\n`);

  const { roles } = JSON.parse(await world.teamd('roles', '--json'));
  const twins = roles.filter(({ name }) => name.startsWith('twin'));
  expect(twins).toHaveLength(TWINS.length);
  for (const { name, description } of twins)
    expect(request.system + request.history).toContain(`${name}: ${description}`);
  expect(roles.find(({ name }) => name === 'all').tools).toEqual(tools);
});
