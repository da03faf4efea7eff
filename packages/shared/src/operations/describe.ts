import * as z from 'zod';
import type { CallerRole } from './operation.ts';
import { inputFor, isTool, operations } from './table.ts';

export interface ArgumentSchema {
  type?: string;
  description?: string;
  enum?: string[];
  default?: unknown;
  maximum?: number;
  items?: ArgumentSchema;
  anyOf?: ArgumentSchema[];
  properties?: Record<string, ArgumentSchema>;
  required?: string[];
}

export interface ToolDescription {
  name: string;
  description: string;
  preApproved: boolean;
  inputSchema: ArgumentSchema & { type: 'object' };
}

export type ToolList = Record<CallerRole, ToolDescription[]>;

/** The daemon checks these and explains a failure. In a schema they would cost tokens on every model call. */
const UNSHOWN_KEYWORDS = ['pattern', 'propertyNames', 'maxItems'];

export function jsonSchemaOf(schema: z.ZodObject, io: 'input' | 'output'): ToolDescription['inputSchema'] {
  const { $schema: _, ...described } = z.toJSONSchema(schema, {
    io,
    unrepresentable: 'any',
    override: ({ jsonSchema }) => {
      for (const keyword of UNSHOWN_KEYWORDS) delete jsonSchema[keyword];
      if (jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties;
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
    },
  });
  return described as ToolDescription['inputSchema'];
}

function toolsFor(role: CallerRole): ToolDescription[] {
  return [...operations]
    .filter(([, operation]) => operation.callers.includes(role) && isTool(operation))
    .map(([name, operation]) => ({
      name,
      description: (role === 'worker' && operation.workerDescription) || operation.description,
      preApproved: operation.preApproved ?? false,
      // A worker has one team.
      inputSchema: jsonSchemaOf(
        role === 'worker' ? withoutTeam(inputFor(operation, role)) : inputFor(operation, role),
        'input',
      ),
    }));
}

function withoutTeam(input: z.ZodObject): z.ZodObject {
  return 'team' in input.shape ? input.omit({ team: true }) : input;
}

export function describeTools(): ToolList {
  return { lead: toolsFor('lead'), worker: toolsFor('worker'), user: toolsFor('user') };
}
