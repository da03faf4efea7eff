// The stand-in's pull requests, with their checks and reviews.
import { REPOSITORY, REPOSITORY_URL } from './github.ts';
import type { Route } from './server.ts';

const at = (path: string) => new RegExp(`^/repos/${REPOSITORY}/${path}$`);

/** A job of GitHub Actions. With no conclusion, it is still running. */
export const job = (name: string, conclusion: string | null = null, log = '') => ({
  name,
  status: conclusion ? 'completed' : 'in_progress',
  conclusion,
  app: { slug: 'github-actions' },
  check_suite: { id: 1 },
  output: { title: null, summary: null, text: null },
  log,
});

/** `github` is a `standInForGitHub`. Set the fields of `ci` to say what has run on a commit. */
export function addPullRequests(world, github) {
  const pulls = [];
  const reviews = [];
  const comments = [];
  const logs = new Map<number, string>();
  const permissions = { pat: 'admin', kim: 'write', sam: 'read' };
  const ci = { jobs: (_commit) => [], workflows: (_commit) => [], statuses: (_commit) => [] };
  const tipOf = (branch, name = REPOSITORY) =>
    world.git(github.bareOf(name), 'for-each-ref', '--format=%(objectname)', `refs/heads/${branch}`).trim();
  const shown = (pull) => {
    const [owner, branch] = pull.label.split(':');
    if (pull.state === 'open' && !pull.isLagging) pull.sha = tipOf(branch, `${owner}/shop`) || pull.sha;
    return { ...pull, head: { sha: pull.sha }, base: { ref: pull.base }, body: pull.body || null };
  };
  const refuse = (message) => ({ status: 422, json: { message: 'Validation Failed', errors: [{ message }] } });
  const open = ({ head, ...fields }) => {
    const number = 100 + pulls.length;
    const unmerged = { state: 'open', merged_at: null, merge_commit_sha: null, mergeable: true };
    pulls.push({ number, html_url: `${REPOSITORY_URL}/pull/${number}`, label: head, ...unmerged, ...fields });
    return shown(pulls.at(-1));
  };
  const numbered = (number) => pulls.find((pull) => pull.number === Number(number));
  let ids = 0;

  const routes: Route[] = [
    [
      'GET',
      /^\/repos\/(\w+\/\w+)$/,
      ([full_name]) => {
        const isFork = full_name !== REPOSITORY && full_name.endsWith('/shop');
        return { json: { full_name, default_branch: 'main', ...(isFork && { source: { full_name: REPOSITORY } }) } };
      },
    ],
    [
      'GET',
      at('pulls'),
      (_, { query }) => ({
        list: pulls
          .filter(({ label, state }) => label === query.get('head') && ['all', state].includes(query.get('state')))
          .map(shown)
          .reverse(),
      }),
    ],
    [
      'POST',
      at('pulls'),
      (_, { body }) => {
        const [owner, branch] = body.head.split(':');
        if (!tipOf(branch, `${owner}/shop`) || !tipOf(body.base)) return refuse('head or base is invalid');
        if (pulls.some(({ label, state }) => label === body.head && state === 'open'))
          return refuse('A pull request already exists');
        if (body.body.length > 65_536 || body.title.length > 256) return refuse('Body or title is too long');
        return { status: 201, json: open({ head: body.head, ...body }) };
      },
    ],
    ['GET', at('pulls/(\\d+)'), ([number]) => ({ json: shown(numbered(number)) })],
    ['PATCH', at('pulls/(\\d+)'), ([number], { body }) => ({ json: shown(Object.assign(numbered(number), body)) })],
    ['GET', at('pulls/\\d+/reviews'), () => ({ list: reviews })],
    ['GET', at('pulls/\\d+/comments'), () => ({ list: comments })],
    [
      'GET',
      at('collaborators/(.+)/permission'),
      ([login]) => permissions[login] && { json: { permission: permissions[login] } },
    ],
    [
      'GET',
      at('commits/(\\w+)/check-runs'),
      ([commit]) => ({
        within: 'check_runs',
        list: ci.jobs(commit).map(({ log, ...run }, index) => {
          const id = Number.parseInt(commit.slice(0, 6), 16) * 1000 + index;
          logs.set(id, log);
          return { id, html_url: `${REPOSITORY_URL}/runs/${id}`, ...run };
        }),
      }),
    ],
    ['GET', at('commits/(\\w+)/status'), ([commit]) => ({ within: 'statuses', list: ci.statuses(commit) })],
    [
      'GET',
      at('actions/runs'),
      (_, { query }) => ({ within: 'workflow_runs', list: ci.workflows(query.get('head_sha')) }),
    ],
    [
      'GET',
      at('actions/jobs/(\\d+)/logs'),
      ([id]) => ({ status: 302, headers: { location: `http://logs.github.localhost/${id}.txt` } }),
    ],
    ['GET', /^\/(\d+)\.txt$/, ([id]) => ({ text: logs.get(Number(id)) })],
  ];
  github.routes.push(...routes);

  const review = (login, { state = 'COMMENTED', body = '', on = [] }) => {
    const [id, user] = [++ids, { login }];
    const html_url = `${REPOSITORY_URL}/pull/100#pullrequestreview-${id}`;
    reviews.push({ id, user, state, body, html_url, author_association: 'MEMBER' });
    const place = { path: 'a.txt', original_line: 1, diff_hunk: '@@ -0,0 +1 @@\n+a' };
    for (const comment of on) comments.push({ id: ++ids, user, pull_request_review_id: id, ...place, ...comment });
    return { review: reviews.at(-1), comment: comments.at(-1) };
  };
  /** As "Squash and merge" does, with a message that tells nothing of the tasks. */
  const squashAndMerge = (pull = pulls.at(-1)) => {
    const git = (...args) => world.git(github.bareOf(), ...args).trim();
    const tree = git('merge-tree', '--write-tree', pull.base, shown(pull).head.sha);
    const commit = git('commit-tree', tree, '-p', pull.base, '-m', `Squashed (#${pull.number})`);
    git('update-ref', `refs/heads/${pull.base}`, commit);
    Object.assign(pull, { state: 'closed', merged_at: '2030-01-01T00:00:00Z', merge_commit_sha: commit });
  };
  return { ...github, pulls, ci, tipOf, open, review, squashAndMerge };
}
