// teamd's own files, as a host gets them.

import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { digest } from '@teamd/shared/digest';
import { packageFolder } from '@teamd/shared/installation';

const PROGRAMS = /^(helper|helper-guard|relay|sandbox|lib-[\w.-]+)\.cjs$/;

export interface OwnFiles {
  hash: string;
  /** A line of JSON with each file's name and size, then their bytes, all gzipped. */
  packed: Buffer;
}

async function read(): Promise<OwnFiles> {
  const top = packageFolder();
  const programs = (await readdir(join(top, 'dist'))).filter((name) => PROGRAMS.test(name));
  const ofSandbox = (await readdir(join(top, 'dist/sandbox'))).filter((name) => !/\.\d+$/.test(name));
  const names = [
    'package.json',
    ...programs.map((name) => `dist/${name}`),
    ...ofSandbox.map((name) => `dist/sandbox/${name}`),
  ];
  const contents = await Promise.all(names.sort().map((name) => readFile(join(top, name))));
  const list = JSON.stringify(names.map((name, index) => [name, contents[index]?.length]));
  const all = Buffer.concat([Buffer.from(`${list}\n`), ...contents]);
  return { hash: digest(all, 16), packed: await promisify(gzip)(all) };
}

let known: Promise<OwnFiles> | undefined;

export function ownFiles(): Promise<OwnFiles> {
  known ??= read().catch((error: unknown) => {
    known = undefined;
    throw error;
  });
  return known;
}
