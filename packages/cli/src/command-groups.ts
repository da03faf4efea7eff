// Every command, under the heading that `teamd --help` shows it with. What is used every day comes first.
import { type Command, Help } from 'commander';
import { registerAttach } from './commands/attach.ts';
import { registerCall } from './commands/call.ts';
import { registerDecide } from './commands/decide.ts';
import { registerLifecycle } from './commands/lifecycle.ts';
import { registerLogs } from './commands/logs.ts';
import { registerMerge } from './commands/merge.ts';
import { registerPause } from './commands/pause.ts';
import { registerPins } from './commands/pins.ts';
import { registerPrograms } from './commands/programs.ts';
import { registerRoles } from './commands/roles.ts';
import { registerRun } from './commands/run.ts';
import { registerSay } from './commands/say.ts';
import { registerStatus } from './commands/status.ts';
import { registerTrust } from './commands/trust.ts';
import { registerUi } from './commands/ui.ts';
import { registerUsage } from './commands/usage.ts';
import { registerWhy } from './commands/why.ts';
import { registerDemo } from './demo/command.ts';
import { registerDoctor } from './doctor/command.ts';
import { registerHosts } from './doctor/hosts.ts';
import { registerExport } from './history/export.ts';
import { registerPrune } from './history/prune.ts';
import { registerSearch } from './history/search.ts';
import { registerInstall } from './install/command.ts';
import { registerMemberCommands } from './members/commands.ts';
import { registerPanes } from './panes/command.ts';
import { registerReport } from './report/command.ts';
import { registerSchema, registerTemplateLists } from './templates/show.ts';
import { registerUp } from './templates/up.ts';
import { registerTop } from './top/command.ts';
import { registerWait } from './wait/command.ts';

interface Group {
  heading: string;
  example: string;
  commands: ((program: Command) => void)[];
}

const GROUPS: Group[] = [
  {
    heading: 'Watch a team:',
    example: 'teamd logs alice --follow',
    commands: [registerStatus, registerUi, registerTop, registerPanes, registerLogs, registerWhy],
  },
  {
    heading: 'Steer a team:',
    example: 'teamd say "@alice run the tests again"',
    commands: [registerSay, registerDecide, registerPause, registerAttach, registerMerge, registerPins],
  },
  {
    heading: 'Start work without a lead agent:',
    example: 'teamd up build --goal "Add a login page"',
    commands: [registerUp, registerWait, registerRun, registerTemplateLists, registerRoles],
  },
  {
    heading: 'Results and cost:',
    example: 'teamd budget --usd 20',
    commands: [registerReport, registerUsage, registerSearch, registerExport, registerPrune],
  },
  {
    heading: 'Set up:',
    example: 'teamd install claude',
    commands: [registerInstall, registerDoctor, registerDemo, registerTrust, registerSchema, registerHosts],
  },
  {
    heading: 'Add an agent that runs in your own terminal:',
    example: 'teamd join ann --role inspector',
    commands: [registerMemberCommands],
  },
  {
    heading: 'The background daemon, and commands for programs:',
    example: 'teamd call task_list --status pending',
    commands: [registerLifecycle, registerCall, registerPrograms],
  },
];

export function registerCommands(program: Command): void {
  for (const { heading, commands } of GROUPS) {
    program.commandsGroup(heading);
    for (const register of commands) register(program);
  }
  // Set last, since a command copies these settings as it is added, and only this list is too long for arguments.
  program.helpCommand('help [command]', 'show the arguments and options of a command').configureHelp({
    subcommandTerm: (command) => command.name(),
    formatItemList(heading, items, helper) {
      const example = GROUPS.find((group) => group.heading === heading)?.example;
      return Help.prototype.formatItemList(heading, example ? [...items, `  Example: ${example}`] : items, helper);
    },
  });
}
