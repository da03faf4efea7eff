import * as z from 'zod';
import { operation, team } from './operation.ts';

const commit = z.string().regex(/^[0-9a-f]{40,64}$/, "give a commit's whole id");

/** Behind `teamd up --pull-request`. No agent is shown them. */
export const pullRequestOperations = {
  pull_request_plan: operation({
    description: 'Where a pull request from this folder would go, and which commits of yours it would have.',
    callers: ['user'],
    input: z.strictObject({}),
    output: z.object({
      repository: z.string(),
      base: z.string(),
      commit,
      own_commits: z.array(z.object({ commit, subject: z.string() })),
    }),
  }),

  pull_request_allow: operation({
    description: "Have the team's work pushed once it is over, with your commits up to `commit`.",
    callers: ['user'],
    input: z.strictObject({ team, commit }),
    output: z.object({ ok: z.boolean() }),
  }),
};
