// What a test can have the fake worker do. A step is an object whose first key names one of these functions.
// A step that returns a value ends the turn with it as the result.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, writeFileSync, writeSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { identityOf, untilGateOpens } from './state.mjs';

const FAILURES = {
  login: { status: 401, error: 'authentication_failed', text: 'Invalid API key · Fix external API key', retries: 10 },
  usage_limit: {
    status: 429,
    error: 'rate_limit',
    kind: 'usage_limit_reached',
    text: "You've hit your limit · resets 3pm",
  },
  api: { status: 409, error: 'unknown', text: 'API Error: 409 Conflict' },
  model: { status: 404, error: 'model_not_found', text: "There's an issue with the selected model." },
  context_full: { status: 400, error: 'invalid_request', text: 'Prompt is too long', reason: 'prompt_too_long' },
};

/** Starts a command that never ends, in its own process group, as the Bash tool does. */
function startCommand(cli, { ignoreSigterm }) {
  const code = `${ignoreSigterm ? "process.on('SIGTERM', () => {});" : ''} setInterval(() => {}, 1e6); console.log()`;
  const command = spawn(process.execPath, ['-e', code], { detached: true, stdio: ['ignore', 'pipe', 'ignore'] });
  return once(command.stdout, 'data').then(() => {
    cli.record('command', { commandPid: command.pid, process: identityOf(command.pid) });
    return command;
  });
}

export const steps = {
  /** `{say: 'text'}`: the last text of a turn is its final text. */
  say: (cli, { say, times = 1 }) => cli.say(say.repeat(times)),

  silent() {},

  think: (cli, { think }) => cli.assistant({ type: 'thinking', thinking: think }),

  /** Says all the mail that this conversation has had, scripts aside. */
  recall: (cli) => cli.say(`I remember: ${cli.conversation.memory.join(' | ')}`),

  /** `{work: 'output', name?: 'TodoWrite'}`: a built-in tool. */
  work: (cli, { work, name = 'Bash' }) => cli.useTool(name, { command: 'work' }, () => work),

  /** `{write: 'path', text}` */
  write: (cli, { write, text }) =>
    cli.useTool('Write', { file_path: resolve(write), content: text }, () => {
      mkdirSync(dirname(write), { recursive: true });
      writeFileSync(write, text);
      return 'written';
    }),

  /** `{look: ['path']}`: records which of them are missing. */
  look: (cli, { look }) => cli.record('look', { missing: look.filter((path) => !existsSync(path)) }),

  /** `{node: [arguments]}`: runs Node with nothing in its environment that marks a worker, and records stderr. */
  node: (cli, { node }) =>
    cli.useTool('Bash', { command: 'node' }, () => {
      const { HOME, PATH, TEAMD_HOME } = process.env;
      const { status, stderr } = spawnSync(process.execPath, node, {
        env: { HOME, PATH, TEAMD_HOME },
        encoding: 'utf8',
      });
      cli.record('node', { status, stderr });
      return 'ran';
    }),

  /** `{complete: 'summary', id?}`: its task. */
  complete: (cli, { complete, id }) => cli.callTeamTool('task_update', { id, action: 'complete', summary: complete }),

  /** `{tool: 'worker_list', args}`: a team tool, through the real relay. */
  tool: (cli, { tool, args = {} }) => cli.callTeamTool(tool, args),

  /** `{send: '@bob hello', ...more arguments}` */
  send: (cli, { send, ...args }) => cli.callTeamTool('send_message', { text: send, ...args }),

  /** `{gate: 'name'}`: a tool call that lasts until the test opens that gate. */
  gate: (cli, { gate }) =>
    cli.useTool('Bash', { command: `wait-for ${gate}` }, async () => {
      cli.record('gate', { gate });
      await untilGateOpens(cli.paths, gate, cli.interruption);
      return 'open';
    }),

  /** `{hold: 'name'}`: waits for that gate, with no tool call. */
  hold: (cli, { hold }) => untilGateOpens(cli.paths, hold),

  /** `{approval: 'a shell command'}`, or `{approval: true, uses: 'Write', input}` for another tool. */
  approval: (cli, { approval, uses = 'Bash', input = { command: approval } }) =>
    cli.useTool(uses, input, async (toolUseId) => {
      const request = { subtype: 'can_use_tool', tool_name: uses, input };
      const answer = await cli.askHost({ ...request, tool_use_id: toolUseId });
      cli.record('approval', answer);
      if (answer.behavior !== 'allow') throw new Error(answer.message);
      return 'ran';
    }),

  /** `{command: true, ignoreSigterm?}`: leaves a command running. */
  command: (cli, step) => cli.useTool('Bash', { command: 'serve &' }, () => startCommand(cli, step).then(() => 'ok')),

  /** `{background: 'gate', afterwards?: [steps]}`: a command whose end, when the gate opens, starts a turn. With `null` it starts none. */
  background: (cli, { background, afterwards = [{ say: `${background} has ended` }] }) =>
    cli.useTool('Bash', { command: background, run_in_background: true }, async () => {
      const command = await startCommand(cli, {});
      const finish = cli.addBackgroundTask(background);
      void untilGateOpens(cli.paths, background).then(() => {
        command.kill();
        finish(afterwards);
      });
      return 'running in the background';
    }),

  /** `{flood: lines, bytes?: per line, junk?: true}` */
  async flood(cli, { flood, bytes = 1000, junk }) {
    const content = 'x'.repeat(bytes);
    for (let line = 0; line < flood; line++) {
      if (junk) process.stdout.write(`${content}\n`);
      else await cli.useTool('Bash', { command: `flood ${line}` }, () => content);
    }
  },

  /** `{fail: 'login' | 'usage_limit' | 'api' | 'model' | 'context_full', resetsInS?}`. A refused login is retried for minutes. */
  async fail(cli, { fail, resetsInS }) {
    const { status, error, kind, text, retries = 0, reason = 'api_error' } = FAILURES[fail];
    for (let attempt = 1; attempt <= retries; attempt++) {
      const retry = { attempt, max_retries: retries, retry_delay_ms: 250 * 2 ** attempt, error_status: status, error };
      cli.emit({ type: 'system', subtype: 'api_retry', ...retry });
      await delay(retry.retry_delay_ms, undefined, { signal: cli.interruption });
    }
    const resetsAt = resetsInS && Math.ceil(Date.now() / 1000) + resetsInS;
    if (resetsAt) cli.emit({ type: 'rate_limit_event', rate_limit_info: { status: 'rejected', resetsAt } });
    cli.assistant({ type: 'text', text }, { error, api_error: kind, is_api_error_message: true });
    return { is_error: true, result: text, api_error_status: status, terminal_reason: reason };
  },

  /** `{crash: 'last words on stderr', status?}` */
  crash(cli, { crash, status = 1 }) {
    cli.record('crash');
    return new Promise(() => {
      writeSync(2, `${crash}\n`);
      process.stdout.write('', () => process.exit(status));
    });
  },

  /** At the start: the first relay dies before it has reached the daemon. */
  loseRelay(cli) {
    cli.losesRelay = true;
  },

  ignoreSigterm() {
    process.removeAllListeners('SIGTERM').on('SIGTERM', () => {});
  },

  /** Blocks the whole process: no interrupt and no end of stdin reaches it. */
  hang(cli) {
    cli.record('hang');
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
  },
};
