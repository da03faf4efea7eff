// The part of OpenAI's Responses API that Codex uses, for the scripted model server.
import { randomUUID } from 'node:crypto';

function textOf(value) {
  if (typeof value === 'string') return value;
  if (Array.isArray(value)) return value.map(textOf).join('\n');
  return value ? textOf(value.text ?? value.content ?? value.output) : '';
}

const isAnswer = (item) => item.role === 'assistant' || item.type?.endsWith('_call');

/** Newer models are given their tools as items of the input. A tool that has to be searched for is not shown. */
function toolsOf(body) {
  const tools = [body, ...body.input].flatMap((holder) => holder.tools ?? []);
  const namesOf = (tool) =>
    tool.defer_loading
      ? []
      : (tool.tools?.flatMap(namesOf).map((name) => `${tool.name}__${name}`) ?? [tool.name ?? tool.type]);
  return tools.flatMap(namesOf).map((name) => name.replace(/^functions__/, ''));
}

function readRequest(body, headers) {
  return {
    model: body.model,
    conversation: headers['thread-id'],
    system: textOf([body.instructions, ...body.input.filter((item) => item.role === 'developer')]),
    // The terminal program also asks for a title, in a set format. That is no step of the conversation.
    tools: body.text?.format ? [] : toolsOf(body),
    history: textOf(body.input),
    fresh: textOf(body.input.slice(body.input.findLastIndex(isAnswer) + 1)),
    body,
  };
}

function messageOf({ text, phase }) {
  return { type: 'message', role: 'assistant', phase, content: [{ type: 'output_text', text }] };
}

function callOf(step) {
  const call = { call_id: `call_${randomUUID()}`, name: step.team ?? step.tool };
  if (typeof step.input === 'string') return { type: 'custom_tool_call', ...call, input: step.input };
  const namespace = step.team ? 'mcp__teamd' : step.namespace;
  return { type: 'function_call', ...call, namespace, arguments: JSON.stringify(step.input ?? {}) };
}

function writeAnswer(response, step) {
  if (step.status) {
    response.writeHead(step.status, { 'content-type': 'application/json', ...step.headers });
    response.end(JSON.stringify({ error: { message: step.message ?? 'scripted failure', ...step.error } }));
    return;
  }
  response.writeHead(200, { 'content-type': 'text/event-stream', ...step.headers });
  const input_tokens = step.inputTokens ?? 100;
  const usage = { input_tokens, output_tokens: 10, total_tokens: input_tokens + 10, ...step.usage };
  const items = [step.text !== undefined && messageOf(step), (step.team ?? step.tool) && callOf(step)];
  const ending = { id: `resp_${randomUUID()}`, usage };
  const events = step.events ?? [
    ...items.filter(Boolean).map((item) => ({ type: 'response.output_item.done', item })),
    step.isCut
      ? { type: 'response.incomplete', response: { ...ending, incomplete_details: { reason: 'max_output_tokens' } } }
      : { type: 'response.completed', response: ending },
  ];
  const sent = step.isUnfinished ? events.slice(0, -1) : events;
  response.write(sent.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(''));
  if (!step.isUnfinished) response.end();
}

export const responsesApi = {
  serves: (path) => path === '/v1/responses',
  readRequest,
  writeAnswer,
};
