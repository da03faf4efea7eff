// The roles, as the resources agents://list and agents://NAME.
import { ProtocolError, ProtocolErrorCode, type Server } from '@modelcontextprotocol/server';
import { callOperation } from '@teamd/shared/client/call';
import type { Connection } from '@teamd/shared/client/connection';
import { codeOf, messageOf } from '@teamd/shared/errors';
import type { OutputOf } from '@teamd/shared/operations/table';

type Roles = OutputOf<'roles'>;
type Role = Roles['roles'][number];

const SCHEME = 'agents://';
const LIST = { uri: `${SCHEME}list`, name: 'Agents', description: 'What run_agent can run', mimeType: 'text/plain' };
const MARKDOWN = 'text/markdown';

function listText({ roles, problems }: Roles): string {
  const lines = roles.map(({ name, description }) => `- ${name}: ${description}`);
  return ['Agents for run_agent:', ...lines, ...(problems.length > 0 ? ['', 'Not usable:', ...problems] : [])].join(
    '\n',
  );
}

function roleText({ name, prompt, ...facts }: Role): string {
  const lines = Object.entries(facts).map(([key, value]) => `- ${key}: ${[value].flat().join(', ')}`);
  return [`# ${name}`, '', ...lines, '', prompt].join('\n');
}

function nameIn(uri: string): string {
  try {
    if (uri.startsWith(SCHEME) && uri !== SCHEME) return decodeURIComponent(uri.slice(SCHEME.length));
  } catch {
    // A stray "%".
  }
  throw new ProtocolError(
    ProtocolErrorCode.InvalidParams,
    `There is no such resource. Read ${LIST.uri} or ${SCHEME}NAME.`,
  );
}

export function serveRoles(server: Server, open: () => Promise<Connection>): void {
  const ask = async (name?: string) => (await callOperation(open, 'roles', { name })).value as Roles;

  server.setRequestHandler('resources/list', async () => {
    // Clients ask at every start, and that should start a daemon only for an entry that is there to run agents.
    const roles = process.env.AGENTS_DIR ? (await ask()).roles.filter(({ name }) => name !== 'list') : [];
    const each = roles.map(({ name, description }) => ({
      uri: `${SCHEME}${encodeURIComponent(name)}`,
      name,
      description,
      mimeType: MARKDOWN,
    }));
    return { resources: [LIST, ...each] };
  });

  server.setRequestHandler('resources/templates/list', () => ({
    resourceTemplates: [{ uriTemplate: `${SCHEME}{name}`, name: 'Agent', mimeType: MARKDOWN }],
  }));

  server.setRequestHandler('resources/read', async ({ params: { uri } }) => {
    const content = (mimeType: string, text: string) => ({ contents: [{ uri, mimeType, text }] });
    if (uri === LIST.uri) return content(LIST.mimeType, listText(await ask()));
    try {
      return content(MARKDOWN, (await ask(nameIn(uri))).roles.map(roleText).join());
    } catch (error) {
      if (codeOf(error) === 'not_found') return content(LIST.mimeType, messageOf(error));
      throw error;
    }
  });
}
