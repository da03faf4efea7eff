// Lays a question out so that the lead's CLI shows all of it. Nobody is offered to allow what they cannot see.
import type { ElicitRequestFormParams } from '@modelcontextprotocol/server';
import type { Question } from '@teamd/shared/wire/protocol';

export const ANSWER_FIELD = 'your_answer';
export const DENY = 'Deny';
const LATER = 'Decide later';

const MOST_FIELDS = 300;

/** How much a CLI shows before it cuts a text off. */
interface Room {
  message: { rows: number; columns: number };
  /** For the description of each field. */
  field: { rows: number; columns: number };
  /** It says that it has cut the message, and still shows the fields. */
  foldsMessage?: boolean;
}

export interface Layout {
  /** Absent where the message is taken to be shown whole. */
  room?: Room;
  /** One key submits the first choice, and the person may be typing a prompt as the dialog opens. */
  submitsAtOnce?: boolean;
}

type Fields = ElicitRequestFormParams['requestedSchema']['properties'];

/** These characters have no shape of their own. */
const spelledOut = (text: string) =>
  text.replace(/[\p{Cf}\p{Zl}\p{Zp}]/gu, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);

/** Never too small. */
const widthOf = (character: string) => (character === '\t' ? 8 : character > '~' ? 2 : 1);

function rowsOf(line: string, columns: number): string[] {
  const rows: string[] = [];
  const row: string[] = [];
  let width = 0;
  for (const character of line) {
    while (width + widthOf(character) > columns) {
      rows.push(row.splice(0, row.lastIndexOf(' ') + 1 || row.length).join(''));
      width = row.reduce((sum, kept) => sum + widthOf(kept), 0);
    }
    row.push(character);
    width += widthOf(character);
  }
  return [...rows, row.join('')];
}

const fits = (text: string, { rows, columns }: Room['message']) =>
  text.split('\n').flatMap((line) => rowsOf(line, columns)).length <= rows;

/** The request in fields that take no answer. Codex orders fields by their names. */
function partsOf(request: string, { rows, columns }: Room['field']): Fields {
  const all = request
    .split('\n')
    .flatMap((line, number) =>
      rowsOf(line, columns).map((text, index) => ({ text, line: number + 1, opensLine: index === 0 })),
    );
  const parts: Fields = {};
  for (let start = 0; start < all.length; start += rows) {
    const part = all.slice(start, start + rows);
    const description = part
      .map(({ text, opensLine }, index) => (index > 0 && opensLine ? `\n${text}` : text))
      .join('');
    const title = part[0]?.opensLine ? `Line ${part[0].line}` : '+';
    parts[`part_${String(start).padStart(6, '0')}`] = {
      type: 'string',
      title,
      description: description.replaceAll('\t', '    '),
      enum: ['↓'],
      default: '↓',
    };
  }
  return parts;
}

/** `choices` are those that allow, and that the form offers. */
export function formOf(question: Question, { room, submitsAtOnce }: Layout) {
  const { id, title } = question;
  const request = spelledOut(question.request);
  const whole = `${title} (${id}):\n${request}`;
  const parts = room && !fits(whole, room.message) ? partsOf(request, room.field) : undefined;
  const isTooLong = question.choices.length === 0 || Object.keys(parts ?? {}).length > MOST_FIELDS;
  const choices = isTooLong ? [] : question.choices;
  const offered = [...(isTooLong || submitsAtOnce ? [LATER] : []), ...choices, DENY];
  const inParts = `${title} (${id}). The fields below hold all of it.${room?.foldsMessage ? `\n${request}` : ''}`;
  const tooLong = `${title} (${id}).\nIt is too long for this dialog. \`teamd approve\` prints it whole.`;
  const description = isTooLong
    ? `\`teamd approve ${id}\` allows it.`
    : '"Always" holds for this project. Esc decides later.';
  const properties: Fields = {
    ...(!isTooLong && parts),
    [ANSWER_FIELD]: { type: 'string', title: 'Answer', description, enum: offered, default: offered[0] },
  };
  const params: ElicitRequestFormParams = {
    message: isTooLong ? tooLong : parts ? inParts : whole,
    requestedSchema: { type: 'object', properties, required: [ANSWER_FIELD] },
  };
  return { params, choices, preset: offered[0] };
}

/** It has a field, since Codex with full access accepts a form that has none by itself. */
export function noticeOf(message: string): ElicitRequestFormParams {
  return {
    message,
    requestedSchema: {
      type: 'object',
      properties: { ok: { type: 'string', title: 'Read', enum: ['OK'], default: 'OK' } },
    },
  };
}
