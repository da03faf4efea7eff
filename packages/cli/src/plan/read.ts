import { messageOf, TeamdError } from '@teamd/shared/errors';
import type { PlanPart } from '@teamd/shared/operations/backlog';
import { readInput } from '../input.ts';
import { parseMarkdown } from './markdown.ts';
import { Outline } from './outline.ts';

export interface ReadPlan {
  parts: PlanPart[];
  notes: string[];
}

export async function parsePlan(text: string): Promise<ReadPlan> {
  if (text.includes('\0')) throw new TeamdError('invalid', 'it is not text. Save it as Markdown, in UTF-8.');
  if (text.includes('\ufffd')) {
    const line = text.slice(0, text.indexOf('\ufffd')).split('\n').length;
    throw new TeamdError('invalid', `line ${line} has a character that is not UTF-8. Save the file as UTF-8.`);
  }
  const { parts, notes } = new Outline(await parseMarkdown(text));
  if (parts.some(({ box }) => box)) return { parts, notes };
  const why = ['it has no checklist. Write each task on a line such as "- [ ] Add a login form".', ...notes];
  throw new TeamdError('invalid', why.join('\n'));
}

/** `-` is stdin. */
export async function readPlan(file: string): Promise<ReadPlan> {
  try {
    return await parsePlan(await readInput(file, 'a plan may have 1 MiB. Split it.'));
  } catch (error) {
    throw new TeamdError('invalid', `Cannot take tasks from ${file === '-' ? 'the input' : file}: ${messageOf(error)}`);
  }
}
