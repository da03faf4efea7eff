// The part of the Gemini API that Gemini CLI uses, for the scripted model server.
const stringsIn = (value) => (typeof value === 'object' ? Object.values(value ?? {}).flatMap(stringsIn) : [value]);

function textOf(contents) {
  const parts = contents.flatMap((content) => content?.parts ?? []);
  return parts.flatMap((part) => part.text ?? stringsIn(part.functionResponse?.response ?? {})).join('\n');
}

function readRequest(body, _headers, path) {
  const lastAnswer = body.contents.findLastIndex((content) => content.role === 'model');
  return {
    model: /models\/([^:]+)/.exec(path)[1],
    system: textOf([body.systemInstruction]),
    tools: (body.tools ?? []).flatMap((tool) => tool.functionDeclarations ?? []).map((tool) => tool.name),
    history: textOf(body.contents),
    fresh: textOf(body.contents.slice(lastAnswer + 1)),
    body,
  };
}

function writeAnswer(response, step) {
  if (step.status) {
    response.writeHead(step.status, { 'content-type': 'application/json' });
    const error = { code: step.status, message: step.message ?? 'scripted failure', details: step.details };
    response.end(JSON.stringify({ error }));
    return;
  }
  const name = step.team ? `mcp_teamd_${step.team}` : step.tool;
  const parts = [
    ...(step.text === undefined ? [] : [{ text: step.text }]),
    ...(name ? [{ functionCall: { name, args: step.input ?? {} } }] : []),
  ];
  const input = step.inputTokens ?? 100;
  const cached = step.cachedTokens ?? 0;
  const answer = {
    candidates: [{ content: { role: 'model', parts }, finishReason: step.isCut ? 'MAX_TOKENS' : 'STOP' }],
    usageMetadata: {
      promptTokenCount: cached + input,
      cachedContentTokenCount: cached,
      candidatesTokenCount: 10,
      totalTokenCount: cached + input + 10,
    },
  };
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  response.end(`data: ${JSON.stringify(answer)}\n\n`);
}

export const geminiApi = {
  serves: (path) => path.endsWith(':streamGenerateContent'),
  readRequest,
  writeAnswer,
};
