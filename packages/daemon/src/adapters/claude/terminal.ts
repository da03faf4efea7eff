// A worker's conversation in the interactive Claude Code.
import { appendFileSync, existsSync } from 'node:fs';
import type { TerminalUse } from '../contract.ts';
import { notesIn, noteTaker } from '../terminal-notes.ts';
import { prepareLaunch } from './launch.ts';

export const claudeInTerminal: TerminalUse = {
  async prepare(spec) {
    const note = noteTaker(spec.runFolder, ['hook_event_name', 'source', 'session_id', 'transcript_path']);
    const noting = [{ hooks: [{ type: 'command', ...note }] }];
    const { program, env } = prepareLaunch(spec, {
      // A conversation that is sent to the background would go on in a process that is not the command's.
      disableAgentView: true,
      hooks: { SessionStart: noting, UserPromptSubmit: noting },
    });
    // Its commands run in the sandbox, where git may read what the worker wrote.
    if (spec.sandbox && env.CLAUDE_ENV_FILE) appendFileSync(env.CLAUDE_ENV_FILE, 'unset GIT_DIR\n');
    return { args: program.args, env };
  },

  /** One that the person picked with /resume may be anybody's, even the lead's. */
  newConversation(folder) {
    const notes = notesIn(folder);
    const made = notes.filter(({ source }) => source && source !== 'resume' && source !== 'compact');
    const last = notes.findLast(({ hook_event_name }) => hook_event_name === 'UserPromptSubmit');
    const isNew = last && made.some(({ session_id }) => session_id === last.session_id);
    return isNew && existsSync(String(last.transcript_path)) ? String(last.session_id) : undefined;
  },
};
