// What makes dist/ a Claude Code plugin. The build calls this.
import { PLUGIN_SERVER, SERVER_NAME } from '@teamd/shared/names';
import type { Fields } from '../../hooks-entry.ts';
import { approvedTools } from '../../relay.ts';
import { leadHooks, toolName } from '../hook-list.ts';

/** A plugin cannot know where Node is, so it is the one on PATH. */
const launch = (...words: string[]) => ({ command: 'node', args: [`\${CLAUDE_PLUGIN_ROOT}/plugin.cjs`, ...words] });

function hooks(): Record<string, Fields[]> {
  const preApproval = {
    event: 'PreToolUse',
    matcher: approvedTools({})
      .map((tool) => toolName(tool, PLUGIN_SERVER))
      .join('|'),
    handler: { type: 'command', ...launch('allow') },
  };
  const run = (...words: string[]) => ({ type: 'command', ...launch('hook', ...words) });
  const byEvent: Record<string, Fields[]> = {};
  for (const { event, matcher, handler } of [...leadHooks(PLUGIN_SERVER, run), preApproval])
    byEvent[event] = [...(byEvent[event] ?? []), { matcher, hooks: [handler] }];
  return byEvent;
}

/** The files by their path in dist/. Claude Code updates a plugin only if its version differs, so that names the build. */
export function pluginFiles({ version, description, license }: Record<string, string>, build: string) {
  const manifest = {
    name: SERVER_NAME,
    version: `${version}+${build}`,
    description,
    author: { name: 'teamd' },
    license,
    mcpServers: { [SERVER_NAME]: launch('relay') },
    hooks: hooks(),
  };
  return {
    '.claude-plugin/plugin.json': `${JSON.stringify(manifest, null, 2)}\n`,
    // Claude Code puts bin/ on the PATH of its shell commands.
    'bin/teamd': '#!/bin/sh\nexec node "$(dirname "$0")/../plugin.cjs" teamd "$@"\n',
  };
}
