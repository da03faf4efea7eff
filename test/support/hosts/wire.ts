// A port on loopback that starts a server program for each connection, and that can go dead as a network does.
import { once } from 'node:events';
import { createServer } from 'node:net';
import { Transform } from 'node:stream';

/** Passes each chunk on `ms` after it came, however many are under way. */
function delayed(ms) {
  const later = (act) => setTimeout(act, ms);
  return new Transform({
    transform(chunk, _, done) {
      later(() => this.push(chunk));
      done();
    },
    flush: later,
  });
}

export class Wire {
  /** Each way. It counts from the next connection. */
  delayMs = 0;
  #connections = new Set();
  #isCut = false;
  #server = createServer({ noDelay: true, allowHalfOpen: true }, (socket) => this.#accept(socket));

  /** `start` returns a child process with piped stdio. */
  constructor(private readonly start) {}

  async listen() {
    await once(this.#server.listen(0, '127.0.0.1'), 'listening');
    return this.#server.address().port;
  }

  #accept(socket) {
    const connection = { socket: socket.on('error', () => {}) };
    this.#connections.add(connection);
    socket.on('close', () => this.#isCut || this.#end(connection));
    if (!this.#isCut) this.#join(connection);
  }

  #join(connection) {
    if (connection.socket.destroyed) return this.#end(connection);
    if (!connection.child) {
      connection.child = this.start();
      connection.child.stdin.on('error', () => {});
    }
    const from = (source) => (this.delayMs > 0 ? source.pipe(delayed(this.delayMs)) : source);
    from(connection.socket).pipe(connection.child.stdin);
    from(connection.child.stdout).pipe(connection.socket);
    if (connection.child.exitCode !== null) connection.socket.end();
  }

  #end(connection) {
    this.#connections.delete(connection);
    connection.socket.destroy();
    connection.child?.stdin.destroy();
    connection.child?.stdout.destroy();
  }

  /** Nothing passes any more, not even the end of a connection. A new one is accepted and never answered. */
  cut() {
    this.#isCut = true;
    for (const { socket, child } of this.#connections) {
      socket.unpipe();
      child?.stdout.unpipe();
    }
  }

  /** What was held up arrives. */
  restore() {
    if (!this.#isCut) return;
    this.#isCut = false;
    for (const connection of this.#connections) this.#join(connection);
  }

  /** Closes every connection, so that both sides notice at once. */
  drop() {
    for (const connection of this.#connections) this.#end(connection);
  }

  close() {
    this.#server.close();
    this.drop();
  }
}
