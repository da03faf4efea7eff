// What the person accepts for a project: its gates, its sandbox settings, and what runs outside the sandbox.
import { TeamdError } from '@teamd/shared/errors';
import { sandboxSchema } from '../config/schema.ts';
import type { Handler } from './call.ts';
import { checkNotUnderWorker } from './scope.ts';

export const showGates: Handler<'gates_show', 'host' | 'reader'> = async (_, { reader, store, host, caller }) => {
  const { project, env, cwd } = caller;
  const { settings, warnings } = reader.read(project, env, cwd);
  const { obstacle } = await host.sandboxSupport(env);
  const accepted = store.trust.of(project);
  const isWanted = accepted.sandbox.enabled ?? settings.sandbox.enabled ?? true;
  return {
    project,
    configured: reader.projectGates(project),
    accepted: accepted.gates,
    own: settings.gates,
    sandbox: { configured: reader.projectSandbox(project), accepted: accepted.sandbox },
    outside: accepted.outside,
    obstacle: obstacle && isWanted ? { ...obstacle, isAccepted: accepted.isWithoutSandbox } : undefined,
    warnings,
  };
};

export const acceptGates: Handler<'gates_accept', 'supervisor'> = (input, call) =>
  call.commit(() => {
    checkNotUnderWorker(call, 'accept gates');
    const { store, caller } = call;
    const before = store.trust.of(caller.project);
    const { gates, sandbox = before.sandbox, outside = before.outside } = input;
    if (!sandboxSchema.safeParse(sandbox).success)
      throw new TeamdError('invalid', '`sandbox` must be what gates_show gives. Nothing was accepted.');
    const isWithoutSandbox = input.without_sandbox ?? before.isWithoutSandbox;
    store.trust.accept(caller.project, { gates, sandbox, outside, isWithoutSandbox });
    store.events.append('gates.accepted', {}, { project: caller.project, gates: Object.keys(gates) });
    return { ok: true };
  });
