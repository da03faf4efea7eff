import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export type Bundle =
  | 'teamd'
  | 'commands'
  | 'quick-commands'
  | 'daemon'
  | 'relay'
  | 'hook'
  | 'opencode-plugin'
  | 'demo-worker'
  | 'top'
  | 'helper'
  | 'helper-guard'
  | 'sandbox';

/** All bundles sit side by side in dist/. */
export function bundlePath(bundle: Bundle): string {
  return join(__dirname, `${bundle}.cjs`);
}

export const pageFolder = () => join(__dirname, 'web');

export const schemaFile = (kind: 'config' | 'template') => join(__dirname, 'schemas', `${kind}.json`);

/** The sandbox library's own programs. */
export const sandboxHelpers = () => join(__dirname, 'sandbox');

/** SQLite's binaries and sources. */
export const sqliteFolder = () => join(__dirname, 'sqlite');

export function packageFolder(): string {
  return join(bundlePath('daemon'), '../..');
}

/** This Node, for later use. An upgrade by Homebrew or snap removes a version's own folder, and moves their link. */
export function nodePath(node = process.execPath): string {
  const link = node.replace(/\/Cellar\/([^/]+)\/[^/]+\//, '/opt/$1/').replace(/(\/snap\/node)\/[^/]+\//, '$1/current/');
  return link !== node && existsSync(link) ? link : node;
}

/** The version that is on disk beside a bundle now, which an upgrade in place changes. */
export function versionBeside(bundle: string): string {
  return (JSON.parse(readFileSync(join(bundle, '../../package.json'), 'utf8')) as { version: string }).version;
}

let ownVersion: string | undefined;

/** The version of this process. Programs call it as they start, so that it stays that of the code they loaded. */
export function version(): string {
  ownVersion ??= versionBeside(bundlePath('daemon'));
  return ownVersion;
}
