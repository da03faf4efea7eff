import { describe } from 'vitest';
import { adapterContract } from '../support/contract-suite.ts';
import { sshSite } from '../support/sites.ts';
import { vendors } from '../support/vendors/index.ts';

/** The suite expects commands to ask, and in a workspace's sandbox they would not. */
const config = { sandbox: { enabled: false } };

describe.each(vendors)('$adapter over ssh', (vendor) => adapterContract(vendor, () => sshSite(vendor, { config })));
