// A scripted worker. It speaks Claude Code's stream-json to the daemon, and calls team tools through a real relay.
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { readFileSync } from 'node:fs';
import { SERVER_NAME } from '@teamd/shared/names';
import pLimit from 'p-limit';
import { onJsonLines, writeJsonLine } from './json-lines.ts';
import { connectToRelay } from './relay-client.ts';
import { WORK } from './story.ts';
import { toolsFor } from './worker-tools.ts';

/** What each step pretends to have used, so that the views have costs to show. */
const STEP_USAGE = { inputTokens: 2_900, outputTokens: 240, costUSD: 0.0123 };
const TO_THE_USER = 'I got your message. I only follow a script, but a real worker would act on it.';

type Input =
  | { type: 'control_request'; request_id: string; request: { subtype: string } }
  | { type: 'control_response'; response: { request_id: string; response: { behavior: string; message?: string } } }
  | { type: 'user'; uuid: string; message: { content: string } };

const fileAfter = (flag: string) => readFileSync(process.argv[process.argv.indexOf(flag) + 1] ?? '', 'utf8');
const emit = (message: object) => writeJsonLine(process.stdout, message);

const name = /You are "([^"]+)"/.exec(fileAfter('--append-system-prompt-file'))?.[1] ?? '';
const relay: { command: string; args: string[] } = JSON.parse(fileAfter('--mcp-config')).mcpServers[SERVER_NAME];
const teamTools = connectToRelay(spawn(relay.command, relay.args));
const answers = new EventEmitter();
let turn = new AbortController();
let steps = 0;

function speak(type: 'assistant' | 'user', block: object): void {
  if (type === 'assistant') steps++;
  emit({ type, message: { content: [block] } });
}

async function askToRun(command: string): Promise<void> {
  const request_id = randomUUID();
  const request = { subtype: 'can_use_tool', tool_name: 'Bash', input: { command } };
  emit({ type: 'control_request', request_id, request });
  const [{ behavior, message }] = await once(answers, request_id, { signal: turn.signal });
  if (behavior !== 'allow') throw new Error(message);
}

/** Resolves with the turn's final text. */
async function act(mail: string): Promise<string> {
  const callTeamTool = await teamTools;
  const tools = toolsFor({ interrupted: turn.signal, callTeamTool, speak, askToRun });
  const { tasks } = JSON.parse(await callTeamTool('task_list', { assignee: name, status: 'in_progress' }));
  if (tasks.length > 0) await WORK[name]?.(tools);
  if (!mail.includes('from="user"')) return '';
  await tools.say(TO_THE_USER);
  return TO_THE_USER;
}

async function takeTurn(uuid: string, mail: string): Promise<void> {
  turn = new AbortController();
  emit({ type: 'command_lifecycle', command_uuid: uuid, state: 'started' });
  try {
    emit({ type: 'result', subtype: 'success', result: await act(mail) });
  } catch (error) {
    if (!turn.signal.aborted) throw error;
    emit({ type: 'result', terminal_reason: 'aborted_tools' });
  }
}

function control(request_id: string, subtype: string): void {
  if (subtype === 'interrupt') turn.abort();
  const scripted = Object.fromEntries(Object.entries(STEP_USAGE).map(([key, amount]) => [key, amount * steps]));
  const response = subtype === 'get_usage' ? { session: { model_usage: { scripted } } } : {};
  emit({ type: 'control_response', response: { subtype: 'success', request_id, response } });
}

const oneAtATime = pLimit(1);
onJsonLines<Input>(process.stdin, (input) => {
  if (input.type === 'user') void oneAtATime(() => takeTurn(input.uuid, input.message.content));
  else if (input.type === 'control_request') control(input.request_id, input.request.subtype);
  else answers.emit(input.response.request_id, input.response.response);
});
process.stdin.on('end', () => process.exit(0));
