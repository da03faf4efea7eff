// The sandbox of this machine: whether there is one, and what it allows.
import { mkdtempSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Environment } from '@teamd/shared/names';
import type { HomePaths } from '@teamd/shared/paths';
import { platform, userHome } from '@teamd/shared/platform/index';
import { realPath } from '@teamd/shared/project';
import { oneLine } from '@teamd/shared/text';
import { execa } from 'execa';
import { writePlan } from '../../../sandbox/plan.ts';
import { type Policy, patternProblem } from '../../../sandbox/policy.ts';
import { remove } from '../../../support/files.ts';
import { findProgram } from '../../../support/find-program.ts';
import type { Confinement, SandboxSupport } from '../../contract.ts';
import { type Place, policyOf } from './policies.ts';
import { askForRegistries } from './registries.ts';

const NO_SANDBOX = { detail: 'This system has no sandbox.', fix: 'Run teamd under WSL 2 to have one.' };
const INSTALLERS = {
  'apt-get': 'sudo apt-get install',
  dnf: 'sudo dnf install',
  pacman: 'sudo pacman -S',
  zypper: 'sudo zypper install',
  apk: 'sudo apk add',
};
const NO_WHICH = 'Install `which`: the sandbox finds its programs with it.';
const NO_NAMESPACES =
  'Allow user namespaces. On Ubuntu: `sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0`. In a container that is itself the sandbox, set `sandbox: {enabled: false}`.';

/** husky keeps its own scripts one level below the project's. */
async function hooksFolderOf({ cwd, env }: Pick<Place, 'cwd' | 'env'>): Promise<string> {
  const question = ['rev-parse', '--path-format=absolute', '--git-path', 'hooks'];
  const { stdout = '' } = await execa('git', question, { cwd, env, extendEnv: false, reject: false, stdin: 'ignore' });
  return stdout && realPath(stdout.replace(/(\.husky)\/_$/, '$1'));
}

export class LocalSandbox {
  /** By PATH. One that failed is forgotten, since the person may fix it at any moment. */
  readonly #trials = new Map<string | undefined, Promise<string | undefined>>();
  /** By team. */
  readonly #registries = new Map<string, Promise<URL[]>>();

  constructor(private readonly paths: HomePaths) {}

  async support(env: Environment): Promise<SandboxSupport> {
    const { sandbox } = platform;
    if (!sandbox) return { obstacle: NO_SANDBOX };
    const problem = patternProblem([this.paths.home, userHome(env)].map(realPath));
    if (problem) return { obstacle: { detail: problem, fix: 'Rename that folder.' } };
    const missing = Object.entries(sandbox.programs).flatMap(([program, name]) =>
      findProgram(program, env) ? [] : name,
    );
    if (missing.length > 0) {
      const [, install = INSTALLERS['apt-get']] =
        Object.entries(INSTALLERS).find(([name]) => findProgram(name, env)) ?? [];
      const detail = `The sandbox lacks ${missing.join(', ')}.`;
      return { obstacle: { detail, fix: `Run \`${install} ${missing.join(' ')}\`.` } };
    }
    const trial = this.#trials.get(env.PATH) ?? this.#try(env);
    this.#trials.set(env.PATH, trial);
    const complaint = await trial.catch(String);
    if (complaint === undefined) return { separateNetworks: sandbox.hasOwnNetwork ? availableParallelism() : 1 };
    this.#trials.delete(env.PATH);
    const fix = findProgram('which', env) ? NO_NAMESPACES : NO_WHICH;
    return { obstacle: { detail: `The sandbox does not start: ${JSON.stringify(complaint)}.`, fix } };
  }

  async policy(confinement: Confinement, place: Omit<Place, 'hooks'>): Promise<Policy> {
    const { teamId } = confinement;
    const registries = this.#registries.get(teamId) ?? askForRegistries(place.env, '/');
    this.#registries.set(teamId, registries);
    const hooks = confinement.kind === 'shared' ? await hooksFolderOf(place) : '';
    return policyOf(confinement, { ...place, hooks }, this.paths, await registries);
  }

  /** Resolves with why an empty command did not run in it. */
  async #try(env: Environment): Promise<string | undefined> {
    const folder = mkdtempSync(join(tmpdir(), 'teamd-trial-'));
    const none = { protect: [], hide: [], reveal: [], hosts: [], ports: [], keptVariables: [], variables: {} };
    const policy = { ...none, folder, isShared: false, temp: folder, write: [folder] };
    const [node = '', ...args] = writePlan(folder, { policy, shell: '/bin/sh' });
    const options = { cwd: folder, env, extendEnv: false, reject: false, stdin: 'ignore' } as const;
    const { failed, stderr, shortMessage } = await execa(node, [...args, ':'], options).finally(() => remove(folder));
    return failed ? oneLine(stderr || shortMessage || '', 300) : undefined;
  }
}
