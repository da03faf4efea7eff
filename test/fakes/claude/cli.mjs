// The stream-json side of the fake: turns, receipts, interrupts and results, as Claude Code 2.1 gives them.
import { randomUUID } from 'node:crypto';
import { jitter } from '../jitter.mjs';
import { mailIn, stepsIn } from '../mail.mjs';
import { McpClient } from '../mcp-client.mjs';
import { appendToJournal, identityOf, saveConversation } from './state.mjs';
import { steps } from './steps.mjs';

const USAGE = { inputTokens: 100, outputTokens: 20, cacheReadInputTokens: 0, cacheCreationInputTokens: 0 };
const COST_USD = 0.01;
const MEMORY_LENGTH = 200;

export class FakeCli {
  #inputs = [];
  #tasks = new Set();
  #endedTasks = [];
  #hostRequests = new Map();
  #turn;
  #turns = 0;
  #relay;
  #isClosing = false;

  constructor({ name, paths, conversation, relayProgram, stepsOfEachTurn, stepsOfEachMail }) {
    Object.assign(this, { name, paths, conversation, relayProgram, stepsOfEachTurn, stepsOfEachMail });
  }

  get interruption() {
    return this.#turn.abort.signal;
  }

  record(type, facts) {
    appendToJournal(this.paths, { type, worker: this.name, pid: process.pid, ...facts });
  }

  emit(event) {
    process.stdout.write(`${JSON.stringify({ ...event, session_id: this.conversation.id })}\n`);
  }

  startRelay() {
    const { command, args, env } = this.relayProgram;
    const relay = new McpClient({ command, args, env: { ...process.env, ...env } });
    const identity = identityOf(relay.pid);
    if (this.losesRelay) relay.process.kill('SIGKILL');
    this.losesRelay = false;
    this.#relay = relay.initialize('claude-code').then(
      async () => {
        this.record('relay', {
          relayPid: relay.pid,
          process: identity,
          tools: await relay.toolNames().catch(() => []),
        });
        return relay;
      },
      () => relay,
    );
    return this.#relay;
  }

  receive(message) {
    if (message.type === 'control_request') return this.#control(message);
    if (message.type === 'control_response') {
      return this.#hostRequests.get(message.response.request_id)?.(message.response.response);
    }
    const { content } = message.message;
    const text = typeof content === 'string' ? content : content.map((block) => block.text).join('\n');
    this.#inputs.push({ uuid: message.uuid, text });
    this.#lifecycle(message.uuid, 'queued');
    this.record('queued');
    void this.#runTurns();
  }

  /** Like the real one, it finishes its turn first. */
  close() {
    this.#isClosing = true;
    void this.#runTurns();
  }

  assistant(block, extra) {
    this.#turn.hasUsedModel ||= !extra?.is_api_error_message;
    const message = { id: randomUUID(), role: 'assistant', model: 'fake', content: [block] };
    this.emit({ type: 'assistant', message, parent_tool_use_id: null, ...extra });
  }

  say(text) {
    this.#turn.text = text;
    this.assistant({ type: 'text', text });
  }

  async useTool(name, input, run) {
    const id = `toolu_${randomUUID()}`;
    const turn = this.#turn;
    turn.openCall = id;
    turn.text = '';
    this.assistant({ type: 'tool_use', id, name, input });
    const outcome = await (async () => run(id))().then(
      (content) => ({ content, is_error: false }),
      (error) => ({ content: error.message, is_error: true }),
    );
    if (turn.abort.signal.aborted) return;
    this.#endCall(outcome);
    this.#takeInputs();
  }

  #endCall(outcome) {
    const message = { role: 'user', content: [{ type: 'tool_result', tool_use_id: this.#turn.openCall, ...outcome }] };
    this.#turn.openCall = undefined;
    this.emit({ type: 'user', message, parent_tool_use_id: null });
  }

  callTeamTool(tool, args) {
    return this.useTool(`mcp__teamd__${tool}`, args, async () => {
      // Output that is still in this process is not something that the daemon could wait for.
      await new Promise((resolve) => process.stdout.write('', resolve));
      try {
        const result = await (await this.#relay).call(tool, args, this.interruption);
        this.record('tool', { tool, args, result });
        return JSON.stringify(result);
      } catch (error) {
        this.record('tool', { tool, args, error: error.message });
        throw error;
      }
    });
  }

  askHost(request) {
    const id = randomUUID();
    this.emit({ type: 'control_request', request_id: id, request });
    return new Promise((resolve) => this.#hostRequests.set(id, resolve));
  }

  addBackgroundTask(description) {
    const task = { task_id: randomUUID(), task_type: 'local_bash', description };
    const announce = () => this.emit({ type: 'system', subtype: 'background_tasks_changed', tasks: [...this.#tasks] });
    this.#tasks.add(task);
    announce();
    return (afterwards) => {
      this.#tasks.delete(task);
      announce();
      if (afterwards) this.#endedTasks.push(afterwards);
      void this.#runTurns();
    };
  }

  async #control({ request_id, request }) {
    if (request.subtype === 'interrupt') this.#turn?.abort.abort();
    if (request.subtype === 'mcp_reconnect') {
      void (await this.#relay).close();
      await this.startRelay();
    }
    this.emit({ type: 'control_response', response: { subtype: 'success', request_id, response: {} } });
  }

  #lifecycle(uuid, state) {
    this.emit({ type: 'command_lifecycle', command_uuid: uuid, state });
  }

  #save() {
    saveConversation(this.paths, this.conversation);
  }

  /** Shows the waiting input to the "model", which adds what each new message asks for to its plan. */
  #takeInputs() {
    const { conversation } = this;
    for (const { uuid, text } of this.#inputs.splice(0)) {
      const mail = mailIn(text);
      const fresh = mail.filter(({ id }) => !conversation.known.includes(id));
      // After an interrupt it goes on with its plan only if nobody has asked for something else.
      if (conversation.wasInterrupted && fresh.some(({ from }) => from !== 'system')) conversation.plan = [];
      conversation.wasInterrupted = false;
      for (const { id, text: body } of fresh) {
        const asked = stepsIn(body);
        conversation.known.push(id);
        if (!asked) conversation.memory.push(body.slice(0, MEMORY_LENGTH));
        conversation.plan.push(...this.stepsOfEachMail);
        conversation.plan.push(...(asked ?? [{ say: `${this.name} got: ${body.slice(0, MEMORY_LENGTH)}` }]));
      }
      this.record('input', { text, mail, turn: this.#turns });
      this.#save();
      this.#turn.uuids.push(uuid);
      this.#lifecycle(uuid, 'started');
    }
  }

  async #runTurns() {
    if (this.#turn) return;
    while (this.#inputs.length > 0 || this.#endedTasks.length > 0) await this.#runTurn();
    if (this.#isClosing) process.stdout.write('', () => process.exit(0));
  }

  async #runTurn() {
    const turn = { abort: new AbortController(), uuids: [], text: '' };
    const interrupted = new Promise((resolve) => turn.abort.signal.addEventListener('abort', () => resolve()));
    this.#turn = turn;
    this.#turns++;
    const relay = await this.#relay;
    await jitter();
    const origin = this.#inputs.length === 0 ? { kind: 'task-notification' } : undefined;
    if (origin) this.conversation.plan.push(...this.#endedTasks.shift());
    if (!turn.abort.signal.aborted) this.#takeInputs();
    const servers = [{ name: 'teamd', status: relay.hasExited ? 'failed' : 'connected' }];
    this.emit({ type: 'system', subtype: 'init', cwd: process.cwd(), model: 'fake', mcp_servers: servers });

    const { plan } = this.conversation;
    if (plan.length === 0) plan.push({ say: `${this.name} went on` });
    plan.unshift(...this.stepsOfEachTurn);
    let ending;
    while (plan.length > 0 && !ending && !turn.abort.signal.aborted) {
      const [kind] = Object.keys(plan[0]);
      // A step that is cut short is taken again after --resume, except those that are meant to end the process.
      const isLast = kind === 'crash' || kind === 'hang';
      const step = isLast ? plan.shift() : plan[0];
      if (isLast) this.#save();
      ending = await Promise.race([steps[kind](this, step), interrupted]);
      if (ending || (kind === 'fail' && turn.abort.signal.aborted)) plan.length = 0;
      else if (!turn.abort.signal.aborted) plan.shift();
      this.#save();
      await jitter();
    }

    if (turn.abort.signal.aborted) {
      if (turn.openCall) this.#endCall({ content: 'Interrupted', is_error: true });
      this.conversation.wasInterrupted = true;
      this.#save();
      ending = {
        subtype: 'error_during_execution',
        is_error: true,
        terminal_reason: 'aborted_tools',
        result: undefined,
      };
    }
    this.record('result', { turn: this.#turns, text: turn.text, interrupted: turn.abort.signal.aborted });
    this.emit({
      type: 'result',
      subtype: 'success',
      is_error: false,
      result: turn.text,
      terminal_reason: 'completed',
      user_message_uuids: turn.uuids,
      total_cost_usd: COST_USD * this.#turns,
      model_usage_since_last_result: turn.hasUsedModel ? { fake: { ...USAGE, costUSD: COST_USD } } : {},
      origin,
      ...ending,
    });
    for (const uuid of turn.uuids) this.#lifecycle(uuid, turn.abort.signal.aborted ? 'cancelled' : 'completed');
    this.#turn = undefined;
  }
}
