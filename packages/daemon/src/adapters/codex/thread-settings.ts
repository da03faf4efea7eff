// The settings of a worker's thread. They are laid over the user's for this thread alone, and reach no file.
import { basename } from 'node:path';
import { HOOK_TOOL, SERVER_NAME } from '@teamd/shared/names';
import type { Policy } from '../../sandbox/policy.ts';
import type { SessionSpec } from '../contract.ts';
import { originOf } from '../origin.ts';
import { canEdit } from '../role-tools.ts';
import { sandboxRule } from '../sandbox-rule.ts';
import { HOW_TO_LEAVE, profileOf, sandboxConfig } from './sandbox.ts';
import { chooseTools, type ToolChoice } from './tools.ts';
import { hiddenPaths, type UserConfig } from './user-config.ts';

/** Less than the handshake may take, so that a relay that hangs costs the tools and not the worker. */
const RELAY_START_S = 20;

const UNTRUSTED_NOTE = 'If the repository has an AGENTS.md, read it before you start.';

/** These reach other agents and later turns behind the team's back, install things, or never give up. */
const WITHHELD = {
  'agents.enabled': false,
  'features.goals': false,
  'features.sleep_tool': false,
  'features.tool_suggest': false,
  'features.skill_mcp_dependency_install': false,
  'features.unbounded_connection_retries': false,
};

/** These bring MCP servers and hooks that `mcp_servers` does not list. */
const NO_EXTENSIONS = { 'features.apps': false, 'features.plugins': false };

/** Nothing leaves the sandbox. A role may still name an MCP server, whose tools are asked about. */
const ONLY_MCP_ASKS = {
  granular: {
    mcp_elicitations: true,
    sandbox_approval: false,
    rules: false,
    skill_approval: false,
    request_permissions: false,
  },
};

/** A table of the same name in the user's settings is merged in, so all that could narrow it is spelled out. */
function relayServer({ relay, relayEnv, teamTools }: SessionSpec, required: boolean) {
  return {
    ...relay,
    env: relayEnv,
    enabled: true,
    // Without it the first turn does not wait for the tools.
    required,
    startup_timeout_sec: RELAY_START_S,
    enabled_tools: teamTools,
    disabled_tools: [],
    tools: Object.fromEntries(teamTools.map((name) => [name, { approval_mode: 'approve' }])),
    // Else the model has to search for the tools, or call them from a script.
    omit_tools_from: ['deferred', 'code_mode'],
  };
}

function otherServers(user: UserConfig, kept: string[] | undefined) {
  const dropped = kept ? Object.keys(user.mcp_servers).filter((name) => !kept.includes(name)) : [];
  return Object.fromEntries(dropped.map((name) => [name, { enabled: false }]));
}

function projectsOf({ distrusted, trust = {} }: UserConfig) {
  const levels = [...Object.entries(trust), ...distrusted.map((folder) => [folder, 'untrusted'])];
  return Object.fromEntries(levels.map(([folder, level]) => [folder, { trust_level: level }]));
}

export class ThreadSettings {
  readonly instructions: string;
  /** The permission profile that the thread opens with. */
  readonly openingProfile: string;
  /** Named after the run, so that no file of a repository can add to it. */
  private readonly ownProfile: string;
  private readonly tools: ToolChoice;
  private readonly policy: Policy | undefined;

  constructor(
    private readonly spec: SessionSpec,
    private readonly user: UserConfig,
  ) {
    this.tools = chooseTools(spec);
    this.policy = this.tools.access === 'edit' ? spec.sandbox : undefined;
    this.ownProfile = `teamd-${basename(spec.runFolder)}`;
    this.openingProfile = this.tools.access === 'read-only' ? this.ownProfile : ':read-only';
    // Codex does not load the AGENTS.md of a folder that is marked as untrusted.
    const note = user.distrusted.length > 0 && UNTRUSTED_NOTE;
    const rule = this.policy && sandboxRule(this.policy, HOW_TO_LEAVE);
    this.instructions = [user.developer_instructions, spec.instructions, rule, note].filter(Boolean).join('\n\n');
  }

  /** Every thread opens read-only: Codex marks the folder of a writable one as trusted in the user's config.toml. */
  opening(isRelayRequired: boolean) {
    const { spec, user, tools } = this;
    return {
      cwd: spec.cwd,
      model: spec.model,
      developerInstructions: this.instructions,
      permissions: this.openingProfile,
      // With "never", Codex would refuse what it holds to be dangerous, such as `rm -rf`, even at full access.
      approvalPolicy: tools.access === 'read-only' ? ONLY_MCP_ASKS : 'on-request',
      approvalsReviewer: 'user',
      config: {
        ...WITHHELD,
        ...(this.policy && sandboxConfig(this.policy, spec, user)),
        ...(tools.servers && NO_EXTENSIONS),
        ...(!tools.hasShell && { 'features.shell_tool': false }),
        ...(!tools.hasWebSearch && { web_search: 'disabled' }),
        model_reasoning_effort: spec.effort,
        mcp_servers: { ...otherServers(user, tools.servers), [SERVER_NAME]: relayServer(spec, isRelayRequired) },
        projects: projectsOf(user),
        ...(user.hookStates && { hooks: { state: user.hookStates } }),
        permissions: { [this.ownProfile]: this.profile() },
      },
    };
  }

  /** The same rights, for the interactive CLI, which takes all as config. */
  inTerminal(): Record<string, unknown> {
    const { approvalPolicy, config } = this.opening(false);
    return {
      ...config,
      // teamd's installed hooks call this tool, which no model is shown. Codex would show each of them as failed.
      mcp_servers: {
        ...config.mcp_servers,
        [SERVER_NAME]: relayServer({ ...this.spec, teamTools: [HOOK_TOOL] }, false),
      },
      approval_policy: approvalPolicy,
      approvals_reviewer: 'user',
      default_permissions: this.tools.access === 'full' ? ':danger-full-access' : this.ownProfile,
    };
  }

  /** What the open thread is given on top of reading. */
  widening(): object | undefined {
    if (this.tools.access === 'read-only') return undefined;
    if (this.tools.access === 'full') return { sandboxPolicy: { type: 'dangerFullAccess' } };
    const hides = Object.keys(hiddenPaths(this.user)).length > 0;
    if (this.policy || hides || !canEdit(this.spec.tools)) return { permissions: this.ownProfile };
    const own = this.user.sandbox_workspace_write;
    return {
      sandboxPolicy: {
        type: 'workspaceWrite',
        writableRoots: own?.writable_roots,
        networkAccess: own?.network_access,
        excludeTmpdirEnvVar: own?.exclude_tmpdir_env_var,
        excludeSlashTmp: own?.exclude_slash_tmp,
      },
    };
  }

  private profile(): object {
    const hidden = hiddenPaths(this.user, originOf(this.spec));
    if (this.policy) return profileOf(this.policy, this.user, hidden);
    if (this.tools.access !== 'read-only' && canEdit(this.spec.tools))
      return { extends: ':workspace', filesystem: hidden };
    // A command that a rule of the user's allows runs outside the sandbox, unless some path is hidden.
    return { filesystem: { ':root': 'read', ...hidden, [this.spec.runFolder]: 'deny' } };
  }
}
