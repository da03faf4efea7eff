// Runs the comparisons of docs/performance.md. Exits 1 if one misses its target.
import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join, resolve } from 'node:path';
import { Argument, program } from 'commander';
import { loadTestCode } from './load-test-code.mjs';

const { benchmarks, describe, run, signal } = await loadTestCode('./bench/index.ts');
const names = Object.keys(benchmarks);

program
  .name('npm run bench --')
  .addArgument(new Argument('[names...]', 'the benchmarks to run').choices(names).default(names, 'all'))
  .option('--json', 'print one JSON object')
  .option(
    '--against <folder>',
    'a built checkout that takes turns with this one in wake, relay, shell, start and board',
  )
  .parse();
if (process.platform !== 'linux') program.error('The benchmark reads /proc, and so needs Linux.');

const { json, against } = program.opts();
const otherDist = against && resolve(process.env.INIT_CWD ?? '.', against, 'dist');
if (otherDist && !existsSync(join(otherDist, 'daemon.cjs')))
  program.error(`${otherDist} has no build of teamd. Run \`npm run build\` in that checkout first.`);

const machine = {
  node: process.version,
  platform: `${process.platform}-${process.arch}`,
  cores: availableParallelism(),
};
if (!json) console.log(`Node ${machine.node}, ${machine.platform}, ${machine.cores} cores`);
const results = [];
for (const name of program.processedArgs[0]) {
  if (json) console.error(`Running ${name}`);
  for (const result of await run(name, signal, otherDist)) {
    results.push(result);
    if (!json) console.log(`\n${describe(result)}`);
  }
}
if (json) console.log(JSON.stringify({ machine, results }, undefined, 2));
process.exitCode = results.every(({ targets }) => targets.every(({ isMet }) => isMet)) ? 0 : 1;
