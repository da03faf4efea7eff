// The user's own Codex settings, as Codex resolves them for a folder.
import { dirname } from 'node:path';
import * as z from 'zod';
import { hasChangedSettings } from '../changed-settings.ts';
import type { SessionSpec } from '../contract.ts';
import { maybe } from '../lenient.ts';
import { type Origin, originOf } from '../origin.ts';
import { hookStatesInCopy, trustInCopy } from './carried-over.ts';
import type { Rpc } from './rpc.ts';

const table = <Schema extends z.ZodType>(schema: Schema) => z.record(z.string(), schema).catch({});
const flag = z.boolean().catch(false);

const answer = z.object({
  config: z.object({
    developer_instructions: maybe(z.string()),
    mcp_servers: table(z.unknown()),
    sandbox_workspace_write: maybe(
      z.object({
        writable_roots: z.array(z.string()).catch([]),
        network_access: flag,
        exclude_tmpdir_env_var: flag,
        exclude_slash_tmp: flag,
      }),
    ),
    shell_environment_policy: maybe(z.object({ exclude: z.array(z.string()).catch([]), set: table(z.string()) })),
    projects: table(z.object({ trust_level: maybe(z.string()) })),
    hooks: maybe(z.object({ state: table(z.unknown()) })),
    default_permissions: maybe(z.string()),
    permissions: table(z.object({ extends: maybe(z.string()), filesystem: table(z.unknown()) })),
  }),
  layers: z.array(
    z.object({
      name: z.object({ dotCodexFolder: maybe(z.string()) }),
      disabledReason: maybe(z.string()),
      config: maybe(z.object({ mcp_servers: table(z.unknown()) })),
    }),
  ),
});

type Answer = z.infer<typeof answer>;

export type UserConfig = Answer['config'] & {
  /** Folders whose `.codex` settings Codex would load, since it trusts them, and which are left out here. */
  distrusted: string[];
  /** The levels of trust, by folder, that a copy takes from the user's checkout. */
  trust?: Record<string, string>;
  /** The same for its hooks. */
  hookStates?: Record<string, unknown>;
};

const read = async (rpc: Rpc, cwd?: string) =>
  answer.parse(await rpc.requestInTime('config/read', { cwd, includeLayers: true }));

const foldersOf = (layers: Answer['layers']) =>
  layers.flatMap(({ name }) => (name.dotCodexFolder ? dirname(name.dotCodexFolder) : []));

/** Codex cannot be asked what a folder would have if it were trusted, so the settings are those of the checkout. */
async function readForCopy(rpc: Rpc, origin: Origin, { layers }: Answer, loaded: string[]): Promise<UserConfig> {
  const [{ config }, { config: own }] = await Promise.all([read(rpc, origin.folder), read(rpc)]);
  const trust = trustInCopy(origin, own.projects);
  const loading = layers.filter((layer) => foldersOf([layer]).some((folder) => trust[folder] === 'trusted'));
  const sandbox = config.sandbox_workspace_write;
  return {
    ...config,
    distrusted: loaded.filter((folder) => !trust[folder]),
    trust,
    hookStates: hookStatesInCopy(origin, own.hooks?.state ?? {}),
    // A role must switch off those that would really start.
    mcp_servers: Object.assign({}, own.mcp_servers, ...loading.map((layer) => layer.config?.mcp_servers)),
    sandbox_workspace_write: sandbox && { ...sandbox, writable_roots: sandbox.writable_roots.map(origin.inCopy) },
  };
}

export async function readUserConfig(rpc: Rpc, spec: SessionSpec): Promise<UserConfig> {
  const here = await read(rpc, spec.cwd);
  const loaded = foldersOf(here.layers.filter(({ disabledReason }) => !disabledReason));
  const origin = originOf(spec);
  if (spec.access !== 'read-only' && !hasChangedSettings(spec, ['.codex'])) {
    return origin ? readForCopy(rpc, origin, here, loaded) : { ...here.config, distrusted: [] };
  }
  // The repository's settings are left out: a read-only worker may be looking at a stranger's branch,
  // and a worker may have written them.
  const { config } = loaded.length > 0 ? await read(rpc) : here;
  const levels = Object.entries(origin ? trustInCopy(origin, config.projects) : {});
  return {
    ...config,
    distrusted: loaded,
    trust: Object.fromEntries(levels.filter(([, level]) => level !== 'trusted')),
  };
}

/** Of a profile's `filesystem` table, the entries that forbid reading. */
function denialsIn(rules: object): [string, unknown][] {
  return Object.entries(rules).flatMap(([path, rule]): [string, unknown][] => {
    if (rule === 'deny' || rule === 'none') return [[path, rule]];
    const nested = rule && typeof rule === 'object' ? denialsIn(rule) : [];
    return nested.length > 0 ? [[path, Object.fromEntries(nested)]] : [];
  });
}

/** The paths that the user's own permission profile hides from Codex. They stay hidden from a worker. */
export function hiddenPaths(
  { default_permissions, permissions }: UserConfig,
  origin?: Origin,
): Record<string, unknown> {
  const lineage = new Set([default_permissions]);
  for (const name of lineage) lineage.add(permissions[name ?? '']?.extends);
  const denials = [...lineage].flatMap((name) => denialsIn(permissions[name ?? '']?.filesystem ?? {}));
  return Object.fromEntries([...denials, ...denials.map(([path, rule]) => [origin?.inCopy(path) ?? path, rule])]);
}
