// Claude Code's own Agent Teams and messages between conversations, with no teamd installed.
import { join } from 'node:path';

export async function builtInLead(stage) {
  const world = await stage.realWorld();
  world.env.CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS = '1';
  world.write(join(world.home, '.claude/settings.json'), { teammateMode: 'in-process' });
  return { world, lead: await world.startLead({ hasRelay: false }) };
}

/** A conversation named "boss", and another that can write to it. Like a teamd worker, that one draws no terminal. */
export async function namedConversations(stage, sender) {
  const world = await stage.realWorld();
  const lead = await world.startLead({ args: ['--name', 'boss'], hasRelay: false });
  await lead.turn('Wait');
  const flags = ['--name', sender, '--permission-mode', 'manual', '--append-system-prompt', `AGENT=${sender}`];
  void world.run('claude', ['-p', 'Report what you find', ...flags], { reject: false });
  return { world, lead };
}

/** The opening words are how the scripted model tells who speaks. */
export const spawnTeammate = (name, job) => ({
  tool: 'Agent',
  input: { name, description: `Work as ${name}`, prompt: `You are "${name}", a worker. ${job}` },
});

export const sendTo = (to, message) => ({ tool: 'SendMessage', input: { to, summary: message.slice(0, 20), message } });
