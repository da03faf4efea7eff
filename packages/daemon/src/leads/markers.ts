import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { messageOf, TeamdError } from '@teamd/shared/errors';
import { type LeadMarker, markerPath, notifiedFolder } from '@teamd/shared/lead-markers';
import type { HomePaths } from '@teamd/shared/paths';
import { platform } from '@teamd/shared/platform/index';
import writeFileAtomic from 'write-file-atomic';
import type { Lead } from '../store/leads.ts';
import type { Team } from '../store/teams.ts';

export function writeMarker(paths: HomePaths, lead: Lead, teams: Team[]): void {
  const marker: LeadMarker = {
    client: lead.client,
    pid: lead.pid,
    startTime: lead.startTime,
    conversation: lead.conversation ?? undefined,
    teams: teams.map(({ id, name, project }) => ({ id, name, project })),
  };
  try {
    mkdirSync(paths.leads, { recursive: true, mode: 0o700 });
    platform.replaceFile(() =>
      writeFileAtomic.sync(markerPath(paths, lead.id), JSON.stringify(marker), { mode: 0o600, fsync: false }),
    );
  } catch (error) {
    throw new TeamdError('store', `Cannot write to ${paths.leads} (${messageOf(error)}). Free some disk space.`);
  }
}

/** Removes every file that belongs to none of these leads, or to none of these teams that have lost theirs. */
export function sweepMarkers(paths: HomePaths, leads: Lead[], leaderlessTeamIds: string[]): void {
  mkdirSync(paths.leads, { recursive: true, mode: 0o700 });
  const kept = new Set([
    ...leads.flatMap(({ id, pid }) => [basename(markerPath(paths, id)), `waiter-${pid}`]),
    ...leaderlessTeamIds.map((id) => basename(notifiedFolder(paths, id))),
  ]);
  for (const name of readdirSync(paths.leads)) {
    if (!kept.has(name)) rmSync(join(paths.leads, name), { recursive: true, force: true });
  }
}
