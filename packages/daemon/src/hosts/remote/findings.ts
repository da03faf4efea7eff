// What a host has of all that workers and gates need there.
import { messageOf, TeamdError } from '@teamd/shared/errors';
import type { HostFinding } from '@teamd/shared/host-report';
import type { Environment } from '@teamd/shared/names';
import { oneLine } from '@teamd/shared/text';
import type { Clock } from '../../support/clock.ts';
import { untilSettled } from '../../support/deadline.ts';
import { type Host, newRunId } from '../contract.ts';

/** Some CLIs take seconds to start. */
const PATIENCE_MS = 30_000;
const LEAST_GIT = { major: 2, minor: 38 };
const OUTPUT_BYTES = 10_000;
const ON_PATH = 'on the PATH that a command gets without a terminal';

export interface Agent {
  command: string;
  installHint: string;
}

export interface Examination {
  host: Host;
  clock: Clock;
  /** A folder that is there. */
  cwd: string;
  env: Environment;
  /** The default one first. */
  agents: Agent[];
  sandbox: 'wanted' | 'confined' | 'off';
}

type Finding = Omit<HostFinding, 'item'>;

/** `fault` is absent too if there is no such program. */
interface Answer {
  version?: string;
  fault?: string;
}

/** For words that came from a host. */
const plain = (text: string) => oneLine(text.replace(/[\p{Cc}\p{Cf}]/gu, ' '), 1_500);

const good = (summary: string): Finding => ({ status: 'ok', summary });

async function askVersion({ host, clock, cwd, env }: Examination, command: string): Promise<Answer> {
  const fault = (what: string) => ({ fault: `\`${command} --version\` ${what}.` });
  const asked = host.runProgram(newRunId(), { command, args: ['--version'], cwd, env, enoughBytes: OUTPUT_BYTES });
  try {
    const result = await untilSettled(clock, PATIENCE_MS, asked);
    if (!result) return fault(`did not end in ${PATIENCE_MS / 1000} s`);
    const version = result.status === 0 && /\d{1,9}\.\d{1,9}(\.\d{1,9})?/.exec(result.stdout)?.[0];
    if (version) return { version };
    return fault(`gave no version, and said "${oneLine(result.stderr || result.stdout, 200)}"`);
  } catch (error) {
    if (error instanceof TeamdError && error.code === 'not_found') return {};
    throw error;
  }
}

function unusable(name: string, { fault }: Answer, fix: string): Finding {
  const cause = fault ?? `${name} is not ${ON_PATH}.`;
  return { status: 'failed', summary: fault ? 'BROKEN' : 'MISSING', problem: `${cause} ${fix}` };
}

/** The helper runs, so it is new enough. A wrapper may have started that with a Node that is on no PATH. */
async function checkNode(examination: Examination): Promise<Finding> {
  const answer = await askVersion(examination, 'node');
  return answer.version ? good(answer.version) : unusable('Node', answer, 'Put it there: agent CLIs need it.');
}

async function checkGit(examination: Examination): Promise<Finding> {
  const answer = await askVersion(examination, 'git');
  const fix = `Install git ${LEAST_GIT.major}.${LEAST_GIT.minor} or later there.`;
  if (!answer.version) return unusable('git', answer, fix);
  const [major = 0, minor = 0] = answer.version.split('.').map(Number);
  if (major > LEAST_GIT.major || (major === LEAST_GIT.major && minor >= LEAST_GIT.minor)) return good(answer.version);
  return { status: 'failed', summary: `${answer.version} TOO OLD`, problem: `It has git ${answer.version}. ${fix}` };
}

/** Having none is no failure, since a host may be for gates alone. */
async function checkAgents(examination: Examination): Promise<Finding> {
  const asking = examination.agents.map(async (agent) => ({
    ...agent,
    ...(await askVersion(examination, agent.command)),
  }));
  const agents = await Promise.all(asking);
  const present = agents.filter(({ version, fault }) => version || fault);
  const summary = present.map(({ command, version }) => `${command} ${version ?? 'BROKEN'}`).join(', ') || 'none';
  const broken = present.filter(({ fault }) => fault);
  if (broken.length > 0) {
    const problem = `${broken.map(({ fault }) => fault).join(' ')} Install it again there.`;
    return { status: broken.length === present.length ? 'failed' : 'warning', summary, problem };
  }
  if (present.length > 0) return good(summary);
  const problem = `No agent CLI is ${ON_PATH}, so only gates can run there. ${agents[0]?.installHint}`;
  return { status: 'warning', summary, problem };
}

async function checkSandbox({ host, clock, env, sandbox }: Examination): Promise<Finding> {
  if (sandbox !== 'wanted') return good(sandbox);
  const silent = { obstacle: { detail: 'The sandbox did not start in time.', fix: 'Run this check again.' } };
  const { obstacle } = (await untilSettled(clock, PATIENCE_MS, host.sandboxSupport(env))) ?? silent;
  if (!obstacle) return good('works');
  const otherwise = 'Commands ask there, and gates wait, unless its entry says `confined: true`.';
  return { status: 'warning', summary: 'none', problem: `${obstacle.detail} ${otherwise} ${obstacle.fix}` };
}

export function linkFailure(error: unknown): HostFinding {
  const problem = plain(messageOf(error).replace(/^The host \S+ cannot be reached\. /, ''));
  return { item: 'link', status: 'failed', summary: 'FAILED', problem };
}

/** Rejects if the link ends meanwhile. */
export async function examine(examination: Examination): Promise<HostFinding[]> {
  const checks = { node: checkNode, git: checkGit, agents: checkAgents, sandbox: checkSandbox };
  const findings = Object.entries(checks).map(async ([item, check]): Promise<HostFinding> => {
    const { status, summary, problem } = await check(examination);
    return { item: item as keyof typeof checks, status, summary, problem: problem && plain(problem) };
  });
  return [{ item: 'link', ...good('ok') }, ...(await Promise.all(findings))];
}
