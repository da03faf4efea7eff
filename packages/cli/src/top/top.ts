import type { Key } from 'node:readline';
import type { Connection } from '@teamd/shared/client/connection';
import { messageOf } from '@teamd/shared/errors';
import type { TeamView } from '@teamd/shared/operations/views';
import { type Host, Keys } from './keys.ts';
import type { Link } from './link.ts';
import { RequestWatch } from './request-watch.ts';
import type { State } from './state.ts';
import { type Listener, Terminal } from './terminal.ts';
import { drawFrame, type Frame } from './view/frame.ts';

const NOTICE_MS = 4_000;

/** Picks the teams to show from all that there are. Undefined closes the view. */
export type Select = (all: TeamView[]) => TeamView[] | undefined;

/** The running view: keys and events change the state, and each change is drawn. */
export class Top implements Host, Listener {
  frame: Frame | undefined;
  quit = () => {};
  readonly #keys: Keys;
  readonly #requests = new RequestWatch();
  readonly #terminal = new Terminal(this);
  #drawing: NodeJS.Immediate | undefined;
  #clock: NodeJS.Timeout | undefined;
  #isClosed = false;

  constructor(
    private readonly state: State,
    private readonly link: Link,
  ) {
    this.#keys = new Keys(state, this);
  }

  async run(select: Select): Promise<void> {
    const { state } = this;
    const quitted = new Promise<void>((resolve) => {
      this.quit = resolve;
    });
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, this.quit);
    process.stdout.removeAllListeners('error').on('error', this.quit);
    process.stdin.on('error', this.quit).on('end', this.quit);
    const following = this.link.follow({
      look: async (all, connection) => {
        const teams = this.#isClosed ? undefined : select(all);
        if (!teams) return this.quit();
        connection.notify('attend', { teamIds: teams.map(({ id }) => id) });
        state.takeTeams(teams);
        await state.read(connection).finally(() => this.#drawSoon());
      },
      lost: () => {
        state.isConnected = false;
        this.#drawSoon();
      },
    });
    try {
      await Promise.race([quitted, following]);
    } finally {
      this.#isClosed = true;
      this.#terminal.close();
    }
  }

  press(key: Key): void {
    this.#change(() => this.#keys.press(key));
  }

  paste(text: string): void {
    this.#change(() => this.#keys.write(text));
  }

  hasJustReplaced(id: string): boolean {
    return this.#requests.hasJustReplaced(id);
  }

  resize(): void {
    this.link.lookAgain();
    this.#drawSoon();
  }

  async act(action: (connection: Connection) => Promise<string>): Promise<void> {
    const { state } = this;
    try {
      const notice = { text: await action(this.link.connection) };
      state.notice = notice;
      setTimeout(() => {
        if (state.notice === notice) state.notice = undefined;
        this.#drawSoon();
      }, NOTICE_MS);
    } catch (error) {
      state.notice = { text: messageOf(error), isFailure: true };
    }
    this.#drawSoon();
  }

  #change(work: () => void): void {
    const { state } = this;
    const { draft, scroll } = state;
    const { text, cursor } = draft;
    state.notice = undefined;
    work();
    const hasOnlyTyped = state.scroll === scroll && (draft.text !== text || draft.cursor !== cursor);
    if (!hasOnlyTyped) this.link.lookAgain();
    this.#drawSoon();
  }

  #drawSoon(): void {
    clearImmediate(this.#drawing);
    this.#drawing = setImmediate(() => this.#draw());
  }

  #draw(): void {
    const { state } = this;
    if (this.#isClosed) return;
    const frame = drawFrame(state.scene, this.#terminal.size);
    this.frame = frame;
    this.#requests.noteDrawn(state.ask?.id);
    this.#terminal.draw(frame);
    if (frame.wantsOlder && state.hasOlder) {
      if (!state.wantsOlder) this.link.lookAgain();
      state.wantsOlder = true;
    } else state.scroll = frame.scroll;
    // Only the clocks of running turns move without an event, and they need nothing from the daemon.
    clearTimeout(this.#clock);
    if (state.isConnected && state.team?.members.some((member) => member.turn_started_at))
      this.#clock = setTimeout(() => this.#draw(), 1_000);
  }
}
