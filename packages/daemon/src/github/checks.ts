// The checks of a commit. GitHub has three lists of them, and none is whole by itself.
import { stripVTControlCharacters } from 'node:util';
import * as z from 'zod';
import { type Api, unlessMissing } from './api.ts';

const text = z.string().nullish();
const run = z.object({ id: z.number(), name: text, status: text, conclusion: text, html_url: text });
const checkRun = run.extend({
  app: z.object({ slug: text }).nullish(),
  check_suite: z.object({ id: z.number() }).nullish(),
  output: z.object({ title: text, summary: text, text }).nullish(),
});
const workflowRun = run.extend({
  check_suite_id: z.number().nullish(),
  workflow_id: z.number().nullish(),
  event: text,
});
const commitStatus = z.object({ context: z.string(), state: z.string(), description: text, target_url: text });

export interface Check {
  name: string;
  /** `halted`: it gave no verdict, and somebody must start or approve it. */
  state: 'pending' | 'passed' | 'skipped' | 'failed' | 'halted';
  url?: string | null;
  /** What it says of itself. */
  report?: string;
  /** Of a job of GitHub Actions, which has a log. */
  jobId?: number;
}

const CONCLUSIONS: Record<string, Check['state']> = {
  success: 'passed',
  neutral: 'passed',
  skipped: 'skipped',
  failure: 'failed',
  error: 'failed',
  timed_out: 'failed',
  startup_failure: 'failed',
};

const checkOf = ({ name, status, conclusion, html_url }: z.output<typeof run>): Check => ({
  name: name ?? 'workflow',
  state: status === 'completed' ? (CONCLUSIONS[conclusion ?? ''] ?? 'halted') : 'pending',
  url: html_url,
});

/** A newer run of a workflow may cancel the one before it. */
const withoutSuperseded = <Run extends z.output<typeof run>>(runs: Run[]) =>
  runs.filter(
    (one) => one.conclusion !== 'cancelled' || !runs.some(({ name, id }) => name === one.name && id > one.id),
  );

type Workflow = z.output<typeof workflowRun>;

/** A workflow may run twice on one commit, as when the description is edited. A run or job that skips settles nothing. */
function withoutRepeated(workflows: Workflow[], jobs: z.output<typeof checkRun>[]) {
  const repeatsOf = ({ id, workflow_id, event }: Workflow) =>
    workflows.filter((one) => workflow_id && one.workflow_id === workflow_id && one.event === event && one.id > id);
  const hasRun = (one: z.output<typeof run>) => !['skipped', 'halted'].includes(checkOf(one).state);
  const isRepeated = ({ name, check_suite }: (typeof jobs)[number]) =>
    workflows
      .filter(({ check_suite_id }) => check_suite_id === check_suite?.id)
      .flatMap(repeatsOf)
      .some(({ check_suite_id }) =>
        jobs.some((one) => one.check_suite?.id === check_suite_id && one.name === name && hasRun(one)),
      );
  return {
    workflows: workflows.filter((one) => !repeatsOf(one).some(hasRun)),
    runs: jobs.filter((one) => !isRepeated(one)),
  };
}

export async function checksOf(api: Api, commit: string, cancelled: AbortSignal): Promise<Check[]> {
  // First, since a workflow that is over has all its jobs. Until then it stands for those that have not begun.
  const allWorkflows = await api
    .list(workflowRun, `actions/runs?head_sha=${commit}`, cancelled, { within: 'workflow_runs' })
    .catch(unlessMissing);
  const allRuns = await api.list(checkRun, `commits/${commit}/check-runs`, cancelled, { within: 'check_runs' });
  const { workflows, runs } = withoutRepeated(allWorkflows ?? [], allRuns);
  const statuses = await api.list(commitStatus, `commits/${commit}/status`, cancelled, { within: 'statuses' });
  const isToldByJobs = (workflow: Workflow) =>
    checkOf(workflow).state === 'failed' &&
    runs.some((one) => one.check_suite?.id === workflow.check_suite_id && checkOf(one).state === 'failed');
  return [
    ...withoutSuperseded(runs).map((one) => ({
      ...checkOf(one),
      report: Object.values(one.output ?? {})
        .filter(Boolean)
        .join('\n'),
      jobId: one.app?.slug === 'github-actions' ? one.id : undefined,
    })),
    ...withoutSuperseded(workflows)
      .filter((workflow) => !isToldByJobs(workflow))
      .map(checkOf),
    ...statuses.map(({ context, state, description, target_url }) => ({
      name: context,
      state: CONCLUSIONS[state] ?? 'pending',
      url: target_url,
      report: description ?? undefined,
    })),
  ];
}

/** A job's log as plain text, up to its last error. What follows that is the runner's clean-up. */
export async function logOf(api: Api, jobId: number, cancelled: AbortSignal): Promise<string | undefined> {
  const log = await api.text(`actions/jobs/${jobId}/logs`, cancelled).catch(unlessMissing);
  if (log === undefined) return undefined;
  const lastError = log.lastIndexOf('##[error]');
  const end = lastError < 0 ? -1 : log.indexOf('\n', lastError);
  const tail = (end < 0 ? log : log.slice(0, end)).slice(-200_000);
  return stripVTControlCharacters(tail)
    .replace(/\r\n?/g, '\n')
    .replace(/^\d{4}-\d\d-\d\dT[\d:.]+Z ?/gm, '');
}
