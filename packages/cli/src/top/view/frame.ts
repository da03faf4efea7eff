// Shares the screen out among the parts. On a small one, a request and the draft get their rows first.
import type { Ask, TeamView } from '@teamd/shared/operations/views';
import { header, inputRow, keyRow, statusRows } from './bars.ts';
import { memberLine, memberTable } from './members.ts';
import { fromTop, panelView, type Viewport } from './panel.ts';
import { requestBox, requestRows } from './request.ts';
import type { Scene, Size } from './scene.ts';
import { clip, paint, rule, widthOf, wrap } from './style.ts';

const ROOMY = 16;
const NO_TEAM = `No team yet. Ask your agent to make one, and it appears here.

For a look without an account, run \`teamd demo --keep\`.`;

export interface Frame extends Pick<Viewport, 'scroll' | 'wantsOlder'> {
  /** One for each row of the screen, and none wider than it. */
  rows: string[];
  cursor?: { row: number; column: number };
  /** How far PgUp and PgDn go. */
  page: number;
  /** The id of the request that is on the screen in full, or has been scrolled through to its end. */
  shownRequest?: string;
}

type Middle = Omit<Frame, 'cursor'>;

function welcome({ width, height }: Size): Middle {
  const text = ['', ...wrap(NO_TEAM, width - 4)].map((row) => `   ${paint.dim(row)}`);
  return { rows: Array.from({ length: height }, (_, row) => text[row] ?? ''), scroll: 0, page: 0 };
}

function request(scene: Scene, team: TeamView, ask: Ask, { width, height }: Size) {
  const isOpen = scene.panel.kind === 'request';
  const view = fromTop(requestRows(ask, width - 4), Math.max(0, height - 2), isOpen ? scene.scroll : 0);
  const shown = { rows: view.rows, left: view.below, key: isOpen ? 'PgDn' : 'Ctrl+O' };
  const rows = requestBox(ask, team, shown, width, scene.draft.text !== '');
  const isShown =
    view.rows.length > 0 && view.rows.every((row) => widthOf(row) <= width - 4) && view.below === 0 && !ask.truncated;
  return { rows, scroll: view.scroll, shownRequest: isShown ? ask.id : undefined };
}

function middle(scene: Scene, team: TeamView, { width, height }: Size): Middle {
  const { panel, ask, member, isPane, now } = scene;
  if (panel.kind === 'request') {
    const box = request(scene, team, panel.ask, { width, height });
    const rows = Array.from({ length: height }, (_, row) => box.rows[row] ?? '');
    return { ...box, rows, page: height - 3 };
  }
  const box = ask && request(scene, team, ask, { width, height: Math.max(3, Math.floor(height * 0.4)) });
  const room = Math.max(0, height - (box?.rows.length ?? 0));
  const space = height >= ROOMY ? [''] : [];
  const tableSize = { width, height: Math.floor((room - 2 * space.length) * (member ? 0.45 : 0.65)) };
  const members = isPane ? [] : memberTable(team, member, tableSize, now);
  const table = members.length > 0 ? [...space, ...members, ...space] : [];
  const view = panelView(scene, team, { width, height: room - table.length });
  const rows = [...table, ...view.rows, ...(box?.rows ?? [])];
  return {
    ...view,
    rows,
    page: view.rows.length - 2,
    shownRequest: rows.length <= height ? box?.shownRequest : undefined,
  };
}

export function drawFrame(scene: Scene, { width, height }: Size): Frame {
  const { team, member, isPane, now } = scene;
  const top = isPane && team && member ? memberLine(team, member, now) : header(scene, width);
  const input = team && inputRow(scene, width);
  const keys = height >= 10 ? [keyRow(scene, width)] : [];
  const status = statusRows(scene, width);
  const divider = input && !scene.ask && height >= 10 ? [rule('', width)] : [];
  const bottom = [...status, ...divider, ...(input ? [input.row] : []), ...keys];
  const size = { width, height: Math.max(0, height - 1 - bottom.length) };
  const part = team ? middle(scene, team, size) : welcome(size);
  const rows = [top, ...part.rows, ...bottom].slice(-height).map((row) => clip(row, width));
  const cursor = input && { row: rows.length - 1 - keys.length, column: input.column };
  return { ...part, rows, cursor, page: Math.max(1, part.page) };
}
