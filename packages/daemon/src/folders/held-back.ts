// Which new files stay out of a commit until their worker says that they belong in it.

import { existsSync } from 'node:fs';
import { readFile, readlink } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import { realPath } from '@teamd/shared/project';
import { decodeText } from '@teamd/shared/text-file';
import { holdsToken } from '../config/secret-shapes.ts';
import { entryAt, isWithin } from '../support/files.ts';

const MAX_BYTES = 5_000_000;

const SECRET_NAMES = [
  /^\.env($|[._-])|\.env$|^\.envrc$|^\.dev\.vars$/,
  /^id_(rsa|dsa|ecdsa|ed25519)(_sk)?$|\.(key|p12|pfx|ppk|jks|keystore|kdbx|tfstate(\.backup)?)$/,
  /^([._]netrc|\.pgpass|\.htpasswd|\.git-credentials|\.pypirc|kubeconfig)$/,
  /^\.?(credentials|secrets?)(\.(json|ya?ml|toml|ini|txt))?$/,
];
const SAMPLE_NAME = /(^|[._-])(example|sample|template|dist|defaults?)($|\.)/;

const CACHE_FOLDERS = /^(node_modules|__pycache__|\.(pytest|mypy|ruff)_cache|\.gradle|\.next|\.turbo)$/;
const CACHE_MARKS = ['CACHEDIR.TAG', 'pyvenv.cfg'];

async function leadsOutside(folder: string, link: string): Promise<boolean> {
  const target = await readlink(link);
  const end = realPath(resolve(dirname(link), target));
  // Even a whole path into the folder is one that no other checkout has.
  return isAbsolute(target) || !isWithin(folder, end) || isWithin(join(folder, '.git'), end);
}

/** In words that can follow the file's name. `secrets`: values that the worker's environment holds. */
export async function whyHeldBack(folder: string, path: string, secrets: string[]): Promise<string | undefined> {
  const file = join(folder, path);
  const entry = entryAt(file);
  const name = basename(path).toLowerCase();
  if (entry?.isSymbolicLink()) return (await leadsOutside(folder, file)) ? 'links out of the folder' : undefined;
  if (SECRET_NAMES.some((rule) => rule.test(name)) && !SAMPLE_NAME.test(name)) return 'looks like a secret';
  if (!entry?.isFile()) return undefined;
  if (entry.size > MAX_BYTES) return 'is over 5 MB';
  const text = decodeText(await readFile(file));
  const holdsSecret = holdsToken(text) || secrets.some((secret) => text.includes(secret));
  return holdsSecret ? 'seems to hold a secret' : undefined;
}

/** Leaves out what lies in a folder that a tool fills, such as `node_modules`. */
export function withoutCaches(folder: string, paths: string[]): string[] {
  const known = new Map([['.', false]]);
  const isInCache = (inner: string): boolean => {
    const answer =
      known.get(inner) ??
      (isInCache(dirname(inner)) ||
        CACHE_FOLDERS.test(basename(inner)) ||
        CACHE_MARKS.some((mark) => existsSync(join(folder, inner, mark))));
    known.set(inner, answer);
    return answer;
  };
  return paths.filter((path) => !isInCache(dirname(path)));
}
