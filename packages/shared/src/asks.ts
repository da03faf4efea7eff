// What a member can ask for. Any other subject is the name of a tool.

export const COMMAND = 'command';
/** A command that would leave the sandbox. */
export const OUTSIDE = 'outside';
export const HOST = 'host';
/** A lead's, for a pull request. It is never allowed for good. */
export const PUSH = 'push';

const ACTIONS = new Map([
  [COMMAND, 'run a command'],
  [OUTSIDE, 'run a command outside the sandbox'],
  [HOST, 'reach a host outside the sandbox'],
  [PUSH, "push the team's work for a pull request"],
]);

export const isCommand = (subject: string) => subject === COMMAND || subject === OUTSIDE;

/** What follows "asks to". */
export function wishOf(subject: string, showTool: (name: string) => string = JSON.stringify): string {
  return ACTIONS.get(subject) ?? `use ${showTool(subject)}`;
}
