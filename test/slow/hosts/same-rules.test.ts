// The tests of workspaces and landing once more, with the workspaces on one host and the gates on another.
import { describe } from 'vitest';
import { placeOnHosts } from '../../support/core/repository.ts';

placeOnHosts();

describe.each(['workspaces', 'conflicts', 'keeping', 'submodules', 'lfs', 'hooks', 'reviews'])(
  '%s',
  async (subject) => {
    await import(`../landing/${subject}.test.ts`);
  },
);
