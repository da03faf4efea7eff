// What Linux and macOS have in common.
import { posix as path } from 'node:path';
import { limits } from '../limits.ts';
import type { Platform } from './contract.ts';

const SHELL = '/bin/sh';

export const UNTIL_INPUT_ENDS = [SHELL, '-c', 'read line'];

export const posix = {
  socketOf: (home) => path.join(home, 'daemon.sock'),
  addressOf: (socket) => socket,
  maxSocketBytes: limits.socketPathBytes,
  isSocketAFile: true,
  trustProcessMs: 0,
  hasProcessGroups: true,
  hasExec: true,
  launchEnvironment: (_command, _args, env) => env,
  systemShell: SHELL,
  shell: () => SHELL,
  variablePrefix: (name, value) => `${name}=${value}`,
  hasFileModes: true,
  homeVariable: 'HOME',
  posixPath: (absolute) => absolute,
  replaceFile: (work) => work(),
} satisfies Partial<Platform>;
