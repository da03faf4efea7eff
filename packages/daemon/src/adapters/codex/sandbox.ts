// Puts the policy to Codex, as a permission profile.
import { readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { homePaths } from '@teamd/shared/paths';
import { lineage } from '@teamd/shared/project';
import { FRAME } from '../../sandbox/places.ts';
import { hiddenVariables, type Policy } from '../../sandbox/policy.ts';
import { entryAt, isWithin } from '../../support/files.ts';
import type { SessionSpec } from '../contract.ts';
import type { UserConfig } from './user-config.ts';

/** Codex's proxy refuses another host without asking, so the worker asks with this made-up command. */
export const HOST_REQUEST = /^allow-host ([\w-]+(?:\.[\w-]+)*)$/;

export const HOW_TO_LEAVE =
  'ask with require_escalated and a justification. That lifts only the limit on writing. For another host, ask in that way to run `allow-host NAME`, and then try again. Codex asks about `rm -f`, so leave out the -f.';

/** Codex asks in the same words about `rm -f`, which stays in the sandbox, as about leaving it. */
export const UNEXPLAINED =
  'To delete, use `rm -r` without -f, which runs unasked. To leave the sandbox, give a justification.';

const rules = (paths: string[], access: string) => paths.map((path) => [path, access]);

/** What lies beside `step` in its folder. In teamd's home that includes the files that teamd may write later. */
function siblingsOf(step: string): string[] {
  const parent = dirname(step);
  const home = homePaths(parent);
  const later = step === home.workspaces ? Object.values(home).filter((path) => dirname(path) === parent) : [];
  return [...readdirSync(parent).map((name) => join(parent, name)), ...later].filter((path) => path !== step);
}

/**
 * Below what it hides, Codex shows only what is writable. So for a folder that is only to be read, all that lies beside
 * the way to it is hidden instead.
 */
function hiddenAround({ folder, hide }: Policy): string[] {
  return hide.flatMap((hidden) =>
    isWithin(hidden, folder)
      ? lineage(folder)
          .filter((step) => step !== hidden && isWithin(hidden, step))
          .flatMap(siblingsOf)
      : hidden,
  );
}

export function profileOf(policy: Policy, { sandbox_workspace_write: own }: UserConfig, hidden: object) {
  const { folder, isShared, write, protect } = policy;
  const isWritable = write.includes(folder);
  // A missing path would get a placeholder file, so only the one that holds teamd's limits does.
  const kept = protect.filter((path) => entryAt(path) || path === join(folder, '.teamd'));
  const frames = policy.reveal.map((path) => dirname(path)).filter((path) => basename(path) === FRAME);
  const filesystem = Object.fromEntries([
    [':root', 'read'],
    ...rules(policy.reveal, 'read'),
    ...rules(frames, 'write'),
    ...rules([...write, ...(isWritable ? (own?.writable_roots ?? []) : [])], 'write'),
    // Codex keeps `.git` read-only unless it is named.
    ...rules(isWritable && !isShared ? [join(folder, '.git')] : [], 'write'),
    ...rules(kept, 'read'),
    ...rules(isWritable ? policy.hide : hiddenAround(policy), 'deny'),
  ]);
  // Its proxy cannot tell ports apart, so none of the machine's is opened.
  const domains = Object.fromEntries(rules(policy.hosts, 'allow'));
  return { filesystem: { ...filesystem, ...hidden }, network: { enabled: true, allow_local_binding: true, domains } };
}

export function sandboxConfig(policy: Policy, { env }: SessionSpec, user: UserConfig) {
  const own = user.shell_environment_policy;
  return {
    // In a shared folder the user's own choice of an open network holds.
    'features.network_proxy': !(policy.isShared && user.sandbox_workspace_write?.network_access),
    'shell_environment_policy.exclude': [
      ...(own?.exclude ?? []),
      ...hiddenVariables(policy, env),
      ...(policy.isShared ? [] : ['GIT_DIR']),
    ],
    'shell_environment_policy.set': { ...own?.set, ...policy.variables },
  };
}
