// Any agent that speaks the Agent Client Protocol, as a worker: one lasting process with one session.
import type { Adapter } from '../contract.ts';
import { cursorProfile } from './cursor.ts';
import { customProfile } from './custom.ts';
import { geminiProfile } from './gemini/profile.ts';
import { openCodeProfile } from './opencode/profile.ts';
import type { Profile } from './profile.ts';

const LATE_MAIL = 'Mail that comes during a turn waits for its end, unless it is sent with preempt.';

function acpAdapter(profile: Profile): Adapter {
  const { name, command, installHint, loginHint, reportsUsd, resumesElsewhere, terminalArgs } = profile;
  return {
    name,
    command,
    installHint,
    loginHint,
    reportsUsd,
    resumesElsewhere,
    forgetsUnanswered: profile.forgetsUnanswered,
    trustIn: profile.trustIn,
    confinement: profile.shell ? 'machine' : 'none',
    limitations: (options) => [...profile.limitations(options), LATE_MAIL],
    terminal: terminalArgs && {
      async prepare(spec) {
        // Its confined shell needs the daemon at each command, so in a terminal the commands ask the person.
        const launch = await profile.launch({ ...spec, sandbox: undefined });
        return { args: [...spec.program.args, ...terminalArgs(spec, launch)], env: launch.env };
      },
    },
    findLogin: async (query) => profile.paysWith?.(query),
    async start(spec, emit) {
      // The SDK builds its schemas as it loads, which a daemon without such a worker need not wait for.
      const { startSession } = await import('./start.ts');
      return startSession(profile, spec, emit);
    },
  };
}

export const geminiCli = acpAdapter(geminiProfile);
export const openCode = acpAdapter(openCodeProfile);
export const cursor = acpAdapter(cursorProfile);

const customAdapters = new Map<string, Adapter>();

/** For an agent that only the user's config knows. A name always gives the same object. */
export function customAcpAdapter(name: string): Adapter {
  const adapter = customAdapters.get(name) ?? acpAdapter(customProfile(name));
  customAdapters.set(name, adapter);
  return adapter;
}
