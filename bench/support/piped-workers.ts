// The lightest stand-in for a worker's CLI: a shell that joins its stdio to the benchmark, which plays the rest.
import { once } from 'node:events';
import { readFileSync, readlinkSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { McpClient, readJsonLines } from '../../test/fakes/mcp-client.mjs';
import { quoted } from '../../test/support/hosts/machine.ts';

const wordsOf = (pid, file) => readFileSync(`/proc/${pid}/${file}`, 'utf8').split('\0');
const jsonOrFile = (value) => JSON.parse(value.startsWith('{') ? value : readFileSync(value, 'utf8'));

/** It runs the real relay, as the CLI is told to. */
function workerOf(pid, socket, onInput) {
  const argv = wordsOf(pid, 'cmdline');
  const given = (flag) => jsonOrFile(argv[argv.indexOf(flag) + 1]);
  const inherited = Object.fromEntries(wordsOf(pid, 'environ').map((pair) => pair.split(/=(.*)/s, 2)));
  const folder = readlinkSync(`/proc/${pid}/cwd`);
  const { command, args, env } = given('--mcp-config').mcpServers.teamd;
  const relay = new McpClient({ command, args, cwd: folder, env: { ...inherited, ...env } });
  const ready = relay.initialize('claude-code');
  ready.catch(() => {});
  socket.on('close', () => relay.close());
  const print = (value) => socket.write(`${JSON.stringify(value)}\n`);
  const worker = {
    folder,
    ready,
    relay,
    call: (tool, input) => relay.call(tool, input),
    endTurn: (result) => print({ type: 'result', subtype: 'success', result }),
    /** Each reads another file, since a worker that repeats itself is paused. */
    readFile(id) {
      const input = { file_path: `${id}.txt` };
      print({ type: 'assistant', message: { content: [{ type: 'tool_use', id, name: 'Read', input }] } });
      print({ type: 'user', message: { content: [{ type: 'tool_result', tool_use_id: id, content: 'Some code.' }] } });
    },
    hear({ type, uuid, message, request, request_id }) {
      const response = request?.subtype === 'get_settings' ? { effective: given('--settings') } : undefined;
      if (type === 'control_request') print({ type: 'control_response', response: { request_id, response } });
      if (type !== 'user') return;
      print({ type: 'command_lifecycle', command_uuid: uuid, state: 'started' });
      worker.readFile(uuid);
      void ready.then(() => onInput(worker, message.content));
    },
  };
  return worker;
}

/** Makes it the `claude` of a world or a host. `onInput` gets the worker and its mail. Returns the workers, as they start. */
export async function installPipedCli(stage, machine, onInput) {
  const path = join(machine.root, 'cli.sock');
  const workers = [];
  const server = createServer((socket) => {
    let worker: ReturnType<typeof workerOf>;
    readJsonLines(
      socket.on('error', () => {}),
      (line) => {
        if (worker) return worker.hear(line);
        worker = workerOf(line, socket, onInput);
        workers.push(worker);
      },
    );
  });
  await once(server.listen(path), 'listening');
  stage.keep({
    close() {
      server.close();
      return Promise.all(workers.map(({ relay }) => relay.close()));
    },
  });
  machine.allowPrograms('cat', 'socat');
  const script = [
    '#!/bin/sh',
    `[ "$1" = --version ] && echo '2.1.358 (Claude Code)' && exit`,
    `{ echo $$; exec cat; } | socat - ${quoted(`UNIX-CONNECT:${path}`)}`,
  ];
  machine.write(join(machine.bin, 'claude'), `${script.join('\n')}\n`, 0o755);
  return workers;
}
