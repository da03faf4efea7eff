import { describeTools } from '@teamd/shared/operations/describe';
import { expect, test, vi } from 'vitest';
import '../../../packages/cli/src/main.ts';
import { program } from '../../../packages/cli/src/program.ts';
import { CommandLine, commandsIn } from '../../support/manual/commands.ts';
import { testWorld } from '../../support/test-world.ts';

vi.mock('teamd:tool-list', () => ({ default: describeTools() }));
vi.mock('../../../packages/cli/src/program.ts', async (real) => ({ ...(await real<object>()), runProgram() {} }));

test('--help fits 80 columns, and has each command in a group whose example parses and belongs to it', async () => {
  const { stdout } = await testWorld().teamd('--help');
  expect(stdout.split('\n').filter((line) => line.length > 80)).toEqual([]);

  const sections = stdout.trimEnd().split('\n\n');
  const groups = sections.slice(sections.findIndex((section) => section.startsWith('Options:')) + 1).map((text) => ({
    names: Array.from(text.matchAll(/^ {2}([a-z-]+) /gm), ([, name]) => name),
    example: commandsIn(/^ {2}Example: (.*)$/m.exec(text)?.[1] ?? '')[0] ?? [],
  }));
  expect(groups[0].names[0]).toBe('status');
  expect(groups.flatMap(({ names }) => names)).toEqual([...program.commands.map((one) => one.name()), 'help']);
  const commandLine = new CommandLine(program);
  for (const { names, example } of groups) {
    expect(names).toContain(example[1]);
    expect(await commandLine.faultIn(example.slice(1), true)).toBeUndefined();
  }
});

test('why does not guess whether a number is a task or a message', async () => {
  expect(await testWorld().teamd('why', '3')).toMatchObject({ status: 2, stderr: expect.stringContaining('t3') });
});
