// Runs inside OpenCode. It reports the lead's turns through the hook, and gives the lead the mail that the hook prints.
import { spawn } from 'node:child_process';
import { text } from 'node:stream/consumers';
import { leadIdentity } from '@teamd/shared/clients/identity';
import { OPENCODE, type OpenCodePluginOptions } from '@teamd/shared/clients/opencode';
import { NOT_FOR_SUBAGENTS, withPreface } from '@teamd/shared/clients/wording';
import { bundlePath } from '@teamd/shared/installation';
import { isMarkedAsLead, readMarkers } from '@teamd/shared/lead-markers';
import { isInsideWorker, SERVER_NAME } from '@teamd/shared/names';
import { homePaths } from '@teamd/shared/paths';
import type { LeadSignal, Push } from '@teamd/shared/wire/protocol';
import type { Hooks, Host } from './api.ts';
import { Conversation, type News } from './conversation.ts';
import { ApprovalPrompts } from './prompts.ts';

const SHOWN_NOTICE = '[teamd] Team mail has arrived. This notice is automatic.';

// OpenCode takes the exports of a CommonJS file, as a whole, for the plugin.
export const id = SERVER_NAME;

export async function server({ client, directory }: Host, { node, home }: OpenCodePluginOptions): Promise<Hooks> {
  const lead = leadIdentity(OPENCODE, process.pid);
  if (isInsideWorker() || !lead) return {};
  const paths = homePaths(home);
  // `opencode run` ends with its turn.
  const cannotWake = process.argv.slice(2).includes('run');
  const conversations = new Map<string, Conversation>();
  const conversation = (id: string) =>
    conversations.get(id) ?? (conversations.set(id, new Conversation()).get(id) as Conversation);
  const isSubagent = async (id: string) => Boolean((await client.session.get({ path: { id } })).data?.parentID);
  /** One process shows many conversations. Mail goes to the one that last acted on a team. */
  let leading: string | undefined;
  let lastAt = 0;
  const prompts = new ApprovalPrompts(client, (request, cancelled) => runHook({ request }, cancelled));

  /** Resolves with what it prints. */
  function runHook(input: LeadSignal | { request: string }, signal?: AbortSignal): Promise<string> {
    const hook = spawn(node, [bundlePath('hook'), OPENCODE, '--home', paths.home], {
      cwd: directory,
      stdio: ['pipe', 'pipe', 'ignore'],
      windowsHide: true,
      signal,
    }).on('error', () => {});
    hook.stdin.on('error', () => {}).end(JSON.stringify(input));
    return text(hook.stdout);
  }

  async function give(printed: string): Promise<void> {
    if (!printed || !leading) return;
    const { text: mail = '', headline }: Push = JSON.parse(printed);
    const parts = [
      { type: 'text', text: SHOWN_NOTICE },
      ...(headline ? [{ type: 'text', text: headline, ignored: true }] : []),
      { type: 'text', text: withPreface(mail), synthetic: true },
    ];
    // If this fails, the next waiter is offered the mail again.
    tell(leading, { moment: 'other' });
    await client.session.promptAsync({ path: { id: leading }, body: { ...conversation(leading).choices, parts } });
  }

  /** Each report starts a waiter, which replaces the one before. */
  function tell(id: string, news: News | undefined): void {
    if (!news || id !== leading || !lead || !isMarkedAsLead(readMarkers(paths), { ...lead, conversation: id })) return;
    lastAt = Math.max(Date.now(), lastAt + 1);
    const signal: LeadSignal = { ...news, at: lastAt, conversation: id, cannotWake };
    runHook(signal)
      .then(give)
      .catch(() => {});
  }

  return {
    async 'chat.message'({ sessionID }, { message, parts }) {
      if (sessionID !== leading && readMarkers(paths).some((marker) => marker.conversation === sessionID)) {
        leading = sessionID;
        tell(sessionID, { moment: 'opened' });
      }
      tell(sessionID, conversation(sessionID).prompted(message, parts));
    },
    async 'chat.params'({ sessionID, message }) {
      tell(sessionID, conversation(sessionID).requested(message));
    },
    async 'tool.execute.before'({ sessionID, tool, callID }, { args }) {
      if (tool === `${SERVER_NAME}_approval_answer`) prompts.called(callID, args?.id);
      if (tool === `${SERVER_NAME}_inbox_read` && (await isSubagent(sessionID))) throw new Error(NOT_FOR_SUBAGENTS);
    },
    async 'tool.execute.after'({ sessionID, tool }) {
      if (!tool.startsWith(`${SERVER_NAME}_`) || (await isSubagent(sessionID))) return;
      if (!tool.endsWith('_list')) leading = sessionID;
      tell(sessionID, { moment: 'stepped' });
    },
    async event({ event }) {
      if (event.properties) prompts.happened(event);
      const id = event.properties?.sessionID;
      if (id) tell(id, conversations.get(id)?.happened(event));
    },
  };
}
