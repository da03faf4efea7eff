import { closeSync, openSync, readSync } from 'node:fs';
import { homedir } from 'node:os';
import { setTimeout as delay } from 'node:timers/promises';
import { WAKE_NOTICE } from '@teamd/shared/clients/wording';
import { messageOf } from '@teamd/shared/errors';
import { runWithin } from '@teamd/shared/run-within';
import { SharedServer } from './shared-server.ts';
import { isWatched, readThread } from './terminal.ts';

const QUEUE_PATIENCE_MS = 30_000;
/** A turn is still active for a moment after its Stop hook. */
const TURN_END_MS = 200;

/** Only the transcript shows that this is `codex exec`, which ends with its turn. */
function isExecTranscript(transcript: string): boolean {
  try {
    const [file, head] = [openSync(transcript, 'r'), Buffer.alloc(8192)];
    readSync(file, head);
    closeSync(file);
    return head.includes('"source":"exec"');
  } catch {
    return false;
  }
}

/** Starts a turn in an idle conversation with a fixed notice. The hook on that prompt then brings the mail. */
export class Waker {
  readonly #thread: string;
  readonly #transcript: string | undefined;
  #isQueued = false;

  constructor(thread: string, transcript: string | null | undefined) {
    this.#thread = thread;
    this.#transcript = transcript ?? undefined;
  }

  get isHeadless(): boolean {
    return this.#transcript === undefined || isExecTranscript(this.#transcript);
  }

  arrived(): void {
    this.#isQueued = false;
  }

  /** Returns what stood in the way, if anything did. */
  async wake(): Promise<string | undefined> {
    const server = await SharedServer.open();
    try {
      const loaded = (await server?.initialize()) ?? [];
      return await (server && loaded.includes(this.#thread) ? this.#startTurn(server, loaded) : this.#queue());
    } catch (error) {
      return messageOf(error);
    } finally {
      server?.close();
    }
  }

  async #startTurn(server: SharedServer, loaded: string[]): Promise<string | undefined> {
    let thread = await readThread(server, this.#thread);
    if (thread.status.type === 'active') thread = await delay(TURN_END_MS).then(() => readThread(server, this.#thread));
    if (thread.status.type === 'active') return undefined;
    if (!(await isWatched(server, thread, loaded))) return 'no terminal shows its conversation';
    await server.request('turn/start', { threadId: thread.id, input: [{ type: 'text', text: WAKE_NOTICE }] });
    return undefined;
  }

  /** For a Codex that runs the thread itself (`--no-daemon`), and so takes it along when it ends. */
  async #queue(): Promise<string | undefined> {
    if (this.#isQueued) return 'a notice is in its queue, which Codex holds after Esc';
    const { execa } = await import('execa');
    this.#isQueued = true;
    const { failed, stderr, shortMessage } = await runWithin(QUEUE_PATIENCE_MS, (cancelSignal) =>
      execa(
        'codex',
        ['queue', '--thread', this.#thread, '--message', WAKE_NOTICE],
        // Not in the project, where Windows would look for the program first.
        { cwd: homedir(), stdin: 'ignore', cancelSignal, reject: false },
      ),
    );
    if (!failed) return undefined;
    this.#isQueued = false;
    return stderr.trim().split('\n').at(-1) || shortMessage;
  }
}
