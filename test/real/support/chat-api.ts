// The part of OpenAI's Chat Completions API that OpenCode uses, for the scripted model server.
import { randomUUID } from 'node:crypto';

function textOf(messages) {
  const texts = messages.flatMap(({ content }) => (Array.isArray(content) ? content.map(({ text }) => text) : content));
  return texts.filter(Boolean).join('\n');
}

function readRequest(body) {
  const isSystem = (message) => message.role === 'system';
  const messages = body.messages.filter((message) => !isSystem(message));
  return {
    model: body.model,
    system: textOf(body.messages.filter(isSystem)),
    tools: (body.tools ?? []).map((tool) => tool.function.name),
    history: textOf(messages),
    fresh: textOf(messages.slice(messages.findLastIndex((message) => message.role === 'assistant') + 1)),
    body,
  };
}

function writeAnswer(response, step) {
  if (step.status) {
    response.writeHead(step.status, { 'content-type': 'application/json', ...step.headers });
    response.end(JSON.stringify({ error: { message: step.message ?? 'scripted failure' } }));
    return;
  }
  const name = step.team ? `teamd_${step.team}` : step.tool;
  const call = {
    index: 0,
    id: randomUUID(),
    type: 'function',
    function: { name, arguments: JSON.stringify(step.input ?? {}) },
  };
  const chunks = [
    { choices: [{ index: 0, delta: { content: step.text, tool_calls: name && [call] } }] },
    {
      choices: [{ index: 0, delta: {}, finish_reason: step.isCut ? 'length' : name ? 'tool_calls' : 'stop' }],
      usage: { prompt_tokens: step.inputTokens ?? 100, completion_tokens: 10 },
    },
  ];
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  response.end([...chunks.map((chunk) => JSON.stringify(chunk)), '[DONE]'].map((data) => `data: ${data}\n\n`).join(''));
}

export const chatApi = {
  serves: (path) => path === '/v1/chat/completions',
  readRequest,
  writeAnswer,
};
