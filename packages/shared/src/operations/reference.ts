import { type ArgumentSchema, jsonSchemaOf } from './describe.ts';
import type { Operation } from './operation.ts';
import { isTool, operations } from './table.ts';

const INTRODUCTION = `# Tools

<!-- Generated from the table of operations by \`npm run docs\`. -->

teamd gives your coding agent these tools through the Model Context Protocol (MCP). You rarely name one: you ask your
agent, the [lead](glossary.md#lead), for what you want, and it calls them. This page is for writing prompts, permission
rules and scripts.

For example, when you ask the lead to have the [worker](glossary.md#worker) alice run the tests, it calls \`send_message\`
with these arguments:

\`\`\`json send_message
{ "text": "@alice Run the tests" }
\`\`\`

You can make the same call from a shell. Its result is one line of JSON:

\`\`\`sh
teamd call send_message --text "@alice Run the tests"
\`\`\`

\`\`\`json output
{"message":{"id":"m1","from":"user","kind":"dispatch","reply_to":null,"thread_id":"m1","created_at":"2027-01-02T13:44:31.587Z"},"matched_recipients":["alice"],"hint":"Read the reply with \`teamd call inbox_read --wait_seconds 50 --auto_ack\`."}
\`\`\`

A \`hint\` tells the caller what to do next. A failed call has \`isError\` set, and its text names the cause and the fix.
[Messages](messages.md) explains addressing, replies and size limits.

## How arguments are read

Models often send a value in the wrong form. teamd accepts the value when its meaning is plain, because each refusal costs
another model call.

| The model sends | teamd reads |
|---|---|
| \`"5"\`, \`"false"\`, or JSON inside a string | The number, boolean, list or object that the argument needs |
| \`"ann"\` or \`"ann, bob"\` for a list | A list of one or two items |
| \`null\`, \`""\` or \`[]\` for an optional argument | The argument is left out |
| \`"@Ann"\` for a name, \`3\` for a task id | \`ann\`, \`t3\` |
| \`"Read_Only"\` for a choice | \`read-only\` |
| \`"2M"\` tokens or \`"$5"\` in a budget | 2,000,000 tokens, 5 dollars |
| A team's \`id\` for \`team\` | That team |

- Text, such as a message or a task's body, is never converted.
- An unknown argument fails the call, and the error names the argument that was probably meant.
- An empty \`access\`, \`into\` or \`dry_run\` fails the call, because the default might allow more than the caller wanted.
- In the \`edit\` action of \`task_update\`, \`"body": ""\` and \`"depends_on": []\` clear those fields. An empty \`assignee\` fails.
- Gemini CLI checks types itself, so it refuses \`"5"\`, \`null\` and a list inside a string before teamd sees them.

The descriptions below are the ones that the model reads, so they are terse. The [glossary](glossary.md) explains their terms.
In the results, \`?\` marks a field that may be absent, and \`[{...}]\` a list of objects. The caller \`user\` is you,
with \`teamd call\`.
`;

function typeOf(schema: ArgumentSchema): string {
  if (schema.anyOf) return schema.anyOf.map(typeOf).join(', or ');
  if (schema.enum) return schema.enum.map((choice) => `\`${choice}\``).join(', ');
  return schema.items ? `list of ${schema.items.type}s` : (schema.type ?? 'any');
}

function argumentRow(name: string, schema: ArgumentSchema, isRequired: boolean): string {
  const notes = [
    isRequired && 'Required',
    schema.description,
    schema.default !== undefined && `Default: ${schema.default}`,
    schema.maximum !== undefined && `At most ${schema.maximum}`,
  ];
  return `| \`${name}\` | ${typeOf(schema)} | ${notes.filter(Boolean).join('. ')} |`;
}

function fieldsOf({ properties = {}, required = [] }: ArgumentSchema): string {
  return Object.entries(properties)
    .map(([name, field]) => {
      const label = required.includes(name) ? name : `${name}?`;
      if (field.items?.properties) return `${label}[{${fieldsOf(field.items)}}]`;
      return field.properties ? `${label}:{${fieldsOf(field)}}` : label;
    })
    .join(', ');
}

function section(name: string, { description, callers, input, output }: Operation): string {
  const { properties = {}, required = [] } = jsonSchemaOf(input, 'input');
  const rows = Object.entries(properties).map(([key, schema]) => argumentRow(key, schema, required.includes(key)));
  return [
    `## ${name}`,
    `${description} Called by: ${callers.join(', ')}.`,
    ...(rows.length > 0 ? [['| Argument | Type | Notes |', '|---|---|---|', ...rows].join('\n')] : []),
    `Result: \`${fieldsOf(jsonSchemaOf(output, 'output'))}\`\n`,
  ].join('\n\n');
}

export function toolReference(): string {
  const tools = [...operations].filter(([, operation]) => isTool(operation));
  return [INTRODUCTION, ...tools.map(([name, operation]) => section(name, operation))].join('\n');
}
