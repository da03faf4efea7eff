// Gemini CLI and OpenCode read instruction files anew during a turn, outside the sandbox, and follow their links.
import { spawnSync } from 'node:child_process';
import { unlinkSync } from 'node:fs';
import { basename } from 'node:path';
import { INSTRUCTION_FILES } from '../../../sandbox/places.ts';
import { leadsToHidden, type Policy } from '../../../sandbox/policy.ts';

/** Removes those of a workspace that lead to what is hidden. Returns their paths. */
export function removeLeakingLinks(policy: Policy): string[] {
  if (policy.isShared) return [];
  const names = INSTRUCTION_FILES.flatMap((file) => ['-o', '-iname', basename(file)]).slice(1);
  const search = [policy.folder, '-type', 'l', '(', ...names, ')', '-print0'];
  const { stdout, error } = spawnSync('find', search, { encoding: 'utf8' });
  if (error) throw error;
  const links = stdout.split('\0').filter((link) => link && leadsToHidden(policy, link));
  for (const link of links) unlinkSync(link);
  return links;
}
