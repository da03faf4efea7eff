import { isPlaceholder } from '../sandbox/places.ts';
import { cursor, customAcpAdapter, geminiCli, openCode } from './acp/adapter.ts';
import { isInstalledByOpenCode } from './acp/opencode/installed.ts';
import { claudeCode } from './claude/adapter.ts';
import { codex } from './codex/adapter.ts';
import type { Adapter } from './contract.ts';

export const adapters: readonly Adapter[] = [claudeCode, codex, geminiCli, openCode, cursor];

const ALIASES = new Map([
  ['claude', claudeCode.name],
  ['gemini', geminiCli.name],
]);

/** `configured` are the names in the user's config. One that is not built in is an ACP agent. */
export function adapterNamed(name: string, configured: readonly string[] = []): Adapter | undefined {
  const fullName = ALIASES.get(name) ?? name;
  const builtIn = adapters.find((adapter) => adapter.name === fullName);
  return builtIn ?? (configured.includes(name) ? customAcpAdapter(name) : undefined);
}

/** Whether a CLI puts this untracked file into a project by itself. `path` counts from `folder`. */
export const isInstalledByCli = (folder: string, path: string) =>
  isInstalledByOpenCode(folder, path) || isPlaceholder(folder, path);
