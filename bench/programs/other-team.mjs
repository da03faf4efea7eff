// The lead of another team, which makes one small change after another. It has a process of its own, so that the work
// of the benchmark is not counted. For each line of input, it prints its longest wait since the last one.
import { readFileSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { McpClient, readJsonLines } from '../../test/fakes/mcp-client.mjs';

const [relayProgram, daemonPid] = process.argv.slice(2);
const daemonCpuMs = () => Number.parseInt(readFileSync(`/proc/${daemonPid}/schedstat`, 'utf8'), 10) / 1e6;

const lead = new McpClient({ command: process.execPath, args: [relayProgram] });
await lead.initialize('plain-client');
await lead.call('team_create', { name: 'others' });
const { task } = await lead.call('task_create', { title: 'Take notes' });

let isAsked = false;
readJsonLines(process.stdin, () => {
  isAsked = true;
});
for (let longest = { ms: 0, cpuMs: 0 }, count = 0; !process.stdin.readableEnded; count++) {
  const [start, cpuAtStart] = [performance.now(), daemonCpuMs()];
  await lead.call('task_update', { id: task.id, action: 'edit', body: `Note ${count}` });
  longest = {
    ms: Math.max(longest.ms, performance.now() - start),
    cpuMs: Math.max(longest.cpuMs, daemonCpuMs() - cpuAtStart),
  };
  if (isAsked) {
    console.log(JSON.stringify(longest));
    [isAsked, longest] = [false, { ms: 0, cpuMs: 0 }];
  }
  await delay(5);
}
await lead.close();
