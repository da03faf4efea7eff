// The least that a daemon can do for a send: commit a row, and answer.
import { createHmac, randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import Sqlite from 'better-sqlite3';
import { readJsonLines } from '../../test/fakes/mcp-client.mjs';

const [socketPath, storePath, keyPath] = process.argv.slice(2);
const store = new Sqlite(storePath);
store.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; CREATE TABLE messages (text TEXT)');
const insert = store.prepare('INSERT INTO messages VALUES (?)');
const key = randomUUID();
writeFileSync(keyPath, key, { mode: 0o600 });

const answers = {
  // A relay talks only to a daemon that knows its home's key.
  prove: ({ challenge }) => ({ proof: createHmac('sha256', key).update(`\n${challenge}`).digest('hex') }),
  call: ({ args }) => ({ value: { id: insert.run(args.text).lastInsertRowid } }),
};

createServer((socket) => {
  socket.on('error', () => {});
  readJsonLines(socket, ({ id, method, params }) => {
    socket.write(`${JSON.stringify({ id, result: answers[method]?.(params) ?? {} })}\n`);
  });
}).listen(socketPath, () => console.log('ready'));
