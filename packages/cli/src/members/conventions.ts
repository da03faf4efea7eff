import { messageOf } from '@teamd/shared/errors';
import { printable } from '@teamd/shared/text';
import { type Command, InvalidArgumentError } from 'commander';

const EXIT_UNWRITABLE = 101;

export interface TeamOption {
  team?: string;
}

/** Call before `action`. Any failure, wrong usage too, then exits 1. */
export function asSquadCommand(command: Command): Command {
  const setAction = command.action.bind(command);
  command.action = (run) =>
    setAction(async (...args) => {
      process.stdout.prependListener('error', () => process.exit(EXIT_UNWRITABLE));
      try {
        await run.apply(command, args);
      } catch (error) {
        // The operation's name and arguments are not those that the person typed.
        const text = messageOf(error).replace(/^member_\w+: (.*) Its arguments: .*/s, '$1');
        process.stderr.write(`Error: ${printable(text)}\n`);
        process.exitCode = 1;
      }
    });
  return command
    .configureOutput({ outputError: (text, write) => write(text.replace(/^error:/, 'Error:')) })
    .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 1));
}

export function teamCommand(parent: Command, usage: string, description: string): Command {
  return asSquadCommand(parent.command(usage))
    .description(description)
    .option('--team <name>', 'needed only with several teams in this project');
}

/** The start of a command that a result suggests. */
export const suggested = (command: string, { team }: TeamOption) => `teamd ${command}${team ? ` --team ${team}` : ''}`;

export function wholeNumber(text: string): number {
  if (/^\d{1,15}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a whole number.');
}

/** Later lines are marked, so that a text cannot pass for another entry. */
export const continued = (text: string) => text.replace(/(\r?\n)+$/, '').replace(/\r?\n|[\u2028\u2029]/g, '\n  | ');

export const utcTime = (seconds: number) => new Date(seconds * 1000).toISOString().replace('.000', '');
