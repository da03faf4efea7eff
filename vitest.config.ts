import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';

/** Small files that run for long. Vitest starts the largest first, which would leave these to run alone at the end. */
const LONG_RUNS = /\/test\/slow\/(simulation|chaos)\/|\/(contract|same-rules)\.test\.ts$/;

class LongRunsFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    const rank = ({ moduleId }: TestSpecification) => (LONG_RUNS.test(moduleId) ? 0 : 1);
    return (await super.sort(files)).sort((a, b) => rank(a) - rank(b));
  }
}

const tier = (name: string, testTimeout: number, more = {}) => ({
  extends: true as const,
  test: { name, include: [`test/${name}/*/*.test.ts`], testTimeout, ...more },
});

export default defineConfig({
  test: {
    hookTimeout: 60_000,
    maxWorkers: 2,
    sequence: { sequencer: LongRunsFirst },
    projects: [
      // Loading the core anew for each file would take a third of the time. A test that mocks a module goes in `slow`.
      tier('rules', 60_000, { isolate: false }),
      tier('programs', 60_000),
      tier('slow', 60_000),
      tier('long', 300_000),
      tier('page', 120_000),
      tier('real', 180_000),
      tier('package', 180_000, { fileParallelism: false, maxConcurrency: 3 }),
    ],
  },
});
