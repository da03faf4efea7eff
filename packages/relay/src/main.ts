// The MCP server that an agent's CLI starts. It keeps no state: it lists the tools and forwards calls to the daemon.

import { parseArgs } from 'node:util';
import tools from 'teamd:tool-list';
import { type CallToolRequest, Server, type Tool } from '@modelcontextprotocol/server';
import { callOperation } from '@teamd/shared/client/call';
import type { Connection } from '@teamd/shared/client/connection';
import { messageOf } from '@teamd/shared/errors';
import { version } from '@teamd/shared/installation';
import { HOOK_TOOL, isInsideWorker, SERVER_NAME, WORKER_TOKEN_VARIABLE } from '@teamd/shared/names';
import { homePaths } from '@teamd/shared/paths';
import { dialWithIpc } from '@teamd/shared/wire/ipc';
import type { Speaker } from '@teamd/shared/wire/protocol';
import type { RelayClient } from './clients/client.ts';
import { clientNamed } from './clients/index.ts';
import { NO_OUTPUT } from './clients/signal.ts';
import { DaemonLink } from './daemon-link.ts';
import { Dialogs } from './dialogs/dialogs.ts';
import { LEAD_INSTRUCTIONS } from './instructions.ts';
import { ConfirmingTransport, type Reply } from './reply.ts';
import { serveRoles } from './resources.ts';
import { agentResult, RUN_AGENT } from './run-agent.ts';

const { values } = parseArgs({
  options: { home: { type: 'string' }, tools: { type: 'string' } },
  allowPositionals: true,
});
const role = isInsideWorker() ? 'worker' : 'lead';
/** As under `teamd attach`: in a worker's CLI, and not the worker's own process. */
const speaksForNobody = role === 'worker' && !process.env[WORKER_TOKEN_VARIABLE];
// The daemon names a worker's tools, since they depend on its rights.
const listedTools = tools[role].filter(({ name }) => values.tools?.split(',').includes(name) ?? true);
const transport = new ConfirmingTransport();
// A sub-agents-mcp entry may name the server. Elsewhere those variables are another program's.
const entry = process.env.AGENTS_DIR ? process.env : {};
const server = new Server(
  { name: entry.SERVER_NAME || SERVER_NAME, version: entry.SERVER_VERSION || version() },
  role === 'lead'
    ? { capabilities: { tools: {}, resources: {} }, instructions: LEAD_INSTRUCTIONS }
    : { capabilities: { tools: {} } },
);

const paths = homePaths(values.home);
let known: { client: RelayClient | undefined; link: DaemonLink } | undefined;

/** With dialogs this waits for nothing, so the daemon knows of them before any call. */
async function attend(connection: Connection, client: RelayClient, dialogs: Dialogs | undefined): Promise<void> {
  const attendance = {
    hasDialogs: dialogs !== undefined,
    isHeadless: client.isHeadless === true,
    isInEditor: client.isInEditor,
  };
  connection.notify('attend', attendance);
  void dialogs?.serve(connection);
  if (typeof client.isHeadless === 'function' && (await client.isHeadless().catch(() => false)))
    connection.notify('attend', { ...attendance, isHeadless: true });
}

/** Whom this relay speaks for is known after the handshake. */
function session(): NonNullable<typeof known> {
  if (known) return known;
  const hasDialogs = server.getClientCapabilities()?.elicitation?.form !== undefined;
  const client = role === 'lead' ? clientNamed(server.getClientVersion()?.name, paths, hasDialogs) : undefined;
  const speaker: Speaker = client
    ? { role: 'lead', lead: client.lead }
    : { role: 'worker', token: process.env[WORKER_TOKEN_VARIABLE] ?? '' };
  const cwd = client?.cwd ?? process.cwd();
  const dialogs = hasDialogs && client?.isHeadless !== true ? new Dialogs(server, client?.dialogs) : undefined;
  const link = new DaemonLink({ paths, dial: dialWithIpc, speaker, cwd }, (opened) => {
    if (client) void attend(opened, client, dialogs);
    client?.connected?.(opened);
  });
  known = { client, link };
  return known;
}

const link = () => session().link;

async function answer(
  { name, arguments: args = {}, _meta: meta }: CallToolRequest['params'],
  cancelled: AbortSignal,
  onProgress?: (text: string) => void,
): Promise<Reply> {
  const { client } = session();
  const isOwn = client?.admits?.(meta) ?? true;
  if (name === HOOK_TOOL) return (isOwn && client?.answerHook?.(link(), args, cancelled)) || NO_OUTPUT;
  if (!isOwn) return { text: 'This teamd server belongs to another conversation.', isError: true };
  if (speaksForNobody)
    return { text: 'Team tools are off here. Under `teamd attach` they come back when the user quits.', isError: true };
  try {
    const { value, confirm } = await callOperation(() => link().open(), name, args, cancelled, onProgress);
    return { text: JSON.stringify(value), confirm };
  } catch (error) {
    return { text: messageOf(error), isError: true };
  }
}

server.oninitialized = () => void (speaksForNobody || link().keep());

server.setRequestHandler('tools/list', () => ({
  tools: listedTools.map(({ name, description, inputSchema }) => ({
    name,
    description,
    inputSchema: inputSchema as Tool['inputSchema'],
    // Claude Code would otherwise hide the tools behind a search, at one more model call.
    _meta: { 'anthropic/alwaysLoad': true },
  })),
}));

server.setRequestHandler('tools/call', async ({ params }, { mcpReq: { id, signal, notify } }) => {
  const progressToken = params._meta?.progressToken;
  let progress = 0;
  const onProgress =
    progressToken === undefined
      ? undefined
      : (message: string) =>
          void notify({
            method: 'notifications/progress',
            params: { progressToken, progress: ++progress, message },
          }).catch(() => {});
  const { text, isError, confirm } = await answer(params, signal, onProgress);
  if (params.name === RUN_AGENT) return agentResult({ text, isError });
  if (confirm) transport.confirmWhenWritten(id, signal, confirm);
  return { content: [{ type: 'text', text }], ...(isError && { isError }) };
});

if (role === 'lead') serveRoles(server, () => link().open());

// The socket would keep the process alive after its client has gone.
server.onclose = () => setImmediate(() => process.stdout.write('', () => process.exit(0)));
process.stdout.on('error', () => process.exit(0));
// Not the SDK's `serveStdio`, which also offers the protocol of 2026-07-28. There a server can ask the person only
// within a tool call, so a worker's request could not open a dialog in an idle lead.
void server.connect(transport);
