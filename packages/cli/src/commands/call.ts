import tools from 'teamd:tool-list';
import type { ArgumentSchema, ToolDescription } from '@teamd/shared/operations/describe';
import { parseObject } from '@teamd/shared/wire/lines';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { callAndShow } from '../daemon-client.ts';
import { printJson } from '../output.ts';

function refuse(fix: string): never {
  throw new InvalidArgumentError(fix);
}

function parseList(text: string): unknown {
  if (!text.startsWith('[')) return text.split(',').map((item) => item.trim());
  return parseObject(`{"list":${text}}`)?.list ?? refuse('Give a JSON list, or items with commas between them.');
}

/** Turns a word into a value of the schema's type. The daemon checks the rest. */
const PARSERS: Record<string, (text: string, previous: unknown) => unknown> = {
  boolean: (text) => (['true', 'false'].includes(text) ? text === 'true' : refuse('Give true or false.')),
  number: (text) => (text.trim() && Number.isFinite(Number(text)) ? Number(text) : refuse('Give a number.')),
  integer: (text) => (/^-?\d+$/.test(text) ? Number(text) : refuse('Give a whole number.')),
  array: (text, previous) => [previous ?? [], parseList(text)].flat(),
  'integer|array': (text, previous) => PARSERS[/^\d+$/.test(text) ? 'integer' : 'array']?.(text, previous),
  'string|array': (text, previous) => PARSERS.array?.(text, previous),
  object: (text) => parseObject(text) ?? refuse('Give a JSON object, such as \'{"KEY":"value"}\'.'),
};

function optionFor(name: string, schema: ArgumentSchema, isRequired: boolean): Option {
  const type = schema.anyOf?.map((one) => one.type).join('|') ?? schema.type ?? 'string';
  const value = type === 'boolean' ? '[true|false]' : `<${schema.enum?.join('|') ?? type}>`;
  const notes = [isRequired && 'Required', schema.description, 'default' in schema && `Default: ${schema.default}`];
  const option = new Option(`--${name} ${value}`, notes.filter(Boolean).join('. '));
  const parse = PARSERS[type];
  return (parse ? option.argParser(parse) : option).makeOptionMandatory(isRequired);
}

function registerTool(call: Command, { name, description, inputSchema }: ToolDescription): void {
  const command = call.command(name).description(description);
  for (const [argument, schema] of Object.entries(inputSchema.properties ?? {})) {
    command.addOption(optionFor(argument, schema, inputSchema.required?.includes(argument) ?? false));
  }
  command.addOption(new Option('--json', 'the result is always JSON').hideHelp());
  command.action(({ json: _, ...args }) => callAndShow(name, args, printJson));
}

export function registerCall(program: Command): void {
  const call = program
    .command('call')
    .usage('TOOL [--argument value ...]')
    .description('call a tool as `user`, and print its JSON result');
  for (const tool of tools.user) registerTool(call, tool);
}
