import type { Connection } from '@teamd/shared/client/connection';
import type { Ask, MemberView, TeamView } from '@teamd/shared/operations/views';
import { ask } from '../daemon-client.ts';
import { Draft } from './draft.ts';
import { chatOf, transcriptOf } from './history.ts';
import type { Notice, Panel, Scene } from './view/scene.ts';
import type { Board } from './view/tasks.ts';

/** Where the person is in the view, and what has been read for that place. */
export class State {
  teams: TeamView[] = [];
  scroll = 0;
  wantsOlder = false;
  isDetailed = false;
  isConnected = true;
  /** Until the next key. */
  notice: Notice | undefined;
  /** For as long as its cause lasts. */
  trouble: Notice | undefined;
  #teamId: string | undefined;
  #memberId: number | undefined;
  /** What lies over the chat or transcript. */
  #cover: { tasks: true; board?: Board } | { request: string } | undefined;
  #chat: ReturnType<typeof chatOf> | undefined;
  #transcript: ReturnType<typeof transcriptOf> | undefined;
  readonly #drafts = new Map<string | number | undefined, Draft>();

  constructor(readonly isPane: boolean) {}

  get team(): TeamView | undefined {
    return this.teams.find(({ id }) => id === this.#teamId);
  }

  get member(): MemberView | undefined {
    return this.team?.members.find(({ id }) => id === this.#memberId);
  }

  /** In a member's view only its own, so that a letter meant for one member never answers another. */
  get ask(): Ask | undefined {
    const { member, team } = this;
    const asks = team?.asks.filter(({ worker }) => !member || worker === member.name) ?? [];
    return asks.find(({ id }) => id === this.#openRequest) ?? asks[0];
  }

  /** Each member has its own, so that none is sent to the wrong one. */
  get draft(): Draft {
    const key = this.#memberId ?? this.#teamId;
    const draft = this.#drafts.get(key) ?? new Draft();
    this.#drafts.set(key, draft);
    return draft;
  }

  get isCovered(): boolean {
    return this.#cover !== undefined;
  }

  get showsTasks(): boolean {
    return this.#cover !== undefined && 'tasks' in this.#cover;
  }

  get showsRequest(): boolean {
    return this.#openRequest !== undefined;
  }

  get hasOlder(): boolean {
    return !this.#cover && (this.#transcript ?? this.#chat)?.hasOlder === true;
  }

  get #openRequest(): string | undefined {
    return this.#cover && 'request' in this.#cover ? this.#cover.request : undefined;
  }

  go(team: TeamView | undefined, member?: MemberView): void {
    this.#teamId = team?.id;
    this.#memberId = member?.id;
    this.#chat = team && chatOf(team.id);
    this.#transcript = member && transcriptOf(member.id);
    this.cover(undefined);
  }

  cover(cover: { tasks: true } | { request: string } | undefined): void {
    this.#cover = cover;
    this.scroll = 0;
    this.wantsOlder = false;
  }

  /** Leaves a place that is no longer there. */
  takeTeams(teams: TeamView[]): void {
    const left = this.member;
    this.teams = teams;
    const { team, member } = this;
    if (!team) this.go(teams[0]);
    else if (left && !member) {
      this.go(team);
      this.notice = { text: `${left.name} has left the team.` };
    } else if (!this.isConnected) this.go(team, member);
    else if (this.#openRequest && this.ask?.id !== this.#openRequest) this.cover(undefined);
    this.isConnected = true;
  }

  /** While the person has scrolled back nothing newer is read, so the text stays where it is. */
  async read(connection: Connection): Promise<void> {
    const [team, cover, chat, transcript] = [this.team, this.#cover, this.#chat, this.#transcript];
    if (!team || !chat) return;
    if (cover) {
      if ('tasks' in cover) cover.board = await readBoard(connection, team);
    } else if (this.wantsOlder) {
      await (transcript ?? chat).readOlder(connection);
      this.wantsOlder = false;
    } else if (this.scroll === 0) {
      // A message changes when its request is answered, and a step never does.
      await (transcript ? transcript.readNewer(connection) : chat.readLatest(connection));
    }
  }

  get scene(): Scene {
    const { teams, team, member, ask, scroll, isDetailed, isPane, isConnected, draft } = this;
    const notice = this.notice ?? this.trouble;
    const panel = this.#panel() ?? { kind: 'loading' };
    return { teams, team, member, ask, panel, scroll, isDetailed, isPane, isConnected, notice, draft, now: Date.now() };
  }

  #panel(): Panel | undefined {
    const { member, ask } = this;
    const cover = this.#cover;
    if (cover && 'tasks' in cover) return cover.board && { kind: 'tasks', board: cover.board };
    if (cover) return ask && { kind: 'request', ask };
    if (!member) return this.#chat?.entries && { kind: 'chat', messages: this.#chat.entries };
    const { entries: steps, unavailable } = this.#transcript ?? {};
    return steps && { kind: 'transcript', member, steps, unavailable };
  }
}

async function readBoard(connection: Connection, team: TeamView): Promise<Board> {
  const list = await ask(connection, 'task_list', { team: team.id });
  return { ...list, ...(await ask(connection, 'task_states', { team: team.id, ids: list.tasks.map(({ id }) => id) })) };
}
