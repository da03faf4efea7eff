import type { Command } from 'commander';
import { askWithoutResuming } from '../daemon-client.ts';
import { print, printJson } from '../output.ts';
import { reportLines } from './lines.ts';
import { parseSince } from './since.ts';

async function report({ json, ...scope }: { team?: string; since?: number; json?: boolean }): Promise<void> {
  const { since, teams } = await askWithoutResuming('report', scope);
  if (json) return printJson({ since, teams });
  if (teams.length === 0) return print('This project has had no team.');
  if (since) print(`Since ${new Date(since).toLocaleString()}\n`);
  print(teams.map((team) => reportLines(team).join('\n')).join('\n\n'));
}

export function registerReport(program: Command): void {
  program
    .command('report')
    .description('show what landed, what failed and why, what waits for you, what is unmerged, and the cost')
    .option('--since <time>', 'such as 8h, 2d, 22:00, yesterday or 2026-01-31T22:00', (text) => parseSince(text))
    .option('--team <name>', 'default: the active teams, or else the one that ended last')
    .option('--json', 'print JSON')
    .action(report);
}
