// Hides secrets in what a call brings to be stored, and in what it takes away as a record.
import { HIDDEN } from '../config/secret-shapes.ts';
import type { Team } from '../store/teams.ts';
import type { Call } from './call.ts';

/** Names, ids and paths are left alone, since teamd acts on those. `depends_on` may name a title. */
const PROSE = ['text', 'shownText', 'summary', 'title', 'body', 'depends_on'];

export const HIDDEN_HINT = `A secret in your text was replaced by ${HIDDEN}. If its reader needs it, name the variable or file that holds it.`;

export function withoutSecrets<Fields extends object>(fields: Fields, redact: (text: string) => string): Fields {
  const hide = (value: unknown): unknown =>
    typeof value === 'string' ? redact(value) : Array.isArray(value) ? value.map(hide) : value;
  const hidden = Object.entries(fields).flatMap(([key, value]) => (PROSE.includes(key) ? [[key, hide(value)]] : []));
  return { ...fields, ...Object.fromEntries(hidden) };
}

export const recordRedactor = ({ store, caller }: Call, { id }: Pick<Team, 'id'>) => store.redactorOf(id, caller.env);

/** What the lead or the person writes may be meant for a file or a command, so only a worker's words are changed. */
export function storableInput({ caller, store }: Pick<Call, 'caller' | 'store'>, input: object): object {
  const teamId = caller.role === 'worker' && store.members.require(caller.workerId).teamId;
  return teamId ? withoutSecrets(input, store.redactorOf(teamId)) : input;
}
