// Gives each kind of code block to the reader that the product has for it.
import { dirname, join } from 'node:path';
import { inputFor, type OperationName, operations } from '@teamd/shared/operations/table';
import { parseAllDocuments } from 'yaml';
import { parsePlan } from '../../../packages/cli/src/plan/read.ts';
import { fileLayer } from '../../../packages/daemon/src/config/layers.ts';
import { readRoleFile } from '../../../packages/daemon/src/roles/role-file.ts';
import { readTemplateFile } from '../../../packages/daemon/src/roles/templates/template-file.ts';
import type { Scratch } from '../scratch.ts';

type Reader = (text: string, scratch: Scratch) => string[] | Promise<string[]>;

const foreignYaml: Reader = (text) => parseAllDocuments(text).flatMap(({ errors }) => errors.map(String));
const forPeople: Reader = () => [];

function anyJson(text: string): string[] {
  JSON.parse(text);
  return [];
}

const READERS: Record<string, Reader> = {
  yaml(text, { paths, project }) {
    // A first line such as "# .teamd/config.yaml" makes it a project's config, which may set less.
    const path = /^# \.teamd\/config\.yaml$/m.test(text) ? join(project, '.teamd/config.yaml') : paths.config;
    const { error, warnings } = fileLayer(path, text, paths.config);
    return error ? [error] : warnings;
  },
  'yaml template'(text, scratch) {
    return readTemplateFile(scratch.write(join(scratch.root, 'team.yaml'), text), false).notes ?? [];
  },
  'markdown role'(text, scratch) {
    const path = scratch.write(join(scratch.root, 'role.md'), text);
    const folder = { path: dirname(path), extensions: [], isInRepository: false, hasAgentFiles: false };
    return readRoleFile(path, { ...folder, isExpected: true }).notes ?? [];
  },
  'markdown plan': async (text) => (await parsePlan(text)).notes,
  'yaml kubernetes': foreignYaml,
  'yaml github': foreignYaml,
  'json output': anyJson,
  'json mcp': anyJson,
  text: forPeople,
  'text prompt': forPeople,
  'text output': forPeople,
  ts: forPeople,
  js: forPeople,
  toml: forPeople,
  dockerfile: forPeople,
};

/** `kind` is what follows the opening fence. */
export async function faultsInBlock(kind: string, text: string, scratch: Scratch): Promise<string[]> {
  const operation = kind.startsWith('json ') && operations.get(kind.slice('json '.length) as OperationName);
  try {
    if (operation) {
      const schemas = operation.callers.map((caller) => inputFor(operation, caller));
      const errors = schemas.map((schema) => schema.safeParse(JSON.parse(text)).error?.message);
      return errors.includes(undefined) ? [] : [String(errors[0])];
    }
    const kinds = ['sh', 'json TOOL_NAME', ...Object.keys(READERS)].join(', ');
    return (await READERS[kind]?.(text, scratch)) ?? [`a block tagged "${kind}" is not checked. Use one of: ${kinds}.`];
  } catch (error) {
    return [String(error)];
  }
}
