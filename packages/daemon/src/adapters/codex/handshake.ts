import { digest } from '@teamd/shared/digest';
import { SERVER_NAME } from '@teamd/shared/names';
import * as z from 'zod';
import { type LoginQuery, type SessionSpec, StartFailure } from '../contract.ts';
import { maybe } from '../lenient.ts';
import { readLogin } from './login.ts';
import { accountFailureIn } from './outcome.ts';
import { Refusal, Rpc } from './rpc.ts';
import { ThreadSettings } from './thread-settings.ts';
import { readUserConfig } from './user-config.ts';

const RELAY_FAILED = new RegExp(`required MCP servers failed.*\\b${SERVER_NAME}:`, 's');
const CONVERSATION_GONE =
  /no rollout found|invalid (thread|session) id|is archived|failed to (load|read) (rollout|thread)/i;

const opened = z.object({
  thread: z.object({ id: z.string(), name: maybe(z.string()) }),
  activePermissionProfile: maybe(z.object({ id: z.string() })),
});

export const startServer = ({ program, env, clock, spawn }: LoginQuery, flags: string[] = []) =>
  new Rpc(spawn({ ...program, args: [...program.args, 'app-server', ...flags] }, env), clock);

export async function greet(rpc: Rpc): Promise<void> {
  // Permission profiles and ending a command are experimental parts of the protocol.
  const capabilities = { experimentalApi: true };
  await rpc.requestInTime('initialize', { clientInfo: { name: SERVER_NAME, version: '1' }, capabilities });
  rpc.notify('initialized');
}

async function open(rpc: Rpc, threadId: string | undefined, settings: ThreadSettings) {
  const attempt = (isRelayRequired: boolean) =>
    threadId
      ? rpc.requestInTime('thread/resume', { ...settings.opening(isRelayRequired), threadId, excludeTurns: true })
      : rpc.requestInTime('thread/start', settings.opening(isRelayRequired));
  const answer = await attempt(true).catch((error: unknown) => {
    // A worker without the team tools can still do its job and report.
    if (error instanceof Refusal && RELAY_FAILED.test(error.message)) return attempt(false);
    throw error;
  });
  const { thread, activePermissionProfile } = opened.parse(answer);
  if (activePermissionProfile?.id === settings.openingProfile) return thread;
  throw new Refusal("This Codex did not apply the worker's permission profile. Update it, or ask its administrator.");
}

/** A resumed thread keeps its first instructions. Its name records which it was given last. */
async function renewInstructions(rpc: Rpc, thread: { id: string; name?: string }, text: string, isResumed: boolean) {
  const name = `teamd worker ${digest(text, 8)}`;
  if (thread.name === name) return;
  if (isResumed) {
    const content = [{ type: 'input_text', text: `These instructions replace your earlier ones.\n\n${text}` }];
    const items = [{ type: 'message', role: 'developer', content }];
    await rpc.requestInTime('thread/inject_items', { threadId: thread.id, items });
  }
  await rpc.requestInTime('thread/name/set', { threadId: thread.id, name });
}

/** Returns the id of a thread that is ready for its first turn, and its login. */
export async function handshake(rpc: Rpc, spec: SessionSpec): Promise<{ threadId: string; paysWith: string }> {
  try {
    await greet(rpc);
    const [user, paysWith] = await Promise.all([readUserConfig(rpc, spec), readLogin(rpc)]);
    const settings = new ThreadSettings(spec, user);
    const thread = await open(rpc, spec.conversation, settings);
    const widening = settings.widening();
    if (widening) await rpc.requestInTime('thread/settings/update', { threadId: thread.id, ...widening });
    await renewInstructions(rpc, thread, settings.instructions, spec.conversation !== undefined);
    return { threadId: thread.id, paysWith };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const cause = CONVERSATION_GONE.test(error.message) ? 'conversation_gone' : 'other';
    throw new StartFailure(accountFailureIn(error.message) ?? { cause, detail: error.message });
  }
}
