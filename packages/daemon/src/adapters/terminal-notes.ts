// A CLI in the person's terminal tells teamd nothing. So it is given a hook that notes which conversation it is in.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { nodePath } from '@teamd/shared/installation';
import { readTextFile } from '@teamd/shared/text-file';
import { parseObject } from '@teamd/shared/wire/lines';
import type { Program } from './contract.ts';

const NOTES = 'conversations.jsonl';

/** It gets a JSON object as its last argument or on stdin, and keeps only these fields, so none of what is said. */
export function noteTaker(folder: string, fields: string[]): Program {
  const script = `const fs = require('fs'); const [, file, given = fs.readFileSync(0)] = process.argv;
fs.appendFileSync(file, JSON.stringify(JSON.parse(given), ${JSON.stringify(fields)}) + '\\n')`;
  return { command: nodePath(), args: ['-e', script, join(folder, NOTES)] };
}

export function notesIn(folder: string): Record<string, unknown>[] {
  const path = join(folder, NOTES);
  const lines = existsSync(path) ? readTextFile(path).split('\n') : [];
  return lines.map((line) => parseObject(line)).filter((note) => note !== undefined);
}
