import type { Environment } from '@teamd/shared/names';
import { bothEnds } from '@teamd/shared/output';
import { liveRedactor, redactor } from '../../config/environments.ts';
import { variablesFor } from '../../config/hosts.ts';
import { type RunId, runUntil } from '../../hosts/contract.ts';
import type { Seat } from '../../hosts/remote/contract.ts';
import { describeDenials } from '../../sandbox/denials.ts';
import type { Store } from '../../store/store.ts';
import { type Task, taskName } from '../../store/tasks.ts';
import type { Team } from '../../store/teams.ts';
import type { Worker } from '../../store/workers.ts';
import { withDeadline } from '../../support/deadline.ts';
import { environmentIn } from '../../workers/environment.ts';
import { type Copy, counterpartOf } from '../../workers/folders.ts';
import { type GateName, gatesOf } from '../../workers/gates.ts';
import { checkFolder } from '../../workers/programs.ts';
import type { Uses } from '../services.ts';
import { untilConfined } from './confining.ts';

const SHOWN_OUTPUT_CHARS = 5_000;

/** After this many failures in a row, the lead decides. */
export const MAX_FAILURES = 3;

export type GateServices = Uses<
  'store' | 'settings' | 'host' | 'hosts' | 'clock' | 'paths' | 'retryQueue' | 'heldGates' | 'liveGates'
>;

export interface GateSubject {
  team: Team;
  /** Without one, it runs in the worker's folder or the team's. */
  copy?: Copy;
  /** Where that is, if on another machine. */
  seat?: Seat;
  task?: Task;
  worker?: Worker;
  /** The tasks that are checked with it, and have not landed yet. */
  ahead?: string[];
  /** In words that can follow "the gate runs on". */
  what?: string;
  /** It is about to be merged or pushed. */
  isDelivery?: boolean;
}

export interface Command {
  /** A gate's name, or a hook's. */
  name: string;
  script: string;
  cwd: string;
  input: string;
  variables?: Environment;
}

export interface Failure {
  /** Such as "ended with status 1". */
  ending: string;
  output: string;
  /** What the sandbox denied it, and how to allow that. */
  denied?: string;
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

export function redactorFor({ settings }: Uses<'settings'>, { team, worker }: GateSubject): (text: string) => string {
  return redactor(settings.environment(team.id) ?? {}, worker?.env ?? {});
}

function environmentOf({ settings }: Uses<'settings'>, { team, copy, seat, worker }: GateSubject): Environment {
  const inherited = settings.environment(team.id) ?? {};
  if (!seat) return { ...(copy ? environmentIn(copy, inherited) : inherited), ...worker?.env };
  // A worker's own variables were given for the host that it runs on.
  const named = variablesFor(settings.of(team).hosts[seat.host], { ...inherited, ...worker?.env });
  return { ...named, TEAMD_PORT: String(copy?.port), ...(worker?.host === seat.host && worker.env) };
}

/** Runs one of the person's commands, and puts that on record. Resolves with nothing if it passes. */
export async function runCommand(
  services: GateServices,
  given: Command,
  subject: GateSubject,
  cancelled: AbortSignal,
): Promise<Failure | undefined> {
  const { store, settings, clock, retryQueue, liveGates } = services;
  const { team, seat, task, worker, ahead } = subject;
  const host = seat ? services.hosts.at(seat) : services.host;
  const { name, variables, ...command } = given;
  const sandbox = await untilConfined(services, given, subject, cancelled);
  const env = { ...environmentOf(services, subject), ...variables };
  const seconds = settings.of(team).gate_timeout_s;
  const runLive = (id: RunId) => {
    const read = async () => {
      const output = await host.outputOf(id);
      const redact = liveRedactor(settings.environment(team.id) ?? {}, worker?.env ?? {});
      return output && bothEnds(redact(output), SHOWN_OUTPUT_CHARS);
    };
    const { what = worker && `the folder of ${worker.name}`, isDelivery } = subject;
    const about = { gate: name, task: task && taskName(task), what, isDelivery, host: seat?.host };
    return liveGates.during({ id, teamId: team.id, since: clock.now(), read, ...about }, () =>
      host.runShell(id, { ...command, env, sandbox }),
    );
  };
  cancelled.throwIfAborted();
  const result = await withDeadline(clock, seconds * 1000, cancelled, async (signal) => ({
    ...(await runUntil(host, signal, runLive)),
    isLate: signal.aborted,
  }));
  cancelled.throwIfAborted();

  const redact = redactorFor(services, subject);
  const output = bothEnds(redact(result.output).trimEnd(), SHOWN_OUTPUT_CHARS);
  const denied = result.denials?.length ? redact(describeDenials(name, result.denials)) : undefined;
  const ending = result.isLate ? `ran past gate_timeout_s, ${seconds} s` : `ended with ${result.ending}`;
  const passed = result.passed && !result.isLate;
  const record = {
    gate: name,
    passed,
    task: task && taskName(task),
    ending,
    output,
    denied,
    ahead: ahead?.length ? ahead : undefined,
  };
  retryQueue.run(
    () =>
      store.teams.get(team.id) && store.events.append('gate.ran', { teamId: team.id, memberId: worker?.id }, record),
  );
  return passed ? undefined : { ending, output, denied };
}

export const describeFailure = (what: string, { ending, output, denied }: Failure) =>
  `${what} ${ending}. ${denied ? `${denied}\n` : ''}${output ? `Its output:\n${output}` : 'It printed nothing.'}`;

/** Resolves with why the gate blocks, or with nothing if it passes or is not set. */
export async function runGate(
  services: GateServices,
  gate: GateName,
  subject: GateSubject,
  cancelled: AbortSignal,
): Promise<string | undefined> {
  const { team, copy, worker } = subject;
  const script = gatesOf(services, team)[gate];
  if (!script) return undefined;
  const folder = worker?.cwd ?? team.cwd;
  const cwd = copy ? counterpartOf(folder, copy) : checkFolder(folder);
  const input = `${JSON.stringify(gateInput(services.store, gate, subject))}\n`;
  const failure = await runCommand(services, { name: gate, script, cwd, input }, subject, cancelled);
  return failure && describeFailure(`The ${gate} gate`, failure);
}
