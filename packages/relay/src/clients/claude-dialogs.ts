import { openSync } from 'node:fs';
import { WriteStream } from 'node:tty';
import type { DialogQuirks } from '../dialogs/dialogs.ts';

/** Claude Code shares its terminal with the relay. */
function terminalColumns(): number {
  try {
    const terminal = new WriteStream(openSync('/dev/tty', 'w'));
    terminal.destroy();
    return Math.max(terminal.columns || 80, 40);
  } catch {
    return 80;
  }
}

/** Its terminal always shows a dialog. An editor that runs it may turn one down unseen. */
export function claudeDialogs(entrypoint: string | undefined): DialogQuirks {
  return {
    automaticAnswers: entrypoint === 'cli' ? [] : entrypoint ? ['cancel', 'decline'] : undefined,
    layout() {
      const columns = terminalColumns();
      return {
        room: {
          message: { rows: 4, columns: columns - 8 },
          field: { rows: 1, columns: columns - 24 },
          foldsMessage: true,
        },
      };
    },
  };
}
