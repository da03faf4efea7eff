import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createTeam, testWorld } from './test-world.ts';
import { REPOSITORY } from './world.ts';

export const program = { command: process.execPath, args: [join(REPOSITORY, 'test/fakes/acp-agent.mjs')] };

export const shell = (command) => ({ call: { kind: 'execute', title: 'Run it', rawInput: { command } } });
export const edit = (path) => ({
  call: { kind: 'edit', title: 'Edit', content: [{ type: 'diff', path, oldText: 'old\n', newText: 'new\n' }] },
});

export async function teamWith(adapter, { quirks = '', config } = {}) {
  const world = testWorld({ config: { adapters: { [adapter]: program }, ...config }, env: { FAKE_ACP: quirks } });
  const lead = await createTeam(await world.mcpLead());
  const sent = (method) =>
    readFileSync(join(world.home, 'acp-journal.jsonl'), 'utf8')
      .split('\n')
      .flatMap((line) => (line ? JSON.parse(line) : []))
      .filter((entry) => entry.method === method)
      .map((entry) => entry.params);
  return {
    world,
    lead,
    sent,
    prompts: () => sent('session/prompt').map(({ prompt }) => prompt[0].text),
    add: (options) => lead.call('worker_add', { name: 'alice', adapter, ...options }),
    run: (steps, options) => lead.call('send_message', { text: `@alice steps: ${JSON.stringify(steps)}`, ...options }),
    next: async () => (await lead.call('inbox_read', { wait_seconds: 30, auto_ack: true, limit: 1 })).messages[0],
  };
}
