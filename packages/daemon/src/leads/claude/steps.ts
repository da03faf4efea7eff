// Pages through Claude Code's own transcript. A step's position is where its row starts in the file, plus its index there.
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { PLUGIN_SERVER, SERVER_NAME, serverRule } from '@teamd/shared/names';
import type { Step } from '@teamd/shared/operations/views';
import { decodeText } from '@teamd/shared/text-file';
import { parseObject } from '@teamd/shared/wire/lines';
import { parseMessage } from '../../adapters/claude/messages.ts';
import { stepsOf } from '../../adapters/claude/steps.ts';
import type { Page, Range } from '../../store/pages.ts';

const FIRST_WINDOW_BYTES = 256 * 1024;
const LARGEST_WINDOW_BYTES = 16 * 1024 * 1024;
const MAIL = /<(mail-[0-9a-f]{8}) [^>]*?from="([^"]+)"[^>]*>\n([\s\S]*?)\n<\/\1>/g;

interface Row {
  type?: string;
  timestamp?: string;
  isMeta?: boolean;
  isSidechain?: boolean;
  message?: { content?: unknown };
  toolUseResult?: unknown;
}

type Content = Omit<Step, 'position' | 'at'>;

/** The views know teamd's tools by the names that they have without the plugin. */
const asInstalled = (tool: string) => tool.replace(serverRule(PLUGIN_SERVER), serverRule(SERVER_NAME));

function promptOf(content: unknown): string {
  if (!Array.isArray(content)) return typeof content === 'string' ? content : '';
  return content.flatMap((block) => (block?.type === 'text' ? String(block.text) : [])).join('\n');
}

function contentsOf(row: Row): Content[] {
  if (row.isSidechain) return [];
  const prompt = row.type === 'user' ? promptOf(row.message?.content) : '';
  const mail = Array.from(prompt.matchAll(MAIL), ([, , from, text = '']): Content => ({ kind: 'input', from, text }));
  if (mail.length > 0) return [{ kind: 'turn', text: '' }, ...mail];
  if (prompt)
    return row.isMeta
      ? []
      : [
          { kind: 'turn', text: '' },
          { kind: 'input', from: 'user', text: prompt },
        ];
  const message = parseMessage({ ...row, tool_use_result: row.toolUseResult });
  if (message?.type !== 'assistant' && message?.type !== 'user') return [];
  return stepsOf(message).flatMap((event): Content[] => {
    if (event.type === 'text') return [{ kind: 'text', text: event.text }];
    if (event.type === 'tool_call')
      return [{ kind: 'call', call: event.id, tool: asInstalled(event.name), text: event.input, diff: event.diff }];
    return event.type === 'tool_result'
      ? [{ kind: 'result', call: event.id, text: event.text, error: event.isError, diff: event.diff }]
      : [];
  });
}

/** A row that the window cuts is no JSON, and is passed over. */
function stepsIn(file: number, start: number, end: number): Step[] {
  const bytes = Buffer.alloc(end - start);
  readSync(file, bytes, 0, bytes.length, start);
  const steps: Step[] = [];
  for (let from = 0, to = bytes.indexOf('\n'); to !== -1; from = to + 1, to = bytes.indexOf('\n', from)) {
    const row: Row = parseObject(decodeText(bytes.subarray(from, to))) ?? {};
    const at = typeof row.timestamp === 'string' ? row.timestamp : undefined;
    steps.push(...contentsOf(row).map((content, index) => ({ position: start + from + index, at, ...content })));
  }
  return steps;
}

/** Pages hold whole rows, so that the next one starts at a row's edge. */
function pageOf(file: number, { before, after }: Range, limit: number): Page<Step> {
  const { size } = fstatSync(file);
  const edge = Math.min(after ?? before ?? size, size);
  for (let window = FIRST_WINDOW_BYTES; ; window *= 4) {
    const [start, end] =
      after === undefined ? [Math.max(0, edge - window), edge] : [edge, Math.min(size, edge + window)];
    const rows = stepsIn(file, start, end).filter(({ position }) => position > (after ?? -1));
    const isAtEnd = after === undefined ? start === 0 : end === size;
    if (rows.length <= limit && !isAtEnd && window < LARGEST_WINDOW_BYTES) continue;
    const isSameRow = (index: number) => (rows[index]?.position ?? -2) === (rows[index - 1]?.position ?? -2) + 1;
    let cut = after === undefined ? Math.max(0, rows.length - limit) : limit;
    while (isSameRow(cut)) cut += after === undefined ? -1 : 1;
    const page = after === undefined ? rows.slice(cut) : rows.slice(0, cut);
    return { rows: page, more: page.length < rows.length || (!isAtEnd && page.length > 0) };
  }
}

export function readClaudeSteps(path: string, range: Range): Page<Step> | undefined {
  let file: number | undefined;
  try {
    file = openSync(path, 'r');
    return pageOf(file, range, range.limit);
  } catch {
    return undefined;
  } finally {
    if (file !== undefined) closeSync(file);
  }
}
