// A team of the built daemon whose workers and gates are pods.
import { join } from 'node:path';
import { testWorld, until } from '../../../support/test-world.ts';
import { IMAGES } from './node.ts';

export async function teamOn(namespace, { kubernetes = {}, env = {}, ...settings } = {}) {
  const hosts = { cluster: { kubernetes: { context: 'test', image: IMAGES.good, ...kubernetes } } };
  const world = testWorld({ config: { hosts, gate_host: 'cluster', ...settings }, env });
  const access = namespace.admit(world);
  world.write(join(world.home, '.gitconfig'), '[user]\nname = Pat\nemail = pat@example.com\n');
  world.write(join(world.project, 'README.md'), 'A shop\n');
  world.git(world.project, 'add', '.');
  world.git(world.project, 'commit', '-m', 'Open the shop');
  const lead = await world.mcpLead();
  await lead.call('team_create', { name: 'crew' });

  const mail: string[] = [];
  /** Resolves with all of the lead's mail so far that fits, once there is some. */
  const untilMail = (pattern: RegExp) =>
    until(
      () => `mail like ${pattern}, after:\n${mail.join('\n')}`,
      async () => {
        const { messages } = await lead.call('inbox_read', { wait_seconds: 1, auto_ack: true, limit: 100 });
        mail.push(...messages.map(({ text }) => text));
        const fitting = mail.filter((text) => pattern.test(text));
        return fitting.length > 0 && fitting;
      },
      90_000,
    );
  const addWorker = (name: string) => lead.call('worker_add', { name, host: 'cluster' });
  return { world, lead, addWorker, untilMail, ...access };
}
