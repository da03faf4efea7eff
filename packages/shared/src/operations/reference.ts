import { type ArgumentSchema, jsonSchemaOf } from './describe.ts';
import type { Operation } from './operation.ts';
import { isTool, operations } from './table.ts';

const INTRODUCTION = `# Tools

<!-- Generated from the table of operations by \`npm run docs\`. -->

A result is one compact JSON object, with a \`hint\` where the caller needs steering. A failure has \`isError\` and says what
was wrong and what to do. The person calls a tool with \`teamd call TOOL --argument value\`. Addressing, outcomes and
limits are in [messages.md](messages.md).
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
    `${description} For: ${callers.join(', ')}.`,
    ...(rows.length > 0 ? [['| Argument | Type | Notes |', '|---|---|---|', ...rows].join('\n')] : []),
    `Result: \`${fieldsOf(jsonSchemaOf(output, 'output'))}\`\n`,
  ].join('\n\n');
}

export function toolReference(): string {
  const tools = [...operations].filter(([, operation]) => isTool(operation));
  return [INTRODUCTION, ...tools.map(([name, operation]) => section(name, operation))].join('\n');
}
