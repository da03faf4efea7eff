// Checks the imports, the declared dependencies, the daemon's use of time and the places of the tests.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { findProblems } from './problems.mjs';

const listed = execFileSync('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard']);
const paths = String(listed).split('\0').filter(existsSync);
const problems = findProblems(paths, (path) => readFileSync(path, 'utf8'));
for (const problem of problems) console.error(problem);
process.exitCode = problems.length > 0 ? 1 : 0;
