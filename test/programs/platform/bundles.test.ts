import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

// `import { z } from 'zod'` keeps the whole library, which slows each start. `import * as z` keeps what is used.
test.each(['daemon', 'relay', 'commands'])('%s.cjs leaves out the parts of zod that it does not use', (program) => {
  const bundle = readFileSync(new URL(`../../../dist/${program}.cjs`, import.meta.url), 'utf8');
  expect(bundle.includes('Ung\\xFCltige Eingabe')).toBe(false);
});
