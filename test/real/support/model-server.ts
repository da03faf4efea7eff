// A scripted model on loopback. A test takes each agent's requests one by one and answers them.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { until } from '../../support/until.ts';
import { anthropicApi } from './anthropic-api.ts';
import { chatApi } from './chat-api.ts';
import { geminiApi } from './gemini-api.ts';
import { responsesApi } from './responses-api.ts';

const apis = [anthropicApi, responsesApi, geminiApi, chatApi];

class ScriptedAgent {
  requests = [];
  #taken = 0;
  #script;

  constructor(name) {
    this.name = name;
  }

  arrive(request) {
    this.requests.push(request);
    if (this.#script) this.#play();
  }

  /** The agent's next model request. It stays open until `answer` is called on it. */
  async next(timeoutMs = 60_000) {
    await until(`model request ${this.#taken + 1} of ${this.name}`, () => this.untaken > 0, timeoutMs);
    return this.requests[this.#taken++];
  }

  /** Answers the next request, and returns it. */
  async answer(step) {
    const request = await this.next();
    request.answer(step);
    return request;
  }

  /** Answers every request from now on with `script(request)`. Without a script, goes back to single steps. */
  follow(script) {
    this.#script = script;
    if (script) this.#play();
  }

  get untaken() {
    return this.requests.length - this.#taken;
  }

  #play() {
    while (this.untaken > 0) {
      const request = this.requests[this.#taken++];
      Promise.resolve(this.#script(request)).then(request.answer);
    }
  }
}

function speakerOf(request) {
  const everything = `${request.system}\n${request.history}`;
  return /You are "([^"]+)", a worker/.exec(everything)?.[1] ?? /AGENT=([\w-]+)/.exec(request.system)?.[1] ?? 'lead';
}

export async function startModelServer() {
  const agents = new Map();
  const agent = (name) => agents.get(name) ?? agents.set(name, new ScriptedAgent(name)).get(name);

  const server = createServer(async (incoming, response) => {
    const path = new URL(incoming.url, 'http://model').pathname;
    const api = apis.find((candidate) => candidate.serves(path));
    const body = await json(incoming).catch(() => undefined);
    if (!api || !body) {
      response.writeHead(path.endsWith('count_tokens') ? 200 : 404, { 'content-type': 'application/json' });
      response.end('{"input_tokens":100}');
      return;
    }
    const request = api.readRequest(body, incoming.headers, path);
    const answer = (step) => api.writeAnswer(response, step, request.model);
    // Titles and the like come without tools and are no step of the conversation.
    if (request.tools.length === 0) answer({ text: 'Scripted session' });
    else agent(speakerOf(request)).arrive({ ...request, headers: incoming.headers, answer, at: performance.now() });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    url: `http://127.0.0.1:${server.address().port}`,
    agent,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
