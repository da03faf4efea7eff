// The `/team ROLE` command, as each agent CLI reads it.
import { dirname, join } from 'node:path';
import { PLUGIN_SERVER } from '@teamd/shared/names';
import { claudeFiles } from '../install/claude/files.ts';
import { toolName } from '../install/claude/hook-list.ts';
import { userFolders } from '../install/folders.ts';

/** Tells teamd's file from a command of the person's own with the same name. */
export const MARK = 'Written by `teamd setup`.';

const DESCRIPTION = "Join this project's teamd team as a member, in a role";

const prompt = (
  words: string,
) => `The user wants this conversation to join the team of this project. Their words: ${words}

1. Call the teamd MCP tool \`team_join\`, not a shell command. \`role\` is the first of those words (default: worker), \`name\` the second if there is one, and \`team\` what follows --team. If the word is "leave", pass only \`leave: true\`.
2. Take on the role in the result, and do as its hint says. Tell the user your name in one line.
3. If there is no such tool, tell the user to run \`teamd setup\` and to restart this program.
`;

const markdown = (fields: string[], words: string) =>
  `---\n# ${MARK}\ndescription: ${JSON.stringify(DESCRIPTION)}\n${fields.map((field) => `${field}\n`).join('')}---\n${prompt(words)}`;

export interface TeamCommand {
  /** The client's name, which is also that of its program. */
  name: string;
  typed: string;
  path(): string;
  text: string;
  /** More files that belong to it, by their path from its folder. */
  companions?: Record<string, string>;
}

export const teamCommands: TeamCommand[] = [
  {
    name: 'claude',
    typed: '/team ROLE',
    path: () => join(dirname(claudeFiles().user.settings), 'commands', 'team.md'),
    text: markdown(
      [
        'argument-hint: "ROLE [NAME]"',
        `allowed-tools: ${toolName('team_join')}, ${toolName('team_join', PLUGIN_SERVER)}`,
        'disable-model-invocation: true',
      ],
      '$ARGUMENTS',
    ),
  },
  {
    name: 'gemini',
    typed: '/team ROLE',
    path: () => join(userFolders.gemini(), 'commands', 'team.toml'),
    text: `# ${MARK}\ndescription = ${JSON.stringify(DESCRIPTION)}\nprompt = '''\n${prompt('{{args}}')}'''\n`,
  },
  {
    // Codex has no slash commands of the user's own. A skill is called with `$`.
    name: 'codex',
    typed: '$team ROLE',
    path: () => join(userFolders.codex(), 'skills', 'team', 'SKILL.md'),
    text: markdown(['name: team'], 'those after $team in their message.'),
    // Otherwise every conversation and worker is shown the skill, and may use it unasked.
    companions: { 'agents/openai.yaml': 'policy:\n  allow_implicit_invocation: false\n' },
  },
  {
    name: 'opencode',
    typed: '/team ROLE',
    path: () => join(userFolders.opencode(), 'commands', 'team.md'),
    text: markdown([], '$ARGUMENTS'),
  },
];
