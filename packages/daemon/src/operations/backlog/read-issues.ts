// Reads GitHub issues for `teamd up`. Anyone may have written one.
import { codeOf, TeamdError } from '@teamd/shared/errors';
import { limits } from '@teamd/shared/limits';
import type { Issue } from '@teamd/shared/operations/backlog';
import { counted } from '@teamd/shared/text';
import * as z from 'zod';
import { redactor } from '../../config/environments.ts';
import type { Api } from '../../github/api.ts';
import { repositoryUrl } from '../../github/gh.ts';
import type { Handler } from '../call.ts';

/** They go to the command and back, each way in one frame. */
const MOST_BYTES = limits.frameBytes / 2;
/** Code is matched too, so that a comment inside it stays. */
const COMMENT_OR_CODE = /(```.*?```|`[^`\n]*`)|<!--.*?(?:-->|$)/gs;
/** Joiners are left, since emoji and some scripts need them. */
const INVISIBLE = /[^\P{Cc}\n\t]|[^\P{Cf}\u200c\u200d]|[\u{e0100}-\u{e01ef}]/gu;

const row = z.object({
  number: z.int(),
  html_url: z.url(),
  title: z.string(),
  body: z.string().nullish(),
  state: z.string(),
  user: z.object({ login: z.string() }).nullish(),
  pull_request: z.unknown().optional(),
});

type Row = z.output<typeof row>;

async function numbered(api: Api, number: number, cancelled: AbortSignal): Promise<Row> {
  const found = await api.get(row, `issues/${number}`, cancelled).catch((error: unknown) => {
    if (codeOf(error) !== 'not_found') throw error;
    throw new TeamdError('not_found', `${api.name} has no issue ${number} that gh's login can see. Correct --issues.`);
  });
  if (!found.pull_request) return found;
  throw new TeamdError(
    'invalid',
    `${number} is a pull request of ${api.name}, and no issue. Leave it out of --issues.`,
  );
}

async function labelled(api: Api, labels: string[], cancelled: AbortSignal, notes: string[]): Promise<Row[]> {
  const most = limits.openTasksPerTeam;
  const query = new URLSearchParams({ labels: labels.join(','), state: 'open', sort: 'created', direction: 'asc' });
  const found = await api.list(row, `issues?${query}`, cancelled, { most });
  const label = labels.map((one) => JSON.stringify(one)).join(' and ');
  if (found.length > most)
    throw new TeamdError('limit', `More than ${most} open issues have the label ${label}. Add another --label.`);
  const issues = found.filter(({ pull_request }) => !pull_request);
  if (issues.length < found.length)
    notes.push(`Left out ${counted(found.length - issues.length, 'pull request')} with the label ${label}.`);
  if (issues.length === 0) notes.push(`No open issue of ${api.name} has the label ${label}.`);
  return issues;
}

/** A worker gets only what the person could see on the issue's page. */
function asShown({ number, html_url, title, body, user }: Row, redact: (text: string) => string): Issue {
  const visible = (text: string) => redact(text.replace(INVISIBLE, '')).trim();
  const text = (body ?? '').replace(COMMENT_OR_CODE, (_, code?: string) => code ?? '');
  return { number, url: html_url, title: visible(title), text: visible(text), author: user?.login };
}

export const readIssues: Handler<'issues_read', 'clock' | 'github' | 'host'> = async (
  { numbers = [], labels = [] },
  { host, clock, github, caller, cancelled },
) => {
  const place = { host, clock, cwd: caller.cwd, env: () => caller.env };
  const api = github.api(place, await repositoryUrl(place, cancelled));
  const notes: string[] = [];
  const rows: Row[] = [];
  for (const number of new Set(numbers)) {
    const found = await numbered(api, number, cancelled);
    if (found.state === 'open') rows.push(found);
    else notes.push(`Issue ${number} is closed, so it makes no task.`);
  }
  if (labels.length > 0) rows.push(...(await labelled(api, labels, cancelled, notes)));
  const redact = redactor(caller.env);
  const issues = [...new Map(rows.map((one) => [one.html_url, asShown(one, redact)])).values()];
  if (Buffer.byteLength(JSON.stringify(issues)) <= MOST_BYTES) return { issues, notes };
  throw new TeamdError('limit', 'These issues have more than 4 MiB of text together. Take fewer at a time.');
};
