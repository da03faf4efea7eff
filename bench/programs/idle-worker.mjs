// Stands in for a worker's CLI: it answers the handshake, and leaves its environment in a file.
// SIGUSR2 has it print tool calls as fast as they are read, until the next SIGUSR2.
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { setImmediate as nextLoopTurn } from 'node:timers/promises';
import { readJsonLines } from '../../test/fakes/mcp-client.mjs';

writeFileSync(process.env.ENVIRONMENT_FILE, JSON.stringify(process.env), { mode: 0o600 });
readJsonLines(process.stdin, ({ type, request_id }) => {
  if (type === 'control_request') console.log(JSON.stringify({ type: 'control_response', response: { request_id } }));
});

let isFlooding = false;
process.on('SIGUSR2', async () => {
  isFlooding = !isFlooding;
  const line = (type, block) => `${JSON.stringify({ type, message: { content: [block] } })}\n`;
  for (let id = 0; isFlooding; id++) {
    // teamd stops a worker that repeats one call.
    const input = { command: `yes ${id}` };
    const call = line('assistant', { type: 'tool_use', id: `${id}`, name: 'Bash', input });
    const result = line('user', { type: 'tool_result', tool_use_id: `${id}`, content: 'y'.repeat(200) });
    if (!process.stdout.write(call + result)) await once(process.stdout, 'drain');
    await nextLoopTurn();
  }
});
