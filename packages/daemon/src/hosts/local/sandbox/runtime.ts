// Puts a policy to `@anthropic-ai/sandbox-runtime`.
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { SandboxManager, type SandboxRuntimeConfig } from '@anthropic-ai/sandbox-runtime';
import { sandboxHelpers } from '@teamd/shared/installation';
import { platform } from '@teamd/shared/platform/index';
import type { Denials } from '../../../sandbox/plan.ts';
import { type Policy, patternProblem } from '../../../sandbox/policy.ts';
import { allowedHosts } from '../../../sandbox/prelude.ts';
import { isWithin } from '../../../support/files.ts';

/** The library would leave these writable. */
const ITS_OWN = ['/tmp/claude', '/private/tmp/claude', join(homedir(), '.npm/_logs'), join(homedir(), '.claude/debug')];
const VIOLATION = /deny(?:\(\d+\))? (\S+) (.+)/;

function configOf(policy: Policy): SandboxRuntimeConfig {
  const applyPath = join(sandboxHelpers(), `apply-seccomp-${process.arch}`);
  // The library would go on without it, and leave every Unix socket open.
  if (platform.sandbox?.hasOwnNetwork && !existsSync(applyPath))
    throw new Error(`The sandbox cannot close Unix sockets on ${process.arch}.`);
  const problem = patternProblem([...policy.write, ...policy.hide]);
  if (problem) throw new Error(`${problem} Rename it, or run the gate outside with \`teamd trust --outside\`.`);
  const itsOwn = ITS_OWN.filter((path) => existsSync(path) && !policy.write.some((own) => isWithin(path, own)));
  return {
    network: { allowedDomains: allowedHosts(policy), deniedDomains: [], allowLocalBinding: true },
    filesystem: {
      allowWrite: policy.write,
      denyWrite: [...policy.protect, ...itsOwn],
      denyRead: policy.hide,
      allowRead: [...policy.reveal, ...policy.write, sandboxHelpers()],
    },
    allowPty: true,
    seccomp: { applyPath },
    javaAgentJarPath: join(sandboxHelpers(), 'srt-proxy-agent.jar'),
  };
}

function denials(): Denials {
  const all: Denials = { hosts: [], reads: [], writes: [] };
  for (const { line } of SandboxManager.getSandboxViolationStore().getViolations()) {
    const [, action = '', subject = ''] = VIOLATION.exec(line) ?? [];
    // It reports each attempt, also one to make a folder that is there.
    const isHarmless = /^\/(dev|proc)\//.test(subject) || (action.startsWith('mkdir') && existsSync(subject));
    if (action === 'network-outbound') all.hosts.push(subject.replace(/:\d+( .*)?$/, ''));
    else if (subject.startsWith('/') && !isHarmless)
      all[action.startsWith('file-read') ? 'reads' : 'writes'].push(subject);
  }
  return all;
}

interface Options {
  mayReach?: (host: string) => Promise<boolean>;
  /** Whether `denials` is wanted. */
  isWatched: boolean;
}

export async function openRuntime(policy: Policy, { mayReach, isWatched }: Options) {
  // The library puts placeholders into the folder that it is in, and sockets, whose paths must be short, into TMPDIR.
  const own = mkdtempSync('/tmp/teamd-sandbox-');
  process.on('exit', () => rmSync(own, { recursive: true, force: true }));
  process.chdir(own);
  process.env.TMPDIR = own;
  await SandboxManager.initialize(configOf(policy), mayReach && (({ host }) => mayReach(host)), isWatched);
  return {
    wrap: (script: string, shell: string) => SandboxManager.wrapWithSandbox(script, shell),
    denials,
    close: () => SandboxManager.reset(),
  };
}
