// Checks a draft, pushes it, and opens or updates its pull request. Call in the pull request's turn.
import { codeOf, messageOf, TeamdError } from '@teamd/shared/errors';
import { editPull, openDraft, type Pull, readPull } from '../../github/pulls.ts';
import { follow } from '../branch/following.ts';
import { checkAndSign } from '../merging/checking.ts';
import type { Delivery } from '../merging/plan.ts';
import type { TeamRepository } from '../team-repository.ts';
import { describe, titleOf } from './description.ts';
import type { Draft } from './draft.ts';
import { lookSoon, newTip } from './pace.ts';

export const refuse = (why: string) => new TeamdError('conflict', `Nothing was pushed. ${why}`);

/** A task's commit is the one that was pushed, if it has one of its own there and is not merged. Call in the branch's turn. */
async function followPush(home: TeamRepository, { start, line, view }: Draft['plan'], ids: string[]): Promise<void> {
  const { store } = home.services;
  await home.repository.import(view.setup, ids.slice(-1), [start]);
  store.transaction(() => {
    if (ids.length !== line.applied.length) return;
    for (const [index, { entry }] of line.applied.entries())
      if (!entry.isMerged) store.landings.update(entry.id, { commitId: ids[index], parent: ids[index - 1] ?? start });
  });
  await follow(home);
}

async function push(home: TeamRepository, draft: Draft, tip: string, ids: string[]): Promise<void> {
  const { teamId } = home;
  const { store } = home.services;
  const { route, head, headTip, carried, outgoing } = draft;
  if (tip !== headTip) await route.remote.push(tip, head);
  await route.remote.track(head, tip);
  store.transaction(() => {
    const isNew = tip !== store.pullRequests.require(teamId).tip;
    store.landings.setPushed(teamId, [...carried, ...outgoing]);
    store.pullRequests.update(teamId, { remote: route.remote.name, head, ...(isNew && newTip(store.clock, tip)) });
    if (tip !== headTip) store.events.append('pull_request.changed', { teamId }, { what: 'pushed', commit: tip });
  });
  // The work is pushed, whatever comes of this. The next task tries again.
  await home.onBranch(() => followPush(home, draft.plan, ids)).catch(() => {});
}

/** It may have been edited, closed or merged while the person was asked or the gate ran. */
async function readAgain({ route, pull }: Draft, cancelled: AbortSignal): Promise<Pull | undefined> {
  const now = pull && (await readPull(route.api, pull.number, cancelled));
  if (now?.state === 'closed') throw new TeamdError('unavailable', `${now.html_url} was closed or merged meanwhile.`);
  return now;
}

async function openOrUpdate(home: TeamRepository, draft: Draft, tip: string, cancelled: AbortSignal): Promise<string> {
  const { teamId } = home;
  const { store } = home.services;
  const { route, head, base, lastLanding } = draft;
  const { api, owner } = route;
  const pull = await readAgain(draft, cancelled);
  const body = await describe(home, tip, pull?.body ?? null);
  const { number, html_url: url } = pull
    ? await editPull(api, pull.number, { body, ...(base !== pull.base.ref && { base }) }, cancelled)
    : await openDraft(api, { title: titleOf(home), body, head: `${owner}:${head}`, base }, cancelled);
  store.transaction(() => {
    const isOther = url !== store.pullRequests.require(teamId).url;
    store.pullRequests.update(teamId, {
      ...(isOther && { ...newTip(store.clock, tip), rounds: 0, handled: [], mending: [] }),
      ...(lastLanding !== undefined && { lastLanding }),
      state: 'open',
      repository: api.url,
      number,
      url,
      due: null,
      refusal: null,
      failingSince: null,
      ...lookSoon(store.clock),
    });
    store.events.append('pull_request.changed', { teamId }, { url, what: pull ? 'updated' : 'opened' });
  });
  return url;
}

/** Resolves with what was pushed. After a failure or a crash, doing it again goes on where this stopped. */
export async function deliver(home: TeamRepository, draft: Draft, delivery: Delivery, cancelled: AbortSignal) {
  const { plan, head, route } = draft;
  const delivered = await checkAndSign(home, plan, delivery, { what: 'the pull request', refuse }, cancelled);
  const tip = delivered.ids.at(-1) ?? plan.start;
  await readAgain(draft, cancelled);
  await push(home, draft, tip, delivered.ids);
  const url = await openOrUpdate(home, draft, tip, cancelled).catch((error: unknown) => {
    if (!(error instanceof TeamdError) || codeOf(error) === 'store') throw error;
    const done = `The branch ${head} is on ${route.remote.name}, but its pull request was not written.`;
    throw new TeamdError(error.code, `${done} ${messageOf(error)}`);
  });
  return { ...delivered, tip, url };
}
