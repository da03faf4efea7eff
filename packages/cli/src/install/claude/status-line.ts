import { isAbsolute } from 'node:path';
import { bundlePath, nodePath } from '@teamd/shared/installation';
import { quote, join as shellLine, split as shellWords } from 'shlex';
import type { Entry } from '../client.ts';
import type { SettingsDocument } from '../document.ts';
import { json } from '../json-document.ts';
import { openAll } from '../obstacles.ts';
import { chosenHome } from '../relay.ts';
import { settingsFiles } from './files.ts';

const KEY = 'statusLine';
const COMMAND = [KEY, 'command'];
/** Otherwise Claude Code runs it only when its own conversation moves, and a lead is idle while its team works. */
const REFRESH_S = 5;

function commandLine(): string {
  const home = chosenHome();
  const words = shellLine([nodePath(), bundlePath('teamd'), 'status', '--line']);
  return `${home ? `TEAMD_HOME=${quote(home)} ` : ''}${words}`;
}

/** Node and the bundle, if the command is just what some install wrote. One that the person has added to is theirs. */
function programsIn(document: SettingsDocument): string[] {
  const command = String(document.get(COMMAND));
  if (!/[\\/]teamd\.cjs['"]? status --line$/.test(command)) return [];
  const programs = shellWords(command)
    .slice(0, -2)
    .filter((word) => !word.startsWith('TEAMD_HOME='));
  return programs.length === 2 && programs.every(isAbsolute) ? programs : [];
}

const isInstalled = (document: SettingsDocument) => programsIn(document).length > 0;

/** Added only when it is wanted, and kept up to date from then on. */
export const statusLineEntry = (isWanted = false): Entry => ({
  isInstalled,
  survey: () => [],
  inspect: (document) => ({ missing: [], programs: programsIn(document) }),
  add(document) {
    const command = commandLine();
    if (isInstalled(document)) {
      if (document.get(COMMAND) === command) return [];
      document.set(COMMAND, command);
      return [`~ ${KEY}`];
    }
    if (!isWanted) return [];
    if (document.get([KEY]) !== undefined) {
      const fix = 'Call `teamd status --line` from its script, and leave out --status-line.';
      throw document.fault([KEY], 'you have a status line of your own', fix);
    }
    document.set([KEY], { type: 'command', command, refreshInterval: REFRESH_S });
    return [`+ ${KEY}`];
  },
  remove(document) {
    if (!isInstalled(document)) return [];
    document.remove([KEY]);
    return [`- ${KEY}`];
  },
});

/** Claude Code shows one only, so a second would hide the first or be hidden. */
export function hasStatusLine(): boolean {
  return openAll(settingsFiles(), json).some(({ document }) => document.get([KEY]) !== undefined);
}
