// What the source may import. Beyond this table, a package imports only its own files and what its package.json declares.

export const PACKAGES = ['sqlite', 'shared', 'relay', 'hooks', 'daemon', 'cli', 'web'];

/** The daemon's folders, from the top. Each imports only itself and the floors below. `.` is the files at its root. */
export const DAEMON_FLOORS = [
  ['.'],
  ['servers'],
  ['operations'],
  ['reconcile', 'history'],
  ['progress'],
  ['teams'],
  ['landing'],
  ['tasks'],
  ['leads'],
  ['workers'],
  ['folders'],
  ['mail', 'roles', 'git', 'github'],
  ['hosts'],
  ['adapters'],
  ['sandbox'],
  ['store', 'config'],
  ['support'],
];

const allBut = (name) => PACKAGES.filter((other) => other !== name);
const SPAWNERS = ['daemon/hosts/local', 'shared', 'relay', 'hooks', 'cli'];

/** What only some may import. A path leaves out `packages/` and `src/`, and covers all that is under it. */
export const ONLY_FOR = {
  '@modelcontextprotocol': ['relay'],
  'node-ipc': ['shared/wire/ipc'],
  'better-sqlite3': ['daemon/store', 'cli/doctor'],
  '@anthropic-ai/sandbox-runtime': ['daemon/hosts/local/sandbox/runtime'],
  execa: SPAWNERS,
  'node/child_process': SPAWNERS,
  'daemon/hosts/local': ['daemon/.', 'daemon/hosts/local'],
  // The hook runs in every conversation, so it must start quickly.
  zod: ['shared/operations', 'daemon'],
  'shared/operations': allBut('hooks'),
  'shared/wire/ipc': allBut('hooks'),
  // The page runs in a browser.
  node: allBut('web'),
};

/** The one file of the daemon that reads the time or sets a timer. */
export const CLOCK = 'daemon/support/clock';

/** A test outside `test/TIER/SUBJECT/` would never run. */
export const TIERS = ['rules', 'programs', 'slow', 'long', 'page', 'real', 'package'];
