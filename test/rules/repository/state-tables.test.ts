import { readdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { expect, test } from 'vitest';
import { TASK_TRANSITIONS } from '../../../packages/daemon/src/tasks/transitions.ts';
import { WORKER_TRANSITIONS } from '../../../packages/daemon/src/workers/transitions.ts';
import { REPOSITORY } from '../../support/world.ts';

const DAEMON = join(REPOSITORY, 'packages/daemon/src');

/** The short names that the page gives to sets of states. */
const GROUPS = {
  present: ['starting', 'running'],
  'in the team': ['starting', 'running', 'dead', 'failed'],
  open: ['pending', 'preparing', 'in_progress', 'checking', 'in_review', 'landing'],
};

function documented(heading) {
  const page = readFileSync(join(REPOSITORY, 'docs/architecture.md'), 'utf8');
  const section = page.split(/^## /m).find((text) => text.startsWith(heading));
  const rows = [...section.matchAll(/^\| (`[^|]+`) \| ([^|]+) \|([^|]*)\|[^|]+\|\r?$/gm)];
  return rows.flatMap(([, names, from, to]) => {
    const states = from.split(', ').flatMap((word) => GROUPS[word] ?? word);
    return names.split(', ').map((name) => [name.slice(1, -1), { from: states.sort(), to: to.trim() || undefined }]);
  });
}

test.each([
  ["A worker's state", WORKER_TRANSITIONS],
  ["A task's state", TASK_TRANSITIONS],
])('%s in docs/architecture.md is the table in the code', (heading, table) => {
  const coded = Object.entries(table).map(([name, { from, to }]) => [name, { from: from.toSorted(), to }]);
  expect(Object.fromEntries(documented(heading))).toEqual(Object.fromEntries(coded));
});

test.each([
  ['workers', /\bworkers\.(insert|write)\(/],
  ['tasks', /\btasks\.(insert|write|erase)\(/],
])('the state of %s has one writer', (folder, writing) => {
  const sources = readdirSync(DAEMON, { recursive: true }).filter((path) => path.endsWith('.ts'));
  const writers = sources.filter((path) => writing.test(readFileSync(join(DAEMON, path), 'utf8')));
  expect(writers).toEqual([`${folder}${sep}transitions.ts`]);
});
