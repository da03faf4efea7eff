// An ACP agent without a model. With the argument `acp` it follows cursor.com/docs/cli/acp. FAKE_ACP lists quirks.
// Mail holding a line "steps: JSON" is its script. It appends what it is sent to ~/acp-journal.jsonl.
import { randomUUID } from 'node:crypto';
import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { jitter } from './jitter.mjs';
import { McpClient, readJsonLines } from './mcp-client.mjs';

const isCursor = process.argv.at(-1) === 'acp';
const has = (quirk) => (process.env.FAKE_ACP ?? '').split(',').includes(quirk);
const record = (entry) => appendFileSync(join(process.env.HOME, 'acp-journal.jsonl'), `${JSON.stringify(entry)}\n`);
const write = (message) => process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
const fail = (code, message) => Promise.reject({ code, message });
const fileOf = (id) => join(process.env.HOME, `session-${id}`);

/** ~/acp-drops lists the methods whose next calls are lost, as some are in OpenCode. */
function isDropped(method) {
  const path = join(process.env.HOME, 'acp-drops');
  const [first, ...rest] = existsSync(path) ? readFileSync(path, 'utf8').split(' ') : [];
  if (first === method) writeFileSync(path, rest.join(' '));
  return first === method;
}

const OPTIONS = ['allow_always', 'allow_once', 'reject_once'].map((kind) => ({
  kind,
  name: kind,
  optionId: kind.replace('_', '-'),
}));
const choice = (id, category, values) => ({
  id,
  category,
  name: id,
  type: 'select',
  currentValue: values[0],
  options: values.map((value) => ({ value, name: value })),
});
const configOptions =
  isCursor || has('bare')
    ? []
    : [choice('llm', 'model', ['small', 'large']), choice('depth', 'thought_level', ['high', 'low'])];

const answers = new Map();
let isAuthenticated = !isCursor;
let relay;
let sessionId;
let cancel;

const update = (fields) => write({ method: 'session/update', params: { sessionId, update: fields } });
const say = (text) => update({ sessionUpdate: 'agent_message_chunk', content: { type: 'text', text } });

function ask(method, params) {
  const id = answers.size;
  write({ id, method, params });
  return new Promise((resolve) => answers.set(id, resolve));
}

async function open(id, { mcpServers: [server] }) {
  if (!isAuthenticated) return fail(-32000, 'Authentication required');
  sessionId = id;
  if (!has('no-servers')) {
    relay = new McpClient({ ...server, env: Object.fromEntries(server.env.map(({ name, value }) => [name, value])) });
    await relay.initialize('fake-acp');
    record({ method: 'relay', params: { pid: relay.pid } });
  }
  return { sessionId, configOptions };
}

async function useTool(call, run) {
  const toolCall = { toolCallId: randomUUID(), ...call };
  update({ sessionUpdate: 'tool_call', status: 'pending', ...toolCall });
  const { result } = await ask('session/request_permission', { sessionId, toolCall, options: OPTIONS });
  const outcome = result.outcome.optionId ?? result.outcome.outcome;
  record({ method: 'permission', params: { title: call.title, outcome } });
  if (outcome === 'allow-once') await run?.();
  const status = outcome === 'allow-once' ? 'completed' : 'failed';
  update({ sessionUpdate: 'tool_call_update', toolCallId: toolCall.toolCallId, status });
}

async function play(step, cancelled) {
  if (step.say) for (const word of step.say.split(/(?= )/)) say(word);
  if (step.update) update(step.update);
  if (step.call) await useTool(step.call);
  if (step.team) {
    await useTool({ title: `teamd-${step.team}: ${step.team}`, kind: 'other' }, () =>
      relay.call(step.team, step.input),
    );
  }
  if (step.ask) record({ method: step.ask, params: await ask(step.ask, {}) });
  if (step.wait) await cancelled;
  if (step.error) await fail(...step.error);
}

const handlers = {
  initialize() {
    process.stdout.write(has('hang') ? '\x1b[1mAccept the terms?\x1b[0m [y/N] ' : 'Starting up\n{"level":"info"}\n');
    if (has('hang')) return new Promise(() => {});
    const authMethods = isCursor ? [{ id: 'cursor_login', name: 'Cursor Login' }] : [];
    return { protocolVersion: 1, agentCapabilities: { loadSession: !has('bare') }, authMethods };
  },
  authenticate({ methodId }) {
    isAuthenticated = methodId === 'cursor_login' && !has('logged-out');
    return isAuthenticated ? {} : fail(-32602, 'Run agent login first');
  },
  'session/new': (params) => open(randomUUID(), params),
  async 'session/load'(params) {
    if (!existsSync(fileOf(params.sessionId))) return fail(-32602, 'Session not found');
    await open(params.sessionId, params);
    say('Words from the history');
    return isCursor ? null : { configOptions };
  },
  'session/set_config_option': () => ({ configOptions }),
  'session/cancel': () => cancel?.(),
  async 'session/prompt'({ prompt: [{ text }] }) {
    if (cancel) return fail(-32600, 'A prompt is in flight');
    writeFileSync(fileOf(sessionId), '');
    let stopReason = 'end_turn';
    const cancelled = new Promise((resolve) => {
      cancel = () => {
        stopReason = 'cancelled';
        resolve();
      };
    });
    const script = [...text.matchAll(/steps: (.*)/g)].at(-1)?.[1];
    try {
      for (const step of script ? JSON.parse(script) : [{ say: 'Went on' }]) {
        if (stopReason === 'end_turn') await play(step, cancelled);
        await jitter();
        stopReason = step.stop ?? stopReason;
      }
    } finally {
      cancel = undefined;
    }
    const usage = { inputTokens: 100, outputTokens: 10, cachedReadTokens: 40, totalTokens: 110 };
    return isCursor ? { stopReason } : { stopReason, usage };
  },
};

record({ method: 'start', params: { args: process.argv.slice(2), pid: process.pid } });
process.stdin.on('end', () => process.exit());
readJsonLines(process.stdin, async ({ id, method, params, result, error }) => {
  if (!method) return answers.get(id)({ result, error });
  record({ method, params });
  try {
    if (isDropped(method)) await fail(-32603, 'Internal error: OpenCode service failure');
    const answer = await handlers[method](params);
    if (id !== undefined) write({ id, result: answer });
  } catch ({ code = -32603, message }) {
    write({ id, error: { code, message } });
  }
});
