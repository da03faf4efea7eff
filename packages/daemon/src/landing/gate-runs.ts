import { redactor } from '../config/environments.ts';
import { runUntil } from '../hosts/contract.ts';
import type { Store } from '../store/store.ts';
import { type Task, taskName } from '../store/tasks.ts';
import type { Team } from '../store/teams.ts';
import type { Worker } from '../store/workers.ts';
import { withDeadline } from '../support/deadline.ts';
import { type GateName, gatesOf } from '../workers/gates.ts';
import type { Uses } from './services.ts';

const SHOWN_OUTPUT_CHARS = 2_500;

/** After this many failures in a row, the lead decides. */
export const MAX_FAILURES = 3;

export type GateServices = Uses<'store' | 'settings' | 'host' | 'clock' | 'retryQueue'>;

export interface GateSubject {
  team: Team;
  cwd: string;
  task?: Task;
  worker?: Worker;
}

function gateInput(store: Store, gate: GateName, { team, task, worker }: GateSubject): object {
  const nameOf = (id: number | null) => store.members.nameOf(id) ?? null;
  const fields = task && {
    id: taskName(task),
    title: task.title,
    body: store.tasks.bodyOf(task.id) ?? null,
    status: task.status,
    assignee: nameOf(task.holderId ?? task.assigneeId),
    reviewer: nameOf(task.reviewerId),
    role: task.role,
    files: store.tasks.filesOf(task.id),
    depends_on: store.dependencies.namesOf(task.id),
    summary: task.summary,
  };
  return { ...fields, gate, team: team.name, worker: worker?.name };
}

/** Resolves with why the gate blocks, or with nothing if it passes or is not set. */
export async function runGate(
  services: GateServices,
  gate: GateName,
  subject: GateSubject,
  cancelled: AbortSignal,
): Promise<string | undefined> {
  const { store, settings, host, clock, retryQueue } = services;
  const { team, cwd, task, worker } = subject;
  const command = gatesOf(services, team)[gate];
  if (!command) return undefined;
  const env = settings.environment(team.id) ?? {};
  const seconds = settings.of(team).gate_timeout_s;
  cancelled.throwIfAborted();
  const input = `${JSON.stringify(gateInput(store, gate, subject))}\n`;
  const result = await withDeadline(clock, seconds * 1000, cancelled, async (signal) => ({
    ...(await runUntil(host, signal, (run) => host.runShell(run, { script: command, cwd, env, input }))),
    isLate: signal.aborted,
  }));
  cancelled.throwIfAborted();

  const output = redactor(env, {})(result.output).trimEnd().slice(-SHOWN_OUTPUT_CHARS);
  const ending = result.isLate ? `ran past gate_timeout_s, ${seconds} s` : `ended with ${result.ending}`;
  const passed = result.passed && !result.isLate;
  const record = { gate, passed, task: task && taskName(task), ending, output };
  retryQueue.run(
    () =>
      store.teams.get(team.id) && store.events.append('gate.ran', { teamId: team.id, memberId: worker?.id }, record),
  );
  return passed
    ? undefined
    : `The ${gate} gate ${ending}. ${output ? `The end of its output:\n${output}` : 'It printed nothing.'}`;
}
