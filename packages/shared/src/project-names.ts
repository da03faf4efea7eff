const endOf = (path: string, parts: number) => path.split(/[\\/]/).slice(-parts).join('/');

/** The name of a project's folder, with as many folders above it as it takes to tell it from the other teams'. */
export function projectName(project: string, teams: { project: string }[]): string {
  const others = teams.map((team) => team.project).filter((other) => other !== project);
  for (let parts = 1; parts < project.split(/[\\/]/).length; parts++) {
    const end = endOf(project, parts);
    if (others.every((other) => endOf(other, parts) !== end)) return end;
  }
  return project;
}
