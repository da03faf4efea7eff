import { attention } from './attention.ts';
import { board } from './board.ts';
import { flood } from './flood.ts';
import { freshConversations } from './fresh.ts';
import { holdUp } from './hold-up.ts';
import { hookCost } from './hook-cost.ts';
import { hosts } from './hosts.ts';
import { burst, queue } from './landing.ts';
import { largeStore } from './large-store.ts';
import { ordinaryJob } from './ordinary-job.ts';
import { page } from './page.ts';
import { remoteWake } from './remote-wake.ts';
import { daemonStart, relayStart, shellMail, toolList } from './small-programs.ts';
import { Stage } from './support/stage.ts';
import { throughput } from './throughput.ts';
import { wake } from './wake.ts';
import { workspace } from './workspace.ts';

export { describe } from './support/results.ts';

export const benchmarks = {
  wake,
  hooks: hookCost,
  relay: relayStart,
  shell: shellMail,
  start: daemonStart,
  tools: toolList,
  attention,
  job: ordinaryJob,
  fresh: freshConversations,
  throughput,
  store: largeStore,
  flood,
  board,
  'hold-up': holdUp,
  burst,
  queue,
  workspace,
  page,
  hosts,
  'remote-wake': remoteWake,
};

/** With `otherDist`, the benchmarks that can do so measure that build too. */
export async function run(name, signal, otherDist) {
  const stage = new Stage(signal, { other: otherDist && new Stage(signal, { dist: otherDist }) });
  try {
    return await benchmarks[name](stage);
  } finally {
    await stage.close();
  }
}
