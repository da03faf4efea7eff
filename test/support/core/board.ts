import { driveBoard } from '../board.ts';
import { coreWorld, readMail } from './test-world.ts';
import type { CoreWorld, CoreWorldOptions } from './world.ts';

export { quick, task } from '../board.ts';

type BoardOptions = CoreWorldOptions & { prepare?: (world: CoreWorld) => unknown };

/** A team with a plain MCP lead. `workers` maps each name to its worker_add arguments. */
export async function boardOf(workers: Record<string, object>, { prepare, ...options }: BoardOptions = {}) {
  const world = coreWorld(options);
  await prepare?.(world);
  return driveBoard(world, workers, readMail);
}
