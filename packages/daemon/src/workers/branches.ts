import type { Team } from '../store/teams.ts';

/** git allows no ".." or ".lock" in a branch's name, and no name of ours holds a "+". */
export const refWord = (name: string) => name.replaceAll('.', '+');

export const branchPrefix = (team: Team) => `teamd/${refWord(team.name)}-${team.id.slice(1, 5)}/`;

/** No worker can have that name. */
export const teamBranchOf = (team: Team) => `${branchPrefix(team)}all`;
