import * as z from 'zod';
import { probablyMeant } from '../config/spelling.ts';
import type { Role } from './role.ts';
import { onlyReads } from './tools.ts';

const NARROWEST_FIRST = ['read-only', 'edit', 'full'] as const;

const READ_ONLY = /^read[-_ ]?only$/i;

export const ACCESS_WORD = z
  .string()
  .transform((level) => level.toLowerCase().replace(READ_ONLY, 'read-only'))
  .pipe(z.enum(NARROWEST_FIRST));

/** The key of `limiting` that an unknown key was probably meant as. To ignore that one would widen rights. */
export function limitMeantBy(key: string, value: unknown, limiting: readonly string[]): string | undefined {
  return probablyMeant(key, limiting) ?? (typeof value === 'string' && READ_ONLY.test(value) ? 'access' : undefined);
}

export const withAccessOfTools = (role: Role): Role =>
  onlyReads(role.tools) ? { ...role, access: 'read-only' } : role;

export function narrowest(...levels: Role['access'][]): Role['access'] {
  return NARROWEST_FIRST.find((level) => levels.includes(level));
}

/** Whoever asks for `explore` counts on its limits, so a repository's role of that name keeps them. */
export function confined(role: Role, replaced: Role | undefined): Role {
  const notes = [...(role.notes ?? [])];
  if (role.access === 'full') notes.push('"access: full" is ignored in a role from a repository.');
  const [own, ceiling] = [role.access, replaced?.access].map((level) => (level === 'full' ? undefined : level));
  const access = narrowest(own, ceiling);
  const allowed = replaced?.tools;
  const tools = allowed ? (role.tools ?? allowed).filter((tool) => allowed.includes(tool)) : role.tools;
  if (access !== own || tools?.length !== role.tools?.length) {
    notes.push(`It keeps the limits of the role that it replaces (${replaced?.source}).`);
  }
  return { ...role, access, tools, notes };
}
