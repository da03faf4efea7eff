// Finds the commands in shell text, and has the real command line parse them without running them.
import type { Command, CommanderError } from 'commander';
import { parse } from 'shell-quote';

const PLACEHOLDER = /^[A-Z][A-Z_-]*(\.\.\.)?$/;
const PARSED = 'parsed';
const FINE = [PARSED, 'commander.helpDisplayed', 'commander.version'];
const UNFINISHED = ['commander.missingArgument', 'commander.help'];

/** The words of each simple command, without leading variables and without redirections. */
export function commandsIn(script: string): string[][] {
  // The library takes a line break for a space, and would let a comment run on to the end of the script.
  const lines = script.replaceAll('\\\n', ' ').match(/(?:#.*|'[^']*'|"[^"]*"|.)+/g) ?? [];
  return lines.flatMap((line) => {
    const commands: string[][] = [[]];
    let isRedirected = false;
    for (const entry of parse(line.replace(/ [12]>/g, ' >'), (name) => name || '$')) {
      const word = typeof entry === 'string' ? entry : 'pattern' in entry ? entry.pattern : undefined;
      const words = commands.at(-1) ?? [];
      const operator = typeof entry === 'object' && 'op' in entry ? entry.op : '';
      if (word === undefined) isRedirected = /^[<>]/.test(operator);
      if (word === undefined && !isRedirected) commands.push([]);
      else if (word !== undefined && !isRedirected && (words.length > 0 || !/^\w+=/.test(word))) words.push(word);
    }
    return commands.filter((words) => words.length > 0);
  });
}

const family = (command: Command): Command[] => [command, ...command.commands.flatMap(family)];

export class CommandLine {
  readonly #program: Command;
  readonly #mandatory: Command['options'];

  /** `program` can run nothing afterwards. */
  constructor(program: Command) {
    this.#program = program.hook('preAction', () => {
      throw Object.assign(new Error(), { code: PARSED });
    });
    this.#mandatory = family(program).flatMap(({ options }) => options.filter(({ mandatory }) => mandatory));
    for (const command of family(program)) command.exitOverride().configureOutput({ writeOut() {}, writeErr() {} });
  }

  /** A sentence may name a command or a flag without its arguments. A block must be whole. */
  async faultIn(args: string[], isWhole: boolean): Promise<string | undefined> {
    for (const option of this.#mandatory) option.makeOptionMandatory(isWhole);
    const { code, message }: CommanderError = await this.#program.parseAsync(args, { from: 'user' }).catch((e) => e);
    if (FINE.includes(code) || (!isWhole && UNFINISHED.includes(code))) return undefined;
    if (!isWhole && code === 'commander.optionMissingArgument') return this.faultIn(args.slice(0, -1), false);
    const at = args.findIndex((word) => PLACEHOLDER.test(word) && message.includes(`'${word}'`));
    if (at >= 0 && code === 'commander.unknownCommand') return undefined;
    if (at >= 0 && code === 'commander.invalidArgument') {
      const from = args[at - 1]?.startsWith('-') ? at - 1 : at;
      return this.faultIn(args.toSpliced(from, at - from + 1), false);
    }
    return message;
  }
}
