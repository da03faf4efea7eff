// For an agent with no sandbox of its own. Its shell is a script that runs each command in teamd's, and asks here first.
import { randomBytes, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { quote, join as shellLine } from 'shlex';
import { type Question, type Verdict, writePlan } from '../../sandbox/plan.ts';
import type { Policy } from '../../sandbox/policy.ts';
import { findProgram } from '../../support/find-program.ts';
import type { Decision, Request, SessionEvent, SessionSpec } from '../contract.ts';
import type { Shell } from './profile.ts';

/** A command of its own, so that the user's rules still see the ones after it. */
export const LEAVE = 'leave-sandbox';
const LEAVING = new RegExp(`^\\s*${LEAVE}\\s*(?:&&|;)\\s*`);

export const HOW_TO_LEAVE = `another host as a command reaches for it, and the rest if the command starts with \`${LEAVE} && \`.`;

export class ConfinedShell {
  /** It is called `bash`, and is alone in its folder. */
  readonly path: string;
  readonly #token = randomBytes(24).toString('hex');
  readonly #server = createServer((request, response) => {
    const gone = new AbortController();
    response.on('close', () => gone.abort());
    this.#serve(request, gone.signal).then(
      (verdict) => response.end(JSON.stringify(verdict)),
      () => response.destroy(),
    );
  });
  /** Commands that were allowed before the agent ran them, each once. */
  readonly #allowed = new Map<string, Verdict['run']>();
  readonly #hosts = new Map<string, Promise<Decision>>();
  readonly #open = new Map<string, (decision: Decision) => void>();

  constructor(
    readonly policy: Policy,
    private readonly shell: Shell,
    private readonly spec: SessionSpec,
    private readonly emit: (event: SessionEvent) => void,
  ) {
    this.path = join(spec.runFolder, 'bin', 'bash');
  }

  async open(): Promise<void> {
    const { spec, policy, shell } = this;
    await once(this.#server.listen(0, '127.0.0.1').unref(), 'listening');
    const adapter = { port: (this.#server.address() as AddressInfo).port, token: this.#token };
    const bash = findProgram('bash', spec.env) ?? '/bin/sh';
    const confined = shellLine(writePlan(spec.runFolder, { policy, shell: bash, path: spec.env.PATH, adapter }));
    const otherUse = shell.isForOtherUse ? `if ${shell.isForOtherUse}; then exec ${quote(bash)} "$@"; fi\n` : '';
    mkdirSync(join(this.path, '..'), { recursive: true });
    writeFileSync(this.path, `#!/bin/sh\n${otherUse}[ "$1" = -c ] && exec ${confined} "$2"\nexit 126\n`, {
      mode: 0o700,
    });
  }

  close(): void {
    this.#server.close().closeAllConnections();
  }

  /** What the agent's own request about a command amounts to. */
  describe(command: string): Pick<Request, 'kind' | 'request'> {
    const leaves = !this.policy.isShared && LEAVING.test(command);
    return leaves ? { kind: 'outside', request: command.replace(LEAVING, '') } : { kind: 'command', request: command };
  }

  /** The agent's request about this command has been allowed. */
  allow(command: string, { confined }: { confined?: boolean }): void {
    const leaves = this.policy.isShared ? !confined : LEAVING.test(command);
    this.#allowed.set(command.trim(), leaves ? 'outside' : 'inside');
  }

  /** Returns whether the request was one of its own. */
  answer(approval: string, decision: Decision): boolean {
    const settle = this.#open.get(approval);
    this.#open.delete(approval);
    settle?.(decision);
    return settle !== undefined;
  }

  async #serve(request: IncomingMessage, gone: AbortSignal): Promise<Verdict> {
    if (request.headers.authorization !== this.#token) throw new Error('Not from the shell');
    const question = (await json(request)) as Question;
    if ('script' in question) return this.#place(question.script, gone);
    const { host } = question;
    const asked = this.#hosts.get(host) ?? this.#ask({ tool: 'shell', kind: 'host', request: host }, gone);
    this.#hosts.set(host, asked);
    const decision = await asked;
    if (!decision.allow) this.#hosts.delete(host);
    return { run: decision.allow ? 'outside' : 'not', text: '' };
  }

  async #place(script: string, gone: AbortSignal): Promise<Verdict> {
    const command = (this.shell.commandIn?.(script) ?? script).trim();
    const allowed = this.#allowed.get(command);
    this.#allowed.delete(command);
    const { isShared, write, folder } = this.policy;
    // What runs unasked there does so by a rule of the user's.
    if (isShared) return { run: allowed ?? (write.includes(folder) ? 'outside' : 'inside'), text: script };
    if (!LEAVING.test(command)) return { run: 'inside', text: script };
    const decision = allowed
      ? { allow: true as const }
      : await this.#ask({ tool: 'shell', ...this.describe(command) }, gone);
    if (!decision.allow) return { run: 'not', text: decision.reason };
    return { run: 'outside', text: script.replace(command, () => command.replace(LEAVING, '')) };
  }

  #ask(request: Request, gone: AbortSignal): Promise<Decision> {
    const id = randomUUID();
    return new Promise((settle) => {
      this.#open.set(id, settle);
      gone.addEventListener('abort', () => {
        if (this.answer(id, { allow: false, reason: 'The command has ended.' }))
          this.emit({ type: 'approval_withdrawn', id });
      });
      this.emit({ type: 'approval', id, ...request });
    });
  }
}
