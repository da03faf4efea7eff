// Puts the policy to Claude Code: its own sandbox holds the commands, and a hook of the session holds the file tools.

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { join as shellLine } from 'shlex';
import * as z from 'zod';
import { writePlan } from '../../sandbox/plan.ts';
import { hiddenVariables, mayRead, mayWrite, type Policy } from '../../sandbox/policy.ts';
import { allowedHosts, preludeOf } from '../../sandbox/prelude.ts';
import { expandHome } from '../../support/expand-home.ts';
import { findProgram } from '../../support/find-program.ts';
import type { SessionSpec } from '../contract.ts';
import { EDITING_TOOLS, READING_TOOLS } from '../role-tools.ts';
import type { ControlRequest } from './messages.ts';
import type { Settings } from './settings.ts';

const SHELLS = ['Bash', 'Monitor'];
export const HOW_TO_LEAVE = 'another host as a command reaches for it, and the rest with dangerouslyDisableSandbox.';

const effective = z.object({
  sandbox: z.object({
    enabled: z.literal(true),
    excludedCommands: z.array(z.string()).default([]),
    filesystem: z.object({ denyRead: z.array(z.string()) }),
  }),
});

export function sandboxSettings(
  policy: Policy,
  spec: SessionSpec,
): { settings: Settings; env: Record<string, string> } {
  const prelude = join(spec.runFolder, 'prelude.sh');
  writeFileSync(prelude, preludeOf(policy), { mode: 0o600 });
  // One name that the CLI does not take would void the whole file.
  const names = hiddenVariables(policy, spec.env).filter((name) => /^[A-Za-z_]\w*$/.test(name));
  const sandbox = {
    enabled: true,
    failIfUnavailable: true,
    autoAllowBashIfSandboxed: true,
    network: { allowedDomains: allowedHosts(policy), allowLocalBinding: true, allowAllUnixSockets: false },
    filesystem: {
      disabled: false,
      allowWrite: policy.write,
      denyWrite: policy.write.includes(policy.folder) ? policy.protect : [policy.folder],
      denyRead: policy.hide,
      allowRead: [...policy.reveal, ...policy.write],
    },
    credentials: { envVars: names.map((name) => ({ name, mode: 'deny' })) },
  };
  return { settings: { sandbox }, env: { CLAUDE_ENV_FILE: prelude } };
}

/** For one command in a shared folder, where the CLI's own sandbox is off. */
export function confinedCommand(policy: Policy, spec: SessionSpec, command: string): string {
  const shell = findProgram('bash', spec.env) ?? '/bin/sh';
  return shellLine([...writePlan(spec.runFolder, { policy, shell }), command]);
}

type Input = ControlRequest['request']['input'];

/** What a worker in a workspace may do unasked. The user's deny and ask rules hold whatever it says. */
export class Confinement {
  /** No settings file can switch these off. */
  readonly hooks = {
    PreToolUse: [
      {
        matcher: [...SHELLS, ...READING_TOOLS, ...EDITING_TOOLS].join('|'),
        hookCallbackIds: ['tool'],
        onFailure: 'block',
      },
    ],
    ConfigChange: [{ matcher: 'project_settings|local_settings|skills', hookCallbackIds: ['config'] }],
  };
  /** The first word of each command that the user's settings take out of the sandbox. */
  private excluded: string[] = [];

  constructor(
    private readonly policy: Policy,
    private readonly spec: SessionSpec,
  ) {}

  /** Returns what is wrong with the settings as the CLI has joined them. One unknown value makes it drop a file. */
  confirm(settings: unknown): string | undefined {
    const { sandbox } = effective.safeParse(settings).data ?? {};
    if (!sandbox || !this.policy.hide.every((path) => sandbox.filesystem.denyRead.includes(path)))
      return "This Claude Code did not apply the worker's sandbox. Update it, or ask its administrator.";
    this.excluded = sandbox.excludedCommands.map((pattern) => /^[^\s:*]*/.exec(pattern.trim())?.[0] ?? '');
    return undefined;
  }

  leaves(tool: string, { command, dangerouslyDisableSandbox }: Input): boolean {
    if (!SHELLS.includes(tool)) return false;
    const plain = String(command).replace(/['"\\]/g, '');
    return Boolean(dangerouslyDisableSandbox) || this.excluded.some((word) => plain.includes(word));
  }

  /** For a request of the CLI's own, such as about `rm -rf *`, that no rule or hook of the user's is behind. */
  covers({ tool_name, input, decision_reason_type, matched_ask_rule, hook_asked }: ControlRequest['request']): boolean {
    const isUsers = Boolean(matched_ask_rule) || hook_asked || decision_reason_type !== 'safetyCheck';
    return tool_name === 'Bash' && !isUsers && !this.leaves(tool_name, input);
  }

  answerHook({ hook_event_name, tool_name, tool_input, cwd }: Input): object {
    if (hook_event_name !== 'PreToolUse') return { decision: 'block', reason: 'A worker keeps its first settings.' };
    const input = z.record(z.string(), z.unknown()).catch({}).parse(tool_input);
    const permissionDecision = this.decide(String(tool_name), input, typeof cwd === 'string' ? cwd : this.spec.cwd);
    const reason = permissionDecision === 'deny' && 'The sandbox hides that path, or one under it.';
    return {
      hookSpecificOutput: {
        hookEventName: 'PreToolUse',
        permissionDecision,
        permissionDecisionReason: reason || undefined,
      },
    };
  }

  private decide(tool: string, input: Input, cwd: string): 'allow' | 'ask' | 'deny' | undefined {
    if (SHELLS.includes(tool)) {
      // In auto mode a classifier would decide on these.
      const namesHosts = Array.isArray(input.allowed_domains) && input.allowed_domains.length > 0;
      if (input.dangerouslyDisableSandbox || namesHosts) return 'ask';
      if (typeof input.command !== 'string') return undefined;
      return this.leaves(tool, input) ? 'ask' : 'allow';
    }
    const given = String(input.file_path ?? input.notebook_path ?? input.path ?? '.');
    const path = expandHome(given.trim(), this.spec.env);
    if (EDITING_TOOLS.includes(tool)) return mayWrite(this.policy, cwd, path) ? 'allow' : 'ask';
    if (!READING_TOOLS.includes(tool)) return undefined;
    // A pattern can start from a folder of its own.
    const base = tool === 'Glob' ? /^[^*?[{]*\//.exec(String(input.pattern))?.[0] : undefined;
    return mayRead(this.policy, cwd, base?.startsWith('/') ? base : base ? `${path}/${base}` : path) ? 'allow' : 'deny';
  }
}
