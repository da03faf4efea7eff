// The Kubernetes transport in the test's own process, where time can be skipped.
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { hostsSchema } from '../../../../packages/daemon/src/config/hosts.ts';
import { pipesOn } from '../../../../packages/daemon/src/hosts/local/pipes.ts';
import { kubernetesTransport } from '../../../../packages/daemon/src/hosts/remote/kubernetes/transport.ts';
import { systemClock } from '../../../../packages/daemon/src/support/clock.ts';
import { Scratch } from '../../../support/scratch.ts';
import { IMAGES } from './node.ts';

/** Runs by itself, since real programs take real time. */
function skippingClock() {
  let skipped = 0;
  const timers = new Set();
  let heldAt: number | undefined;
  const uptime = () => heldAt ?? systemClock.uptime() + skipped;
  onTestFinished(() => {
    for (const { cancel } of timers) cancel();
  });
  return {
    ...systemClock,
    uptime,
    after(ms, ring) {
      const cancel = () => {
        clearTimeout(real);
        timers.delete(timer);
      };
      const fire = () => {
        cancel();
        ring();
      };
      const real = setTimeout(fire, ms);
      const timer = { due: uptime() + ms, fire, cancel };
      timers.add(timer);
      return cancel;
    },
    /** Timers still ring, but no time passes, however slow the machine is. */
    hold() {
      heldAt = uptime();
    },
    /** Rings no timer, so a kubectl that runs now is not cut short. */
    age(ms) {
      skipped += ms;
    },
    skip(ms) {
      skipped += ms;
      for (const { due, fire } of [...timers]) if (due <= uptime()) fire();
    },
  };
}

/** A person with a home of her own, who uses `namespace`. */
export function personIn(namespace, login = {}) {
  const scratch = new Scratch({ config: {} });
  onTestFinished(() => scratch.remove());
  const access = namespace.admit(scratch, login);

  /** Stands for one life of her daemon. `needed` names the seats of its workers. */
  function daemon(needed: string[] = []) {
    const clock = skippingClock();
    const transport = kubernetesTransport(scratch.paths, clock, pipesOn(scratch.paths, systemClock));
    const notices: string[] = [];
    const to = (name: string, kubernetes = {}) => ({
      seat: { host: 'cluster', teamId: 't0123456789', name },
      settings: hostsSchema.parse({ cluster: { kubernetes: { image: IMAGES.good, ...kubernetes } } }).cluster,
      env: scratch.env,
      report: (notice: string) => notices.push(notice),
      isNeeded: (seat) => needed.includes(seat.name),
    });
    async function open(name: string, kubernetes = {}, program = ['cat'], signal = new AbortController().signal) {
      const pipes = await transport.open(to(name, kubernetes), program, signal);
      onTestFinished(() => pipes.end());
      return pipes;
    }
    /** Resolves with what a script printed in that seat's pod. */
    const run = async (name: string, script: string, kubernetes = {}) =>
      text((await open(name, kubernetes, ['sh', '-c', script])).output);
    return {
      clock,
      notices,
      explain: transport.explain,
      open,
      run,
      discard: (name: string) => transport.discard(to(name)),
    };
  }

  return { scratch, ...access, daemon };
}
