import type { OutputOf } from '@teamd/shared/operations/table';
import { oneLine } from '@teamd/shared/text';
import type { Command } from 'commander';
import { callAndShow } from '../daemon-client.ts';
import { columns, print, printJson } from '../output.ts';

const TEAM_OPTION = ['--team <name>', 'needed only with several teams in this project'] as const;

function describe({ pins }: OutputOf<'pin_list'>): void {
  if (pins.length === 0) print('Nothing is pinned. `teamd say --pin "<text>"` pins a message.');
  for (const line of columns(pins.map(({ id, from, text }) => [id, from, oneLine(text, 200)]))) print(line);
}

export function registerPins(program: Command): void {
  program
    .command('pins')
    .description('list the pinned messages')
    .option(...TEAM_OPTION)
    .option('--json', 'print JSON, with the whole texts')
    .action(({ team, json }: { team?: string; json?: boolean }) =>
      callAndShow('pin_list', { team }, json ? printJson : describe),
    );

  program
    .command('unpin <id>')
    .description('keep a pinned message from conversations that have not read it')
    .option(...TEAM_OPTION)
    .action((id: string, { team }: { team?: string }) =>
      callAndShow('pin_remove', { team, id }, () => print(`Unpinned ${id}. Conversations that have read it keep it.`)),
    );
}
