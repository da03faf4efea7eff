// The part of the Messages API that Claude Code uses, for the scripted model server.
import { randomUUID } from 'node:crypto';

function textOf(content) {
  if (typeof content === 'string') return content;
  return (content ?? []).map((block) => block.text ?? (block.content ? textOf(block.content) : '')).join('\n');
}

function readRequest(body, headers) {
  const lastAnswer = body.messages.findLastIndex((message) => message.role === 'assistant');
  const join = (messages) => messages.map((message) => textOf(message.content)).join('\n');
  return {
    model: body.model,
    conversation: headers['x-claude-code-session-id'],
    system: textOf(body.system),
    tools: (body.tools ?? []).map((tool) => tool.name),
    history: join(body.messages),
    fresh: join(body.messages.slice(lastAnswer + 1)),
    body,
  };
}

function writeAnswer(response, step, model) {
  if (step.status) {
    response.writeHead(step.status, { 'content-type': 'application/json', ...step.headers });
    const error = { type: step.type ?? 'api_error', message: step.message ?? 'scripted failure' };
    response.end(JSON.stringify({ type: 'error', error }));
    return;
  }
  response.writeHead(200, { 'content-type': 'text/event-stream', ...step.headers });
  const emit = (type, data) => response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`);
  const usage = { input_tokens: step.inputTokens ?? 100, output_tokens: 10 };
  // The real API, too, knows the output only at the end.
  const opening = { ...usage, output_tokens: 1 };
  emit('message_start', {
    message: { id: `msg_${randomUUID()}`, type: 'message', role: 'assistant', model, content: [], usage: opening },
  });
  const name = step.team ? `mcp__teamd__${step.team}` : step.tool;
  const blocks = [
    ...[step.text ?? []].flat().map((text) => [
      { type: 'text', text: '' },
      { type: 'text_delta', text },
    ]),
    name && [
      { type: 'tool_use', id: `toolu_${randomUUID().replaceAll('-', '')}`, name, input: {} },
      { type: 'input_json_delta', partial_json: JSON.stringify(step.input ?? {}) },
    ],
  ];
  for (const [index, [block, delta]] of blocks.filter(Boolean).entries()) {
    emit('content_block_start', { index, content_block: block });
    emit('content_block_delta', { index, delta });
    if (step.isUnfinished) return;
    emit('content_block_stop', { index });
  }
  const stop_reason = step.isCut ? 'max_tokens' : name ? 'tool_use' : 'end_turn';
  emit('message_delta', { delta: { stop_reason }, usage });
  emit('message_stop', {});
  response.end();
}

export const anthropicApi = {
  serves: (path) => path === '/v1/messages',
  readRequest,
  writeAnswer,
};
