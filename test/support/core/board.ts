import { driveBoard } from '../board.ts';
import { coreWorld, readMail } from './test-world.ts';

export { quick, task } from '../board.ts';

/** A team with a plain MCP lead. `workers` maps each name to its worker_add arguments. */
export async function boardOf(workers, { prepare, ...options } = {}) {
  const world = coreWorld(options);
  await prepare?.(world);
  return driveBoard(world, workers, readMail);
}
