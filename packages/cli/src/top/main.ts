// The terminal view, in a bundle of its own so that no other command loads it.
import { connect } from '@teamd/shared/client/connect';
import { messageOf } from '@teamd/shared/errors';
import type { TeamView } from '@teamd/shared/operations/views';
import { projectOf } from '@teamd/shared/project';
import { ask, personClient } from '../daemon-client.ts';
import { PaneKeeper } from '../panes/keeper.ts';
import { chooseMember, chooseTeam, visibleTeams } from './choice.ts';
import { Link } from './link.ts';
import { State } from './state.ts';
import { Top } from './top.ts';

export interface TopOptions {
  team?: string;
  /** It runs in a window of `teamd panes`: as a member's pane, or else as the team's, which keeps the others. */
  pane?: boolean;
}

export async function top(memberName: string | undefined, options: TopOptions): Promise<void> {
  // A pane has the environment of the tmux server, which may be another project's.
  const client = { ...personClient(), keepsEnvironment: options.pane };
  const project = projectOf(client.cwd, client.paths.home);
  const connection = await connect(client);
  const keeper = options.pane && !memberName ? new PaneKeeper(client.paths.home) : undefined;
  try {
    const { teams } = await ask(connection, 'overview', {});
    const only = options.team === undefined ? undefined : chooseTeam(teams, project, options.team);
    const inSight = (all: TeamView[]) => (only ? all.filter(({ id }) => id === only.id) : visibleTeams(all, project));
    const start = memberName === undefined ? undefined : chooseMember(inSight(teams), memberName);
    const state = new State(Boolean(options.pane && start));
    state.takeTeams(inSight(teams));
    if (start) state.go(start.team, start.member);

    await new Top(state, new Link(client, connection)).run((all) => {
      const shown = inSight(all);
      const [team] = shown;
      if (!team) return only ? undefined : shown;
      if (state.isPane && !team.members.some(({ id }) => id === start?.member.id)) return undefined;
      try {
        keeper?.follow(team);
        state.trouble = undefined;
      } catch (error) {
        state.trouble = { text: messageOf(error), isFailure: true };
      }
      return shown;
    });
  } finally {
    connection.close();
    keeper?.closeAll();
  }
}
