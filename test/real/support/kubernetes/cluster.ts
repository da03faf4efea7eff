// A cluster for the tests of one file, and in it a namespace for each test, set up as docs/kubernetes.md says.
import {
  chmodSync,
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, onTestFinished } from 'vitest';
import which from 'which';
import { parseAllDocuments } from 'yaml';
import type { Scratch } from '../../../support/scratch.ts';
import { until } from '../../../support/until.ts';
import { REPOSITORY } from '../../../support/world.ts';
import { ControlPlane, KUBERNETES_BIN } from './control-plane.ts';
import { pathOf, StandInNode } from './node.ts';

const START_MS = 180_000;

/** The manifests in the manual. */
export const documented = () =>
  Array.from(
    readFileSync(join(REPOSITORY, 'docs/kubernetes.md'), 'utf8').matchAll(
      /^```yaml kubernetes\n(apiVersion:.*?)^```/gms,
    ),
  )
    .flatMap(([, text]) => parseAllDocuments(text))
    .map((document) => document.toJS());

const PLURALS = { Role: 'roles', RoleBinding: 'rolebindings', NetworkPolicy: 'networkpolicies' };

/** Node, git, a few tools and the fake agent CLI. Returns its PATH. */
function buildImage(folder: string): string {
  const bin = join(folder, 'bin');
  mkdirSync(bin, { recursive: true });
  cpSync(join(REPOSITORY, 'test/fakes'), join(folder, 'fakes'), { recursive: true });
  symlinkSync(process.execPath, join(bin, 'node'));
  for (const program of ['sh', 'git', 'mkdir', 'cat', 'sleep']) symlinkSync(which.sync(program), join(bin, program));
  writeFileSync(join(bin, 'claude'), `#!/bin/sh\nexec node '${folder}/fakes/claude/main.mjs' "$@"\n`, { mode: 0o755 });
  return bin;
}

class Namespace {
  constructor(
    private readonly plane: ControlPlane,
    private readonly node: StandInNode,
    readonly name: string,
  ) {}

  create(plural: string, body: object) {
    return this.plane.api('POST', `/api/v1/namespaces/${this.name}/${plural}`, body);
  }

  async pods() {
    return (await this.plane.api('GET', `/api/v1/namespaces/${this.name}/pods`)).items;
  }

  /** All that have ever been placed. */
  placed() {
    return this.node.placed.filter(({ metadata }) => metadata.namespace === this.name);
  }

  untilPods(count: number) {
    const what = async () => `${count} pods, not ${(await this.pods()).map(({ metadata }) => metadata.name)}`;
    return until(what, () => this.pods().then((pods) => pods.length === count && pods));
  }

  /** No controller counts here. The API server adds each new pod to `used`. */
  async limit(hard: Record<string, string>, used: Record<string, string>) {
    const path = `/api/v1/namespaces/${this.name}/resourcequotas/share`;
    await this.plane
      .api('GET', path)
      .catch(() => this.create('resourcequotas', { metadata: { name: 'share' }, spec: { hard } }));
    await this.plane.api('PATCH', `${path}/status`, { status: { hard, used } });
  }

  /** Gives a scratch home kubectl and a kubeconfig, as `pat` unless `user` says otherwise. */
  admit(scratch: Scratch, { user = { token: this.plane.tokens.pat }, server = undefined } = {}) {
    const config = this.plane.kubeconfig(user, { server, namespace: this.name });
    const calls = join(scratch.root, 'kubectl-calls');
    const script = `#!/bin/sh\necho "$*" >> '${calls}'\nexec '${KUBERNETES_BIN}/kubectl' "$@"\n`;
    scratch.write(join(scratch.bin, 'kubectl'), script, 0o755);
    return {
      kubeconfig: scratch.write(join(scratch.home, '.kube/config'), config, 0o600),
      commandLines: () => (existsSync(calls) ? readFileSync(calls, 'utf8').split('\n') : []),
    };
  }
}

export function sharedCluster() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'k8s-')));
  chmodSync(folder, 0o755);
  const plane = new ControlPlane(mkdtempSync(join(folder, 'plane')));
  const node = new StandInNode(plane, folder, buildImage(join(folder, 'image')));
  let count = 0;

  beforeAll(() => plane.start().then(() => node.start()), START_MS);
  afterAll(async () => {
    await node.stop().finally(() => plane.stop());
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  });

  /** `rules` may change the Role. */
  async function namespace({ rules = (all) => all } = {}): Promise<Namespace> {
    const made = new Namespace(plane, node, `agents-${++count}`);
    const { name } = made;
    for (const { kind, apiVersion, metadata, ...body } of documented()) {
      if (kind === 'Role') body.rules = rules(body.rules);
      if (kind === 'Namespace') await plane.api('POST', '/api/v1/namespaces', { metadata: { ...metadata, name } });
      else {
        const path = `/apis/${apiVersion}/namespaces/${name}/${PLURALS[kind]}?fieldValidation=Strict`;
        await plane.api('POST', path, { ...body, metadata: { ...metadata, namespace: name } });
      }
    }
    onTestFinished(async () => {
      for (const pod of await made.pods()) await plane.api('DELETE', pathOf(pod)).catch(() => {});
    });
    return made;
  }

  return { plane, node, namespace };
}
