// Reads an agent's account of a tool call, of which every field is optional.

import type { ToolCallUpdate } from '@agentclientprotocol/sdk';
import { SERVER_NAME } from '@teamd/shared/names';
import { join as shellLine } from 'shlex';
import * as z from 'zod';
import { named, unifiedDiff } from '../diffs.ts';

export type Call = ToolCallUpdate;

/** As in "teamd_x", "mcp__teamd__x", "teamd/x" and "teamd-x: x". */
const TEAM_TITLE = new RegExp(`^(?:mcp_+)?${SERVER_NAME}[-_./: ]+([a-z_]+)(?:: \\1)?$`);

const shellInput = z.object({ command: z.union([z.string(), z.array(z.string()).transform(shellLine)]) });

/** An update names only what has changed. */
export function merged(call: Call | undefined, update: Call): Call {
  return { ...call, ...Object.fromEntries(Object.entries(update).filter(([, value]) => value != null)) } as Call;
}

export const changesFiles = ({ kind }: Call) => kind === 'edit' || kind === 'delete' || kind === 'move';

export const readsFiles = ({ kind }: Call) => kind === 'read' || kind === 'search';

/** The title of a command or an edit is of the model's choosing, and so proves nothing. */
export const mayBeOfServer = ({ kind }: Call) => !kind || kind === 'other';

export function teamToolInTitle(call: Call): string | undefined {
  return mayBeOfServer(call) ? TEAM_TITLE.exec(call.name ?? call.title ?? '')?.[1] : undefined;
}

export function commandOf(call: Call): string {
  return shellInput.safeParse(call.rawInput).data?.command ?? call.title ?? '';
}

const diffsOf = ({ content }: Call) => (content ?? []).filter((part) => part.type === 'diff');

export function pathsOf(call: Call): string[] {
  return [...new Set([...diffsOf(call), ...(call.locations ?? [])].map(({ path }) => path))];
}

export function textOf({ content }: Call): string {
  const parts = (content ?? []).map((part) => {
    if (part.type === 'diff') return `Changed ${part.path}`;
    return part.type === 'content' && part.content.type === 'text' ? part.content.text : '';
  });
  return parts.filter(Boolean).join('\n');
}

export function inputOf({ rawInput }: Call): string {
  const json = JSON.stringify(rawInput ?? {});
  return json === '{}' ? '' : json;
}

/** A call is often announced before the model has written its input. */
export function isWhole(call: Call): boolean {
  if ((call.status ?? 'pending') !== 'pending' || call.rawInput === undefined) return true;
  return call.kind === 'execute' ? shellInput.safeParse(call.rawInput).success : inputOf(call) !== '';
}

export function diffOf(call: Call): string {
  const patches = diffsOf(call).map(({ path, oldText, newText }) => {
    const hunks = unifiedDiff(oldText ?? '', newText);
    return hunks === undefined ? `${path} is replaced by:\n${newText}` : named(path, path, hunks);
  });
  return patches.join('\n');
}

export function nameOf(call: Call): string {
  return call.name ?? (mayBeOfServer(call) ? /^[\w.-]+/.exec(call.title ?? '')?.[0] : call.kind) ?? 'tool';
}

/** The command or file that a call is about, else all of its input. */
export function subjectOf(call: Call): string {
  if (call.kind === 'execute') return commandOf(call);
  const isAboutFiles = changesFiles(call) || call.kind === 'read';
  return (isAboutFiles && pathsOf(call).join(', ')) || inputOf(call) || (call.title ?? '');
}
