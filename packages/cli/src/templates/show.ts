import { readFileSync } from 'node:fs';
import { schemaFile } from '@teamd/shared/installation';
import type { OutputOf } from '@teamd/shared/operations/table';
import type { ShownTemplate } from '@teamd/shared/operations/templates';
import { oneLine } from '@teamd/shared/text';
import { Argument, type Command } from 'commander';
import { join } from 'shlex';
import { callAndShow } from '../daemon-client.ts';
import { asSquadCommand } from '../members/conventions.ts';
import { columns, print, printError, printInert, printJson } from '../output.ts';

export function printParts({ members, tasks, manager, notes }: ShownTemplate): void {
  const hasHosts = members.some(({ host }) => host);
  const rows = members.map(({ name, role, adapter, model, access, isolation, host = 'local' }) =>
    [name, role, adapter, model, access, isolation, ...(hasHosts ? [host] : [])].map((cell) =>
      oneLine(cell ?? '-', 100),
    ),
  );
  const heads = ['MEMBER', 'ROLE', 'ADAPTER', 'MODEL', 'ACCESS', 'ISOLATION', ...(hasHosts ? ['HOST'] : [])];
  if (rows.length > 0) for (const line of columns([heads, ...rows])) print(`  ${line}`);
  if (manager) print(`The goal goes to ${manager}.`);
  if (tasks.length > 0) print('Tasks:');
  for (const { title, assignee, role, reviewer, depends_on } of tasks) {
    const facts = [
      assignee ? `for ${assignee}` : role && `for a ${role}`,
      reviewer && `reviewed by ${reviewer}`,
      depends_on && `after ${depends_on.join(', ')}`,
    ];
    printInert(`  ${oneLine([title, ...facts].filter(Boolean).join('; '), 400)}`);
  }
  for (const note of notes) print(`Note: ${note}`);
}

function describeAll({ templates, problems }: OutputOf<'templates'>): void {
  const rows = templates.map(({ name, members, source, description }) => [
    name,
    oneLine(members.map((member) => member.name).join(', '), 60),
    source,
    oneLine(description, 100),
  ]);
  for (const line of columns([['TEMPLATE', 'MEMBERS', 'SOURCE', 'DESCRIPTION'], ...rows])) print(line);
  for (const problem of problems) printError(problem);
}

function describeOne(template: ShownTemplate): void {
  print(`Team: ${template.name} (${template.source})`);
  if (template.description) print(template.description);
  printParts(template);
  print(
    `\nStart it:\n  ${join(['teamd', 'up', template.name])} ${template.reviewer ? '--tasks plan.md' : '--goal "<what to do>"'}`,
  );
  const joins = template.members.flatMap(({ name, role }) =>
    role ? join(['teamd', 'join', name, '--role', role]) : [],
  );
  if (joins.length > 0) print(['Or join from terminals of your own:', ...joins].join('\n  '));
}

export function registerTemplateLists(program: Command): void {
  asSquadCommand(program.command('teams'))
    .description('list the team templates, and name each broken file')
    .option('--json', 'print JSON')
    .action(({ json }: { json?: boolean }) => callAndShow('templates', {}, json ? printJson : describeAll));

  asSquadCommand(program.command('team <name>'))
    .description('show a team template, and start nothing')
    .option('--json', 'print JSON')
    .action((name: string, { json }: { json?: boolean }) =>
      callAndShow('templates', { name }, ({ templates }: OutputOf<'templates'>) => {
        for (const template of templates) json ? printJson(template) : describeOne(template);
      }),
    );
}

export function registerSchema(program: Command): void {
  program
    .command('schema')
    .description('print the JSON Schema with which an editor checks a config file or a template')
    .addArgument(new Argument('[kind]').choices(['config', 'template']).default('config'))
    .action((kind: 'config' | 'template') => print(readFileSync(schemaFile(kind), 'utf8')));
}
