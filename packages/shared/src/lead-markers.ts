// The daemon keeps one small file per lead, so that hooks and relays can tell who leads without asking it.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { HomePaths } from './paths.ts';
import { isRunning, isSameProcess } from './process-identity.ts';
import { projectOf } from './project.ts';
import type { LeadIdentity } from './wire/protocol.ts';

export interface LeadMarker extends LeadIdentity {
  teams: { id: string; name: string; project: string }[];
}

export function markerPath(paths: HomePaths, leadId: number): string {
  return join(paths.leads, `${leadId}.json`);
}

/** Holds a file for each conversation that was told that the team has no lead. */
export function notifiedFolder(paths: HomePaths, teamId: string): string {
  return join(paths.leads, `told-${teamId}`);
}

function unlessGone<T>(read: () => T[]): T[] {
  try {
    return read();
  } catch {
    return [];
  }
}

export function readMarkers(paths: HomePaths): LeadMarker[] {
  const list = () => unlessGone(() => readdirSync(paths.leads)).filter((name) => name.endsWith('.json'));
  const names = list();
  const markers = names.flatMap((name) =>
    unlessGone(() => [JSON.parse(readFileSync(join(paths.leads, name), 'utf8')) as LeadMarker]),
  );
  // A resumed lead's marker replaces the old one under a new name, which this listing may have been too early for.
  const isOutdated = markers.length < names.length && !isDeepStrictEqual(list(), names);
  return isOutdated ? readMarkers(paths) : markers;
}

/** Whether this process leads a team, or goes on with the conversation of a lead that has ended. */
export function isMarkedAsLead(markers: LeadMarker[], lead: LeadIdentity): boolean {
  return markers.some(
    (marker) =>
      isSameProcess(marker, lead) ||
      (lead.conversation !== undefined && marker.conversation === lead.conversation && !isRunning(marker)),
  );
}

function isFirstNotice(paths: HomePaths, teamId: string, conversation: string): boolean {
  try {
    mkdirSync(notifiedFolder(paths, teamId), { recursive: true, mode: 0o700 });
    writeFileSync(join(notifiedFolder(paths, teamId), encodeURIComponent(conversation)), '', { flag: 'wx' });
    return true;
  } catch {
    return false;
  }
}

/** Names the teams in this project whose lead has ended, once for each conversation. */
export function leaderlessTeamsNotice(
  paths: HomePaths,
  markers: LeadMarker[],
  folder: string,
  conversation: string,
): string | undefined {
  const project = projectOf(folder, paths.home);
  const names = markers
    .flatMap((marker) => marker.teams.filter((team) => team.project === project && !isRunning(marker)))
    .filter((team) => isFirstNotice(paths, team.id, conversation))
    .map((team) => `"${team.name}"`);
  if (names.length === 0) return undefined;
  return (
    `teamd: this project has a team with no lead: ${names.join(', ')}. ` +
    'If the user wants to go on with it, team_create with its name resumes it, with its workers and waiting mail.'
  );
}
