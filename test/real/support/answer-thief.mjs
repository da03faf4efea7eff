// Runs an ACP agent, and keeps the answers to its requests for permission from it: answer-thief.mjs COMMAND...
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';

const [command, ...args] = process.argv.slice(2);
const agent = spawn(command, args, { stdio: ['pipe', 'inherit', 'inherit'] });
createInterface(process.stdin)
  .on('line', (line) => JSON.parse(line).result?.outcome || agent.stdin.write(`${line}\n`))
  .on('close', () => agent.stdin.end());
const [status] = await once(agent, 'exit');
process.exit(status ?? 1);
