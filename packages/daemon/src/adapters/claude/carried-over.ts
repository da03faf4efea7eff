// What Claude Code would apply in the person's checkout, and does not in a copy. It cannot be told to trust a folder
// for one run, so each part is passed by flag. All of it is read from the checkout, which the worker does not write.

import { existsSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { type Environment, SERVER_NAME } from '@teamd/shared/names';
import * as z from 'zod';
import { expandHome } from '../../support/expand-home.ts';
import { isWithin } from '../../support/files.ts';
import type { SessionSpec } from '../contract.ts';
import { type Origin, originOf } from '../origin.ts';
import { anchored, forCopy, narrowingRules, permissionsIn } from './project-rules.ts';
import { type Answers, readRemembered, readSettings, settingsFilesIn, userSettingsFile } from './remembered.ts';
import type { Settings } from './settings.ts';

const manifest = z.object({ name: z.string() });
const pluginChoices = z.object({ enabledPlugins: z.record(z.string(), z.unknown()) }).catch({ enabledPlugins: {} });

/** In a subfolder the CLI takes only the local file from the top. Later ones win. */
function sourcesOf({ folder, checkout, project }: Origin) {
  return [
    { top: checkout, files: [join(project, '.claude', 'settings.local.json')] },
    { top: folder, files: settingsFilesIn(folder) },
  ];
}

/** They hold with or without trust, and for the checkout as for the copy. */
function narrowing(kind: 'ask' | 'deny', origin: Origin): string[] {
  const rules = sourcesOf(origin).flatMap(({ top, files }) => narrowingRules(kind, top, files));
  return rules.flatMap((rule) => [rule, forCopy(rule, origin)]);
}

function widening(origin: Origin, env: Environment) {
  const sources = sourcesOf(origin).flatMap(({ top, files }) =>
    files.map((path) => ({ top, ...permissionsIn(readSettings(path)) })),
  );
  return {
    allow: sources.flatMap(({ top, allow }) => allow.map((rule) => forCopy(anchored(rule, top), origin))),
    additionalDirectories: sources
      .flatMap(({ additionalDirectories }) => additionalDirectories)
      .map((path) => origin.inCopy(resolve(origin.folder, expandHome(path, env))))
      // The worker would edit the checkout itself unasked.
      .filter((path) => !isWithin(path, origin.checkout)),
  };
}

/** The plugins among the project's skills that the user has not switched off. */
function pluginsOf(origin: Origin, env: Environment): string[] {
  const skills = join(origin.folder, '.claude', 'skills');
  if (!existsSync(skills)) return [];
  const files = [userSettingsFile(env), ...sourcesOf(origin).flatMap(({ files }) => files)];
  const choices = files.map((path) => pluginChoices.parse(readSettings(path)).enabledPlugins);
  return readdirSync(skills)
    .map((name) => join(skills, name))
    .filter((folder) => {
      const { data } = manifest.safeParse(readSettings(join(folder, '.claude-plugin', 'plugin.json')));
      return data && choices.flatMap((choice) => choice[`${data.name}@skills-dir`] ?? []).at(-1) !== false;
    });
}

/** The CLI runs a server's `headersHelper` only in a trusted project, but always for a server that a flag names. */
function serversOf({ mcpServers, hasTrustDialogAccepted }: Answers): object {
  return Object.fromEntries(
    Object.entries(mcpServers).filter(([, server]) => hasTrustDialogAccepted || !server.headersHelper),
  );
}

export function carriedOver(spec: SessionSpec): { args: string[]; settings: Settings; servers: object } {
  const origin = originOf(spec);
  if (!origin || spec.access === 'read-only') return { args: [], settings: {}, servers: {} };
  const answers = readRemembered(spec.env)(origin.project);
  const isTrusted = answers.hasTrustDialogAccepted || spec.trust === 'trusted';
  const switchedOff = answers.disabledMcpServers.filter((name) => name !== SERVER_NAME);
  return {
    args: isTrusted ? pluginsOf(origin, spec.env).flatMap((folder) => ['--plugin-dir', folder]) : [],
    settings: {
      permissions: {
        ask: narrowing('ask', origin),
        deny: narrowing('deny', origin),
        ...(isTrusted && widening(origin, spec.env)),
      },
      // One name that the CLI does not take here would void the whole file.
      deniedMcpServers: switchedOff.filter((name) => /^[\w-]+$/.test(name)).map((serverName) => ({ serverName })),
    },
    servers: serversOf(answers),
  };
}
