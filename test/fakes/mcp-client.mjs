import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { jitter } from './jitter.mjs';

/** Calls `handle` with each JSON line of a stream. Anything else on it throws, as it would break a real client. */
export function readJsonLines(stream, handle) {
  let rest = '';
  stream.setEncoding('utf8').on('data', (chunk) => {
    const lines = (rest + chunk).split('\n');
    rest = lines.pop();
    for (const line of lines) handle(JSON.parse(line));
  });
}

/** An MCP client on a server's stdio. It is written by hand because dozens start in one run, and the SDK starts slowly. */
export class McpClient {
  #pending = new Map();
  #nextId = 1;
  notifications = [];

  constructor({ command, args, cwd, env }) {
    this.process = spawn(command, args, { cwd, env, stdio: ['pipe', 'pipe', 'inherit'] });
    this.process.stdin.on('error', () => {});
    readJsonLines(this.process.stdout, (message) =>
      message.method ? this.notifications.push(message) : this.#pending.get(message.id)?.(message),
    );
    this.exited = once(this.process, 'close').then(([status, signal]) => {
      this.hasExited = true;
      for (const settle of this.#pending.values()) settle({ error: { message: 'The MCP server ended.' } });
      return status ?? signal;
    });
  }

  get pid() {
    return this.process.pid;
  }

  async initialize(name, capabilities = {}) {
    const clientInfo = { name, version: '1.0.0' };
    const result = await this.request('initialize', { protocolVersion: '2025-11-25', capabilities, clientInfo });
    this.#write({ method: 'notifications/initialized' });
    return result;
  }

  request(method, params, signal) {
    if (this.hasExited) return Promise.reject(new Error('The MCP server ended.'));
    const id = this.#nextId++;
    return new Promise((resolve, reject) => {
      const settle = ({ result, error }) => {
        this.#pending.delete(id);
        signal?.removeEventListener('abort', cancel);
        if (error) reject(new Error(error.message));
        else resolve(result);
      };
      const cancel = () => {
        this.#write({ method: 'notifications/cancelled', params: { requestId: id } });
        settle({ error: { message: 'The call was cancelled.' } });
      };
      this.#pending.set(id, settle);
      signal?.addEventListener('abort', cancel);
      this.#write({ id, method, params });
    });
  }

  /** Resolves with a tool's JSON result, and rejects with the text of a tool error. */
  async call(name, args = {}, signal = undefined) {
    const { content, isError } = await this.request('tools/call', { name, arguments: args }, signal);
    await jitter();
    if (isError) throw new Error(content[0].text);
    return JSON.parse(content[0].text);
  }

  /** Answers a request of the server's, which is among the `notifications`. */
  respond(id, result) {
    this.#write({ id, result });
  }

  async toolNames() {
    return (await this.request('tools/list', {})).tools.map(({ name }) => name);
  }

  close() {
    this.process.stdin.end();
    return this.exited;
  }

  #write(message) {
    this.process.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  }
}
