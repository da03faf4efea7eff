import { statSync } from 'node:fs';
import { TeamdError } from '@teamd/shared/errors';
import type { Environment } from '@teamd/shared/names';
import type { OutputOf } from '@teamd/shared/operations/table';
import type { Adapter, Program } from '../adapters/contract.ts';
import { adapterNamed, adapters } from '../adapters/registry.ts';
import type { Settings } from '../config/settings.ts';
import { suggestion } from '../config/spelling.ts';
import { locateCli } from '../hosts/locate-cli.ts';
import { findProgram } from '../support/find-program.ts';

export function checkFolder(folder: string): string {
  try {
    if (statSync(folder).isDirectory()) return folder;
  } catch {
    // Missing, or under a file.
  }
  throw new TeamdError('not_found', `The folder ${folder} does not exist. Create it, or pass another \`cwd\`.`);
}

/** The built-in ones, and those of the user's config. */
function allAdapters(settings: Settings): Adapter[] {
  const configured = Object.keys(settings.adapters);
  return [...new Set([...adapters, ...configured.flatMap((name) => adapterNamed(name, configured) ?? [])])];
}

export function chooseAdapter(name: string, settings: Settings): Adapter {
  const adapter = adapterNamed(name, Object.keys(settings.adapters));
  if (adapter) return adapter;
  const known = allAdapters(settings)
    .map((one) => one.name)
    .join(', ');
  throw new TeamdError('invalid', `There is no adapter "${name}". Use one of: ${known}.`);
}

/** The entry of a setting that maps adapters, under any of the adapter's names. */
export function entryFor<Value>(adapter: Adapter, setting: Record<string, Value>): Value | undefined {
  return Object.entries(setting).find(([name]) => (adapterNamed(name)?.name ?? name) === adapter.name)?.[1];
}

/** An entry of `default_models` whose adapter does not exist would never apply. */
export function unusedModels(settings: Settings): string[] {
  const names = allAdapters(settings).map(({ name }) => name);
  return Object.keys(settings.default_models)
    .filter((name) => !adapterNamed(name, Object.keys(settings.adapters)))
    .map((name) => `"${name}" in default_models is no adapter, and is ignored. ${suggestion(name, names)}`);
}

export function configuredProgram(adapter: Adapter, settings: Settings): Program {
  return entryFor(adapter, settings.adapters) ?? { command: adapter.command, args: [] };
}

export function locateProgram(adapter: Adapter, settings: Settings, env: Environment): Program {
  return locateCli(adapter, configuredProgram(adapter, settings), env);
}

export function checkAdapters(settings: Settings, env: Environment): OutputOf<'settings_check'>['adapters'] {
  const defaultAdapter = chooseAdapter(settings.default_adapter, settings);
  return allAdapters(settings).map((adapter) => {
    const { command } = configuredProgram(adapter, settings);
    const path = findProgram(command, env);
    return { name: adapter.name, command, isDefault: adapter === defaultAdapter, path, fix: adapter.installHint };
  });
}
