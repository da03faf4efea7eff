// What a test can have a scripted worker do. A step is an object whose first key names one of these functions.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { messageOf } from '@teamd/shared/errors';
import type { OperationName } from '@teamd/shared/operations/table';
import type { Failure } from '../../../packages/daemon/src/adapters/contract.ts';
import type { ScriptedWorker } from './scripted-worker.ts';
import { never } from './wire.ts';

const FAILURES = {
  login: 'Invalid API key · Fix external API key',
  usage_limit: "You've hit your limit · resets 3pm",
  api: 'API Error: 500 Internal server error',
  overloaded: 'API Error: 529 Overloaded',
  model: "There's an issue with the selected model.",
  context_full: 'Prompt is too long',
};

interface Fields {
  say: string;
  times: number;
  conclude: string;
  work: string;
  name: string;
  write: string;
  text: string;
  look: string[];
  complete: string;
  id: string;
  tool: OperationName;
  args: object;
  send: string;
  gate: string;
  hold: string;
  approval: string;
  background: string;
  afterwards: Step[] | null;
  flood: number;
  bytes: number;
  fail: keyof typeof FAILURES;
  resetsInS: number;
  crash: string;
  status: number;
  hang: boolean;
}

export type Step = Partial<Fields>;
type Action = (worker: ScriptedWorker, step: Fields) => unknown;

function say(worker: ScriptedWorker, text: string): void {
  worker.speak();
  worker.text = text;
  worker.run.emit({ type: 'text', text });
}

const shell = (worker: ScriptedWorker, input: string, work: () => string | Promise<string>, name = 'Bash') =>
  worker.useTool(() => worker.run.beginTool({ name, input, purpose: name === 'TodoWrite' ? 'todo' : 'work' }), work);

const teamTool = (worker: ScriptedWorker, tool: OperationName, args: object) =>
  worker.useTool(
    () => worker.run.beginTeamTool(tool, args),
    async () => {
      try {
        const result = await worker.run.relay.call(tool, args, { signal: worker.interruption });
        worker.record('tool', { tool, args, result });
        return JSON.stringify(result);
      } catch (error) {
        if (!worker.run.ended.aborted) worker.record('tool', { tool, args, error: messageOf(error) });
        throw error;
      }
    },
  );

function startCommand(worker: ScriptedWorker): string {
  worker.record('command', { commandPid: worker.run.startChild() });
  return 'running';
}

const actions: Record<string, Action> = {
  /** `{say: 'text', times?}`: the last text of a turn is its final text. */
  say: (worker, { say: text, times = 1 }) => say(worker, text.repeat(times)),

  /** `{conclude: 'text'}`: ends an answer with this text, and the turn goes on. */
  conclude(worker, { conclude: text }) {
    say(worker, text);
    worker.text = '';
    worker.run.emit({ type: 'final_text', text });
  },

  silent() {},

  think: (worker) => worker.speak(),

  /** Says all the mail that this conversation has had, scripts aside. */
  recall: (worker) => say(worker, `I remember: ${worker.conversation.memory.join(' | ')}`),

  /** `{work: 'output', name?: 'TodoWrite'}`: a built-in tool. */
  work: (worker, { work, name }) => shell(worker, 'work', () => work, name),

  /** `{write: 'path', text}` */
  write(worker, { write, text }) {
    const path = resolve(worker.run.launch.cwd, write);
    const lines = text ? text.replace(/\n$/, '').split('\n') : [];
    const diff = text ? ['@@', ...lines.map((line) => `+${line}`)].join('\n') : undefined;
    return worker.useTool(
      () => worker.run.beginTool({ name: 'Write', input: path, diff }),
      () => {
        mkdirSync(dirname(path), { recursive: true });
        writeFileSync(path, text);
        worker.run.emit({ type: 'edited', paths: [path] });
        return 'written';
      },
    );
  },

  /** `{look: ['path']}`: records which of them are missing. */
  look: (worker, { look }) =>
    worker.record('look', { missing: look.filter((path) => !existsSync(resolve(worker.run.launch.cwd, path))) }),

  /** `{complete: 'summary', id?}`: its task. */
  complete: (worker, { complete, id }) =>
    teamTool(worker, 'task_update', { id, action: 'complete', summary: complete }),

  /** `{tool: 'worker_list', args}`: a team tool. */
  tool: (worker, { tool, args = {} }) => teamTool(worker, tool, args),

  /** `{send: '@bob hello', ...more arguments}` */
  send: (worker, { send, ...args }) => teamTool(worker, 'send_message', { ...args, text: send }),

  /** `{gate: 'name'}`: a tool call that lasts until the test opens that gate. */
  gate: (worker, { gate }) =>
    shell(worker, `wait-for ${gate}`, async () => {
      worker.record('gate', { gate });
      await worker.stage.untilGateOpens(gate);
      return 'open';
    }),

  /** `{hold: 'name'}`: waits for that gate, with no tool call. */
  hold: (worker, { hold }) => worker.unlessCut(() => worker.stage.untilGateOpens(hold)),

  /** `{approval: 'a shell command'}` */
  approval: (worker, { approval }) =>
    shell(worker, approval, async () => {
      const id = worker.run.askApproval(approval);
      await worker.untilAnswered(id);
      const decision = worker.run.answers.get(id);
      const message = decision?.allow ? undefined : decision?.reason;
      worker.record('approval', { behavior: decision?.allow ? 'allow' : 'deny', message });
      if (!decision?.allow) throw new Error(message);
      return 'ran';
    }),

  /** `{command: true}`: leaves a command running. */
  command: (worker) => shell(worker, 'serve &', () => startCommand(worker)),

  /** `{background: 'gate', afterwards?: [steps]}`: a command whose end, when the gate opens, starts a turn. With `null` it starts none. */
  background: (worker, { background, afterwards = [{ say: `${background} has ended` }] }) =>
    shell(worker, background, () => {
      const finish = worker.addBackgroundCommand();
      void worker.stage.untilGateOpens(background).then(() => finish(afterwards));
      return startCommand(worker);
    }),

  /** `{flood: tool calls, bytes?: of each result}` */
  async flood(worker, { flood, bytes = 1000 }) {
    for (let call = 0; call < flood; call++) await shell(worker, `flood ${call}`, () => 'x'.repeat(bytes));
  },

  /** `{crash: 'last words on stderr', status?}` */
  crash(worker, { crash, status = 1 }) {
    worker.record('crash');
    worker.run.exit(`status ${status}`, crash);
    return worker.unlessCut(() => never);
  },

  /** No order reaches it any more. */
  hang(worker) {
    worker.record('hang');
    worker.isHung = true;
    return worker.unlessCut(() => never);
  },
};

/** `{fail: 'login' | 'usage_limit' | 'api' | 'overloaded' | 'model' | 'context_full', resetsInS?}` ends the turn with the failure. */
export async function takeStep(worker: ScriptedWorker, step: Step): Promise<Failure | undefined> {
  const { fail, resetsInS } = step;
  if (fail)
    return { cause: fail, detail: FAILURES[fail], resetsAt: resetsInS && worker.stage.clock.now() + resetsInS * 1000 };
  const action = actions[Object.keys(step)[0] ?? ''];
  if (!action) throw new Error(`A scripted worker has no step ${JSON.stringify(step)}.`);
  await action(worker, step as Fields);
  return undefined;
}
