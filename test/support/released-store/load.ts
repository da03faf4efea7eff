import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { coreWorld } from '../core/test-world.ts';

const read = (name: string) => readFileSync(new URL(name, import.meta.url), 'utf8');

/** A world as `record.ts` left it, in which no daemon has started yet. Its gate waits for `openGate('gate')`. */
export function releasedWorld() {
  const { config, branch, repository, worktrees, conversations } = JSON.parse(read('surroundings.json'));
  const world = coreWorld({ config });
  const sqlite = new Sqlite(world.write(world.paths.store, '', 0o600)).unsafeMode();
  sqlite.pragma('foreign_keys = OFF');
  sqlite.exec(`BEGIN; ${read('store.sql').replaceAll('/ROOT', world.root)} COMMIT; PRAGMA journal_mode = WAL`);
  world.clock.jump(Number(sqlite.prepare('SELECT max(at) FROM events').pluck().get()) - world.clock.now());
  sqlite.close();

  execFileSync('git', ['fast-import', '--quiet'], { cwd: world.project, env: world.env, input: repository });
  world.git(world.project, 'checkout', '--force', branch);
  for (const { path, branch, files } of worktrees) {
    world.git(world.project, 'worktree', 'add', join(world.root, path), branch);
    for (const [name, text] of Object.entries<string>(files)) world.write(join(world.root, path, name), text);
  }
  for (const conversation of conversations) world.conversations.set(conversation.id, conversation);
  const gates = { runs: 0 };
  world.scriptShell(config.gates.task_completed, async ({ input }) => {
    if (input.includes('Gated')) {
      gates.runs++;
      await world.untilGateOpens('gate');
    }
    return { passed: true };
  });
  return { world, gates, worktree: join(world.root, worktrees[0].path) };
}
