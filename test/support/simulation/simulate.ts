// Drives the core with random steps, and checks after each that nothing is lost, doubled or forgotten.
import { messageOf } from '@teamd/shared/errors';
import { CoreWorld } from '../core/world.ts';
import { type Random, seededRandom } from '../random.ts';
import { moves, type Step, type Weights } from './moves.ts';
import { Scene, WORKERS } from './scene.ts';
import { windDown } from './wind-down.ts';

/** Another seed: `SEED=7 npm test`. */
const SEED = process.env.SEED ?? '1';
export const STEPS_PER_ROUND = 250;
const STORY_LINES = Number(process.env.STORY_LINES ?? 80);

const TURNS: Weights = {
  read: 40,
  work: 4,
  end: 22,
  endIdly: 6,
  obeyInterrupt: 20,
  endGate: 12,
  inbox: 10,
  wait: 5,
  revive: 4,
};
const MAIL: Weights = {
  job: 10,
  oddMail: 3,
  write: 16,
  answer: 3,
  askApproval: 1,
  decide: 10,
  startCommand: 1,
  endCommand: 4,
};
const BOARD: Weights = { createTasks: 4, changeTask: 4, delegate: 2, finishTask: 14, meddle: 4 };
const LIMITS: Weights = {
  spend: 6,
  setBudget: 2,
  clearBudget: 3,
  fail: 3,
  pause: 2,
  resume: 5,
  interrupt: 2,
  stopTeam: 0.4,
  resumeTeam: 3,
};
const CRASHES: Weights = {
  crashWorker: 2,
  crashForGood: 0.5,
  crashDaemon: 0.7,
  crashInCall: 0.5,
  restart: 0.5,
  jump: 1,
  remove: 1,
};

/** With every kind of step at once, few exchanges get far. So most rounds leave some kinds out. */
export const MIXES = {
  all: { ...TURNS, ...MAIL, ...BOARD, ...LIMITS, ...CRASHES },
  mail: { ...TURNS, ...MAIL, ...LIMITS },
  board: { ...TURNS, ...BOARD, changeTask: 10, meddle: 10, crashForGood: 2 },
  calm: { ...TURNS, ...MAIL, ...BOARD },
  crashes: { ...TURNS, ...MAIL, ...BOARD, ...CRASHES },
} satisfies Record<string, Weights>;

export interface Tally {
  steps: number;
  /** How often each move was made. */
  moves: Record<string, number>;
  finalTexts: number;
  completedTasks: number;
  mostTasksAtOnce: number;
}

function nextStep(scene: Scene, weights: Weights): [string, Step] {
  const entries = Object.entries(weights) as [keyof Weights, number][];
  const total = entries.reduce((sum, [, weight]) => sum + weight, 0);
  for (;;) {
    let point = scene.random.below(total * 10) / 10;
    for (const [name, weight] of entries) {
      point -= weight;
      if (point >= 0) continue;
      const step = moves[name](scene);
      if (step) return [name, step];
      break;
    }
  }
}

function anyWorld(random: Random): CoreWorld {
  const gates = Object.fromEntries(
    ['task_completed', 'worker_idle'].filter(() => random.chance(0.3)).map((name) => [name, 'gate']),
  );
  const limits = random.pick([{ max_peer_messages: 3, max_rejections: 1, max_worker_tasks: 1, max_repeats: 2 }, {}]);
  const config = { gates, ...limits, lead_sees_all: random.chance(0.2) };
  return new CoreWorld({ config, byHand: true });
}

async function playRound(round: number, weights: Weights, tally: Tally): Promise<void> {
  const random = seededRandom(SEED, `round ${round}`);
  const world = anyWorld(random);
  const lead = await world.mcpLead();
  const scene = new Scene(world, lead, random);
  try {
    await scene.step('the team is made', async () => {
      await lead.call('team_create', { name: 't' });
      for (const name of WORKERS)
        await lead.call('worker_add', { name, plan_approval: 'decide' in weights && random.chance(0.1) });
    });
    for (let count = 0; count < STEPS_PER_ROUND; count++) {
      const [name, step] = nextStep(scene, weights);
      await scene.step(...step);
      tally.steps++;
      tally.moves[name] = (tally.moves[name] ?? 0) + 1;
    }
    scene.story.push('From here on, everyone does as told.');
    await windDown(scene);
  } catch (error) {
    const story = scene.story.slice(-STORY_LINES).join('\n');
    throw new Error(`SEED=${SEED}, round ${round}: ${messageOf(error)}\n\n${story}`, { cause: error });
  } finally {
    await world.close();
  }
  tally.finalTexts += scene.texts.delivered;
  tally.completedTasks += [...scene.view.tasks.values()].filter(({ status }) => status === 'completed').length;
  tally.mostTasksAtOnce = Math.max(tally.mostTasksAtOnce, scene.tasks.mostAtOnce);
}

/** Each round has a new team, and depends only on the seed, its number and its mix. */
export async function simulate(first: number, rounds: number, mix?: Weights): Promise<Tally> {
  const tally: Tally = { steps: 0, moves: {}, finalTexts: 0, completedTasks: 0, mostTasksAtOnce: 0 };
  const mixes = Object.values(MIXES);
  for (let round = first; round < first + rounds; round++)
    await playRound(round, mix ?? mixes[round % mixes.length] ?? {}, tally);
  return tally;
}
