// Claude Code's saved conversations: how one is named, and whether it is still there.

import { randomUUID } from 'node:crypto';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { digest } from '@teamd/shared/digest';
import type { Environment } from '@teamd/shared/names';
import { userFolder } from './remembered.ts';

/** The last group of a UUID. */
const DIGEST_CHARS = 12;

const digestOf = (instructions: string) => digest(instructions, DIGEST_CHARS);

/** The CLI records a conversation's first system prompt, so the id ends in a digest of the instructions in that. */
export const newConversation = (instructions: string) => randomUUID().slice(0, -DIGEST_CHARS) + digestOf(instructions);

export const beganWith = (conversation: string, instructions: string) => conversation.endsWith(digestOf(instructions));

/** The CLI also says "not found" of a conversation that it cannot read just now, or that is stored twice. */
export function isSurelyGone(conversation: string, env: Environment): boolean {
  const projects = join(userFolder(env), 'projects');
  try {
    const folders = readdirSync(projects, { withFileTypes: true }).filter((entry) => !entry.isFile());
    // An empty file is what a kill leaves.
    return !folders.some(
      ({ name }) => statSync(join(projects, name, `${conversation}.jsonl`), { throwIfNoEntry: false })?.size,
    );
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ENOENT';
  }
}
