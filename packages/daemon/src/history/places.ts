// Where a team's work is found once the team's own repository is gone.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { checkoutOf } from '@teamd/shared/project';
import { Project } from '../git/project.ts';
import { mergedAmong } from '../landing/branch/afterlife.ts';
import { gitPlaceOf } from '../landing/team-repository.ts';
import type { Landing } from '../store/landings.ts';
import type { Team } from '../store/teams.ts';
import { fileList } from '../support/file-list.ts';
import { filesUnder } from '../support/files.ts';
import type { Uses } from '../teams/services.ts';

export type Services = Uses<'store' | 'settings' | 'host' | 'clock' | 'paths'>;

/** The person's repository. Undefined if there is none, or it has been moved. */
export function projectOfTeam(services: Services, { id, cwd, project }: Team): Project | undefined {
  const checkout = [services.store.teamBranches.get(id)?.checkout, cwd, project]
    .map((folder) => folder && existsSync(folder) && checkoutOf(folder))
    .find(Boolean);
  return checkout ? new Project(checkout, gitPlaceOf(services, id)) : undefined;
}

/** The landings that the person has merged since teamd last looked. */
export async function mergedUnnoticed({ store }: Services, team: Team, project: Project): Promise<Landing[]> {
  const landings = store.landings.unmerged(team.id);
  const merged = await mergedAmong(
    project,
    landings.map(({ commitId }) => commitId),
  );
  return landings.filter(({ commitId }) => merged.has(commitId));
}

export const entriesIn = (folder: string) =>
  existsSync(folder) ? readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isDirectory()) : [];

/** The private folders with what a team's workers left that no branch holds. */
export function keptFolders({ paths }: Services, teamId: string): Promise<{ name: string; why: string }[]> {
  const parent = join(paths.kept, teamId);
  return Promise.all(
    entriesIn(parent).map(async (entry) => {
      const name = join(parent, entry.name);
      const files = await filesUnder(name);
      const shown = new Set(files.map((file) => file.replace(/(\.git\/).*/s, '$1')));
      return { name, why: `files that no branch holds: ${fileList([...shown]) || 'none'}` };
    }),
  );
}
