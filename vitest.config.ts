import { defineConfig } from 'vitest/config';

const tier = (name: string, testTimeout: number, more = {}) => ({
  extends: true as const,
  test: { name, include: [`test/${name}/*/*.test.ts`], testTimeout, ...more },
});

export default defineConfig({
  test: {
    hookTimeout: 60_000,
    maxWorkers: 2,
    projects: [
      tier('rules', 60_000),
      tier('programs', 60_000),
      tier('slow', 60_000),
      tier('page', 120_000),
      tier('real', 180_000),
      // Its files share the installed copies, and one of them breaks those for a moment.
      tier('package', 180_000, { fileParallelism: false }),
    ],
  },
});
