// Records a team in the middle of its work, as the teamd in the given `dist` folder stores it. The test of the
// migration opens the result.
import { resolve } from 'node:path';
import { program } from 'commander';
import { loadTestCode } from './load-test-code.mjs';

const [dist] = program.argument('<dist>', 'the built programs of a release').parse().args;
const { record } = await loadTestCode('./test/support/released-store/record.ts');
await record(resolve(dist), resolve('test/support/released-store'));
