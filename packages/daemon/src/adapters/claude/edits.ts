import type { SessionEvent } from '../contract.ts';
import { EDITING_TOOLS } from '../role-tools.ts';
import type { ChatMessage } from './messages.ts';

/** A result does not name its file, so the call is remembered until then. */
export class Edits {
  private readonly pathsByCall = new Map<string, string>();

  finishedIn({ message }: ChatMessage): SessionEvent[] {
    return message.content.flatMap((block): SessionEvent[] => {
      if (block?.type === 'tool_use' && EDITING_TOOLS.includes(block.name)) {
        const path = block.input.file_path ?? block.input.notebook_path;
        if (typeof path === 'string') this.pathsByCall.set(block.id, path);
      }
      if (block?.type !== 'tool_result') return [];
      const path = this.pathsByCall.get(block.tool_use_id);
      this.pathsByCall.delete(block.tool_use_id);
      return path && !block.is_error ? [{ type: 'edited', paths: [path] }] : [];
    });
  }
}
