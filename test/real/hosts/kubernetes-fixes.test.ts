// Doctor's fixes for a cluster. Each case breaks some things, and then does what doctor says.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'vitest';
import { commandsIn, fixesWorld, followFixes, run, type } from '../../support/doctor.ts';
import { copyInstallation } from '../../support/installation.ts';
import { DIST } from '../../support/world.ts';
import { documented, sharedCluster } from '../support/kubernetes/cluster.ts';
import { freePort } from '../support/kubernetes/control-plane.ts';
import { IMAGES, TOO_LITTLE_MEMORY } from '../support/kubernetes/node.ts';

const cluster = sharedCluster();
const { plane } = cluster;

/** Changes the host's entry in the config. */
const set = (settings) => (world) => {
  Object.assign(world.entry, settings);
  world.configure({ hosts: { cluster: { kubernetes: world.entry } } });
};
const logIn = (login) => (world) => world.namespace.admit(world, login);

const CASES = {
  'kubectl is missing, and then its context, server and login are wrong': {
    entry: { context: 'typo' },
    spoil: (world) => rmSync(join(world.bin, 'kubectl')),
    fixes: {
      'Install it.': async (world) => logIn({ server: `https://127.0.0.1:${await freePort()}` })(world),
      async "Set the host's `context` to one that `kubectl config get-contexts` lists."(world, { fix }) {
        const listed = await type(world, commandsIn(fix)[1]);
        set({ context: /^\* +(\S+)/m.exec(listed)[1] })(world);
      },
      "Check your network or VPN, and the host's `context`.": logIn({ user: { token: 'expired' } }),
      async 'Log in to the cluster, until `kubectl get pods` works in a terminal and asks nothing.'(world, check) {
        logIn()(world);
        await run(world, check);
      },
    },
  },
  'the login waits for the person': {
    spoil: logIn({
      user: {
        exec: {
          apiVersion: 'client.authentication.k8s.io/v1',
          command: process.execPath,
          args: ['-e', 'setInterval(() => {}, 1e6)'],
          interactiveMode: 'IfAvailable',
        },
      },
    }),
    fixes: { 'Check your network or VPN. Log in to the cluster': logIn() },
  },
  'the account has no Role': {
    role: { rules: () => [] },
    fixes: {
      "Have it bound to the Role in teamd's docs/kubernetes.md."({ namespace }) {
        const { metadata, rules } = documented().find(({ kind }) => kind === 'Role');
        const roles = `/apis/rbac.authorization.k8s.io/v1/namespaces/${namespace.name}/roles`;
        return plane.api('PATCH', `${roles}/${metadata.name}`, { rules });
      },
    },
  },
  'the namespace does not exist, and the memory is no amount': {
    entry: { namespace: 'typo' },
    spoil: (world) => logIn({ user: { token: plane.tokens.admin } })(world),
    fixes: {
      "Create it, or correct the host's `namespace`.": set({ namespace: undefined, memory: '4GB' }),
      "Correct the host's settings, or ask whoever runs the cluster.": set({ memory: TOO_LITTLE_MEMORY }),
      "Raise the host's `memory`.": set({ memory: '4Gi' }),
    },
  },
  'the pod is over the quota, and its image and secret are wrong': {
    entry: { cpu: 8, image: 'typo:1', secret: 'logins' },
    spoil: ({ namespace }) => namespace.limit({ cpu: '7' }, { cpu: '0' }),
    fixes: {
      'Lower `slots`, `cpu` or `memory`, or have the quota raised.': set({ cpu: 1 }),
      "Correct the host's `image`, or give the namespace's default service account a pull secret.": set({
        image: IMAGES.withoutNode,
      }),
      'The image needs Node 20 or later on its PATH, for user 1000.': set({ image: IMAGES.good }),
      "Create the secret in that namespace, or correct the host's `secret`.": ({ namespace }) =>
        namespace.create('secrets', { metadata: { name: 'logins' } }),
    },
  },
  'no node has room': {
    entry: { cpu: 100 },
    spoil: hurry,
    fixes: { "Lower the host's `cpu`, `memory` or `slots`, or add nodes.": (world) => set({ cpu: 1 })(calm(world)) },
  },
  'the image is slow to pull': {
    entry: { image: IMAGES.slow },
    spoil: hurry,
    fixes: {
      'A large image can take longer to pull: try again, or use a smaller one.': (world) =>
        set({ image: IMAGES.good })(calm(world)),
    },
  },
};

/** A copy of teamd that does not wait two minutes for a pod. */
function hurry(world) {
  world.dist = copyInstallation(world, { patch: [/(?<=\bSTART_MS\d*=)12e4/, '10e3'] });
}
const calm = (world) => Object.assign(world, { dist: DIST });

test.each(Object.entries(CASES))('%s', async (_, { role, entry, spoil, fixes }) => {
  const world = Object.assign(fixesWorld(), { namespace: await cluster.namespace(role), entry: {} });
  logIn()(world);
  set({ image: IMAGES.good, ...entry })(world);
  await spoil?.(world);
  await followFixes(world, { about: /^host/, fixes });
});
