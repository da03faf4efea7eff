import type { Key } from 'node:readline';
import type { Connection } from '@teamd/shared/client/connection';
import { answer, answerFor, interrupt, pauseOrResume, send } from './actions.ts';
import { LoneKey } from './lone-key.ts';
import type { State } from './state.ts';
import type { Frame } from './view/frame.ts';

const HOW_TO_WRITE = 'To write, pick a member with ↓, or begin with @name.';

export interface Host {
  /** What the person is looking at. */
  readonly frame: Frame | undefined;
  /** Whether this request has only just taken another's place on the screen. */
  hasJustReplaced(id: string): boolean;
  /** Runs an action, and shows what comes of it. */
  act(action: (connection: Connection) => Promise<string>): void;
  quit(): void;
}

/** What each key does. */
export class Keys {
  readonly #lone = new LoneKey();
  readonly #bindings: Record<string, () => void> = {
    up: () => this.#move(-1),
    down: () => this.#move(1),
    tab: () => this.#nextTeam(),
    escape: () => this.#back(),
    pageup: () => this.#turnPage(-1),
    pagedown: () => this.#turnPage(1),
    return: () => this.#send(),
    enter: () => this.#send(),
    'ctrl+t': () => this.state.cover(this.state.showsTasks ? undefined : { tasks: true }),
    'ctrl+o': () => this.#toggleDetails(),
    'ctrl+x': () => this.#steer(interrupt),
    'ctrl+p': () => this.#steer(pauseOrResume),
    'ctrl+c': () => (this.state.draft.text ? this.state.draft.clear() : this.host.quit()),
  };

  constructor(
    private readonly state: State,
    private readonly host: Host,
  ) {}

  press(key: Key): void {
    const { name, ctrl, meta, sequence = '' } = key;
    const binding = this.#bindings[ctrl ? `ctrl+${name}` : (name ?? '')];
    if (binding) binding();
    else if (ctrl || meta || /\p{Cc}/u.test(sequence)) {
      this.#lone.cancel();
      this.state.draft.edit(key);
    } else if (!this.#isCommand(sequence)) this.write(sequence);
  }

  /** Pasted text comes here directly, so none of it can answer a request or be sent by itself. */
  write(typed: string): void {
    const { state } = this;
    const text = this.#lone.typed() + typed;
    if (state.member || state.draft.text || (state.team && text.startsWith('@'))) state.draft.insert(text);
    else if (state.team) state.notice = { text: HOW_TO_WRITE };
  }

  #isCommand(letter: string): boolean {
    const { state, host } = this;
    const { ask, member, draft } = state;
    if (draft.text || !this.#lone.isQuiet) return false;
    if (letter === 'q' && !member) {
      host.quit();
      return true;
    }
    const chosen = ask && answerFor(letter, ask);
    if (!ask || !chosen) return false;
    const isUnseen = chosen !== 'n' && host.frame?.shownRequest !== ask.id;
    const isTooSoon = host.hasJustReplaced(ask.id);
    if (!isUnseen && !isTooSoon) state.notice = { text: 'Answering… Esc takes it back.' };
    this.#lone.hold(letter, () =>
      host.act(async (connection) => {
        if (isTooSoon) return 'This is another request than a moment ago. Read it, and answer again.';
        if (!isUnseen) return answer(connection, ask, chosen);
        if (ask.truncated) return 'This request is too long to be shown here. `teamd ui` lets you read and allow it.';
        if (state.ask?.id === ask.id && !state.showsRequest) state.cover({ request: ask.id });
        return 'Not all of the request was on the screen. Read it, and answer again.';
      }),
    );
    return true;
  }

  /** The team's messages come before the first member and after the last. */
  #move(by: number): void {
    const { team, member, isPane } = this.state;
    if (!team || isPane) return;
    const places = [undefined, ...team.members];
    this.state.go(team, places.at((places.indexOf(member) + by) % places.length));
  }

  #nextTeam(): void {
    const { teams, team } = this.state;
    if (team && teams.length > 1) this.state.go(teams[(teams.indexOf(team) + 1) % teams.length]);
  }

  #back(): void {
    const { state } = this;
    if (this.#lone.cancel()) return;
    if (state.isCovered || state.isPane) state.cover(undefined);
    else if (state.member) state.go(state.team);
    else {
      state.draft.clear();
      state.scroll = 0;
    }
  }

  #turnPage(direction: number): void {
    const rows = direction * (this.host.frame?.page ?? 1);
    this.state.scroll = Math.max(0, this.state.scroll + (this.state.isCovered ? rows : -rows));
  }

  #toggleDetails(): void {
    const { state } = this;
    const { ask } = state;
    if (state.showsRequest) state.cover(undefined);
    else if (ask && this.host.frame?.shownRequest !== ask.id) state.cover({ request: ask.id });
    else state.isDetailed = !state.isDetailed;
  }

  #steer(action: typeof interrupt): void {
    const { team, member } = this.state;
    if (team) this.host.act((connection) => action(connection, team, member));
  }

  #send(): void {
    const { team, member, draft } = this.state;
    const { text } = draft;
    if (!team || !text.trim()) return;
    draft.clear();
    this.state.cover(undefined);
    this.host.act((connection) =>
      send(connection, team, member, text).catch((error: unknown) => {
        draft.edit({ name: 'home' });
        draft.insert(text);
        throw error;
      }),
    );
  }
}
