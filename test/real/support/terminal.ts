// An interactive program in tmux, on a private socket.
import { execFileSync } from 'node:child_process';
import { setTimeout as delay } from 'node:timers/promises';
import { until } from '../../support/until.ts';

export class Terminal {
  constructor(socket, command, { cwd, env, width = 180, height = 60 }) {
    this.tmux = (...args) =>
      execFileSync('tmux', ['-u', '-S', socket, ...args], { env, encoding: 'utf8', stdio: 'pipe' });
    // As in a person's terminal, a shell outlives the program, so its end sends its children no hang-up.
    const shell = ['sh', '-c', '"$@"; exec cat', 'sh', ...command];
    this.tmux('-f', '/dev/null', 'new-session', '-d', '-x', `${width}`, '-y', `${height}`, '-c', cwd, ...shell);
    this.tmux('set-option', '-s', 'escape-time', '0');
    this.shellPid = Number(this.tmux('display-message', '-p', '#{pane_pid}'));
  }

  screen() {
    return this.tmux('capture-pane', '-p', '-J');
  }

  shows(pattern) {
    return until(
      () => `${pattern} on this screen:\n${this.screen()}`,
      () => pattern.test(this.screen()),
      60_000,
    );
  }

  press(key) {
    this.tmux('send-keys', key);
  }

  /** A dialog ignores keys for a moment after it opens. A slow one gets the key again, so that must do no harm. */
  async pressUntil(key, dialog, isDone) {
    await until(
      () => `${dialog} to be answered on this screen:\n${this.screen()}`,
      async () => {
        if (isDone()) return true;
        if (dialog.test(this.screen())) this.press(key);
        await delay(200);
      },
      60_000,
    );
  }

  /** For a key that moves on each time: it is pressed once for each change of the screen. */
  async stepUntil(key, isDone) {
    for (let screen = this.screen(); !isDone(screen); screen = this.screen()) {
      this.press(key);
      await until(
        () => `${key} to change this screen:\n${this.screen()}`,
        () => this.screen() !== screen,
      );
    }
  }

  async submit(text) {
    const before = this.screen().split('\n');
    this.tmux('send-keys', '-l', text);
    // The same words may stand on the screen already, from an earlier prompt or in a hint.
    // A long text is wrapped, so only its start is on one line.
    const isEcho = (line, row) => line.includes(text.slice(0, 100)) && line !== before[row];
    await until(
      () => `"${text}" to be echoed on this screen:\n${this.screen()}`,
      () => this.screen().split('\n').some(isEcho),
    );
    // An Enter that follows the text at once is taken for part of a paste.
    await delay(400);
    this.press('Enter');
  }

  close() {
    this.tmux('kill-server');
  }
}
