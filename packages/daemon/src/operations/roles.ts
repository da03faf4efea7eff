import { resolve } from 'node:path';
import type { Environment } from '@teamd/shared/names';
import { findRole, listRoles, type Role } from '../roles/catalogue.ts';
import type { Caller, Handler } from './call.ts';

/** A relative AGENTS_DIR starts where the caller runs, whichever folder the agent is to work in. */
export function rolesEnvironment({ env, cwd }: Caller): Environment {
  return env.AGENTS_DIR ? { ...env, AGENTS_DIR: resolve(cwd, env.AGENTS_DIR) } : env;
}

function shown({ isFromRepository: _, notes, ...role }: Role) {
  return { ...role, notes: notes?.length ? notes : undefined };
}

export const roles: Handler<'roles', 'paths'> = ({ name }, { caller, paths }) => {
  const env = rolesEnvironment(caller);
  if (name !== undefined) return { roles: [shown(findRole(name, caller.project, env, paths))], problems: [] };
  const found = listRoles(caller.project, env, paths);
  return { roles: found.roles.map((role) => ({ ...shown(role), prompt: undefined })), problems: found.problems };
};
