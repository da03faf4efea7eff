import { formatPatch, OMIT_HEADERS, structuredPatch } from 'diff';
import { DIFF_TIMEOUT_MS, replacedBy, signed, unifiedDiff } from '../diffs.ts';
import type { ChatMessage } from './messages.ts';

/** The tool names only the text that it replaces, so the hunks have no line numbers. */
function hunksOf(before: unknown, after: unknown): string[] {
  if (typeof before !== 'string' || typeof after !== 'string') return [];
  const patch = structuredPatch('', '', before, after, undefined, undefined, { timeout: DIFF_TIMEOUT_MS });
  const hunks = patch?.hunks.map(({ lines }) => lines) ?? [[signed('-', before), signed('+', after)]];
  return hunks.map((lines) => ['@@', ...lines.filter((line) => !line.startsWith('\\'))].join('\n'));
}

/** What a call of one of Claude Code's editing tools changes. */
export function diffOfCall(tool: string, input: Record<string, unknown>): string | undefined {
  const edits: unknown[] = tool === 'MultiEdit' && Array.isArray(input.edits) ? input.edits : [];
  const hunks = [
    ...(tool === 'Write' ? hunksOf('', input.content) : []),
    ...(tool === 'NotebookEdit' ? hunksOf('', input.new_source) : []),
    ...(tool === 'Edit' ? [input] : edits).flatMap((edit) => hunksOf(Object(edit).old_string, Object(edit).new_string)),
  ];
  return hunks.join('\n') || undefined;
}

/** What the call did change. The CLI's own hunks have spaces for tabs, so whole texts come first where it gives them. */
export function diffOfResult(edit: ChatMessage['tool_use_result']): string | undefined {
  if (!edit) return undefined;
  const { structuredPatch: hunks, content } = edit;
  const before = edit.type === 'create' ? '' : edit.originalFile;
  const exact = before === undefined || content === undefined ? undefined : unifiedDiff(before, content);
  if (exact !== undefined) return exact;
  const nameless = { oldFileName: '', newFileName: '', oldHeader: undefined, newHeader: undefined };
  if (hunks.length > 0) return formatPatch({ ...nameless, hunks }, OMIT_HEADERS);
  return edit.type === 'update' && content !== undefined ? replacedBy(content) : undefined;
}
