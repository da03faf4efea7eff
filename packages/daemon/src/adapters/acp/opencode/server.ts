// `opencode acp` also serves an HTTP API, whether it is wanted or not. Only that tells of each request's tokens, of the
// status of a refusal, of a wait for a usage limit to end, and of which message is a summary.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import { type AddressInfo, createServer } from 'node:net';
import { json } from 'node:stream/consumers';
import { SERVER_NAME } from '@teamd/shared/names';
import { lineSplitter, parseObject } from '@teamd/shared/wire/lines';
import * as z from 'zod';
import { StartFailure } from '../../contract.ts';
import type { Observer, SideChannel } from '../profile.ts';

const HOST = '127.0.0.1';
const USER = 'opencode';
/** The events of use here are small. */
const EVENT_BYTES = 256 * 1024;

const eventOf = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.object({ type: z.literal(type), properties: z.object({ sessionID: z.string(), ...shape }) });
const tokens = z.object({
  input: z.number(),
  output: z.number(),
  reasoning: z.number(),
  cache: z.object({ write: z.number() }),
});
const event = z.discriminatedUnion('type', [
  eventOf('message.part.updated', { part: z.object({ type: z.literal('step-finish'), cost: z.number(), tokens }) }),
  eventOf('session.status', { status: z.object({ type: z.literal('retry'), message: z.string(), next: z.number() }) }),
  eventOf('message.updated', { info: z.object({ id: z.string(), summary: z.literal(true) }) }),
  eventOf('session.error', { error: z.object({ data: z.object({ statusCode: z.number() }) }) }),
]);

const openRequests = z.array(
  z.object({ id: z.string(), sessionID: z.string(), tool: z.object({ callID: z.string() }).optional() }),
);

function report(line: string, conversation: string, observer: Observer): void {
  const { data } = event.safeParse(parseObject(line.replace(/^data:/, '')));
  if (data?.properties.sessionID !== conversation) return;
  if (data.type === 'session.status') observer.retrying(data.properties.status.message, data.properties.status.next);
  else if (data.type === 'session.error') observer.refused(data.properties.error.data.statusCode);
  else if (data.type === 'message.updated') observer.summarising(data.properties.info.id);
  else {
    const { cost, tokens } = data.properties.part;
    observer.used(tokens.input + tokens.cache.write + tokens.output + tokens.reasoning, cost);
  }
}

/** OpenCode does not say which port it takes when it is left to choose. */
async function freePort(): Promise<number> {
  const probe = createServer();
  await once(probe.listen(0, HOST), 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

export async function planServer(cwd: string) {
  const port = await freePort();
  const password = randomBytes(24).toString('hex');

  function call(method: string, route: string, body?: object): Promise<IncomingMessage> {
    const path = `${route}?directory=${encodeURIComponent(cwd)}`;
    return new Promise((resolve, reject) => {
      // The connection breaks when the process ends, which the supervisor sees for itself.
      const answered = (response: IncomingMessage) => resolve(response.on('error', () => {}));
      const headers = body && { 'content-type': 'application/json' };
      request({ host: HOST, port, method, path, headers, auth: `${USER}:${password}`, agent: false }, answered)
        .on('error', reject)
        .end(body && JSON.stringify(body));
    });
  }

  function post(route: string, body?: object): void {
    call('POST', route, body).then(
      (response) => response.resume(),
      () => {},
    );
  }

  /** OpenCode passes each answer on to this server over an idle connection, which may close just then. */
  async function findRequest(sessionId: string, toolCallId: string) {
    const listed = await call('GET', '/permission')
      .then(json)
      .catch(() => []);
    const [open, another] = (openRequests.safeParse(listed).data ?? []).filter(
      ({ id, sessionID, tool }) => sessionID === sessionId && (tool?.callID ?? id) === toolCallId,
    );
    // A model may give two calls one id, and an answer must never reach the other.
    if (!open || another) return undefined;
    return (isAllowed: boolean) => post(`/permission/${open.id}/reply`, { reply: isAllowed ? 'once' : 'reject' });
  }

  async function openSideChannel(conversation: string, observer: Observer): Promise<SideChannel> {
    const events = await call('GET', '/event');
    if (events.statusCode !== 200) {
      events.resume();
      const detail = `Its event stream answered with status ${events.statusCode}. This version may not be supported.`;
      throw new StartFailure({ cause: 'other', detail });
    }
    events.on(
      'data',
      lineSplitter(EVENT_BYTES, { line: (line) => report(line, conversation, observer), overflow() {} }),
    );
    return { restoreTools: () => post(`/mcp/${SERVER_NAME}/connect`), findRequest };
  }

  return {
    // The user's config may ask for every interface.
    args: ['--hostname', HOST, '--port', String(port), '--no-mdns'],
    env: { OPENCODE_SERVER_USERNAME: USER, OPENCODE_SERVER_PASSWORD: password },
    openSideChannel,
  };
}
