// The person's own kubectl, pointed at one namespace. It gets no terminal, so it cannot ask.
import { text } from 'node:stream/consumers';
import type { Environment } from '@teamd/shared/names';
import * as z from 'zod';
import type { HostSettings } from '../../../config/hosts.ts';
import type { Clock } from '../../../support/clock.ts';
import { untilSettled } from '../../../support/deadline.ts';
import { findProgram } from '../../../support/find-program.ts';
import type { Pipes, StartProgram } from '../contract.ts';
import { ClusterError, quoted, refusalIn, silence } from './trouble.ts';

const ANSWER_MS = 30_000;

export type Cluster = NonNullable<HostSettings['kubernetes']>;

const currentConfig = z.object({
  contexts: z.tuple([z.object({ name: z.string(), context: z.object({ namespace: z.string().default('default') }) })]),
});

export class Kubectl {
  #atFirst: Pick<Cluster, 'context' | 'namespace'> | undefined;

  constructor(
    private readonly clock: Clock,
    private readonly startProgram: StartProgram,
    public cluster: Cluster,
    private env: Environment,
  ) {}

  /** The config and the team's environment can change. */
  update(cluster: Cluster, env: Environment): void {
    if (cluster.context !== this.cluster.context) this.#atFirst = undefined;
    this.cluster = cluster;
    this.env = env;
  }

  /** So that no worker moves when the person switches their own kubectl to production. In a pod it has no context. */
  async keepDefaults(): Promise<void> {
    if (this.#atFirst || (this.cluster.context && this.cluster.namespace)) return;
    const config = await this.json(['config', 'view', '--minify'], currentConfig.parse).catch(() => undefined);
    const [current] = config?.contexts ?? [];
    this.#atFirst = current && { context: current.name, namespace: current.context.namespace };
  }

  async start(args: string[]): Promise<Pipes> {
    const command = findProgram('kubectl', this.env);
    if (!command) throw new ClusterError({ kind: 'kubectl', text: 'kubectl is not on PATH. Install it.' });
    const flags = (['context', 'namespace'] as const).flatMap((name) => {
      const value = this.cluster[name] ?? this.#atFirst?.[name];
      return value ? `--${name}=${value}` : [];
    });
    return this.startProgram({ command, args: [...flags, ...args] }, this.env);
  }

  /** Resolves with what it printed. */
  async run(args: string[], input = ''): Promise<string> {
    const pipes = await this.start(args);
    try {
      pipes.input.on('error', () => {}).end(input);
      const result = await untilSettled(this.clock, ANSWER_MS, Promise.all([text(pipes.output), pipes.ended]));
      if (!result) throw new ClusterError(silence(ANSWER_MS / 1000));
      const [stdout, { how, stderr }] = result;
      if (how === 'status 0') return stdout;
      const other = { kind: 'kubectl', text: `kubectl ${args[0]} ended with ${how}: ${quoted(stderr)}.` };
      throw new ClusterError(refusalIn(stderr) ?? other);
    } finally {
      await pipes.end();
    }
  }

  /** Resolves with what it printed, as JSON that `read` has accepted. */
  async json<Result>(args: string[], read: (value: unknown) => Result, input?: string): Promise<Result> {
    const printed = await this.run([...args, '--output=json'], input);
    try {
      return read(JSON.parse(printed));
    } catch {
      const text = `kubectl ${args[0]} printed what teamd cannot read: ${quoted(printed)}.`;
      throw new ClusterError({ kind: 'kubectl', text });
    }
  }
}
