import { GEMINI_CLI } from '@teamd/shared/clients/gemini-cli';
import { leadIdentity } from '@teamd/shared/clients/identity';
import { platform } from '@teamd/shared/platform/index';
import type { RelayClient } from './client.ts';

/** Only its command line tells `gemini -p`, which ends with its turn. */
async function wasGivenPrompt(pid: number): Promise<boolean> {
  const line = (await (await platform.listProcesses()).find((entry) => entry.pid === pid)?.commandLine()) ?? '';
  return line.split(line.includes('\0') ? '\0' : ' ').some((word) => /^(-p|--prompt)(=|$)/.test(word));
}

export function geminiClient(): RelayClient | undefined {
  // The installed entry passes on the workers' logins, and those that are not set arrive empty.
  for (const [name, value] of Object.entries(process.env)) if (value === '') delete process.env[name];
  const lead = leadIdentity(GEMINI_CLI, process.ppid);
  return lead && { lead, isHeadless: () => wasGivenPrompt(lead.pid) };
}
