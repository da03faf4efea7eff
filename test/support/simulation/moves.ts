// The steps that the simulation chooses from. A move that is not possible just now gives nothing.
import { setImmediate as nextLoopTurn } from 'node:timers/promises';
import type { ArgumentsOf, OperationName } from '@teamd/shared/operations/table';
import type { WorkerRun } from '../core/worker-run.ts';
import type { Actor } from './actor.ts';
import { GIVERS, type Giver, type Scene, WORKERS } from './scene.ts';
import { callTool, finalText, readMail, updateTask } from './worker-acts.ts';

export type Step = [what: string, act: () => unknown];
type Move = (scene: Scene) => Step | undefined;

const MOST_OPEN_TASKS = 7;
const MINUTE = 60_000;

const sometimes = <Value>({ random }: Scene, chance: number, value: Value) =>
  random.chance(chance) ? value : undefined;
const anyWorker = ({ random }: Scene) => random.pick(WORKERS);
/** Mostly an open one. */
const anyTask = ({ random, view }: Scene) =>
  random.pick(random.chance(0.85) ? view.openTasks : [...view.tasks.values()])?.id ?? 't1';

export function call<Name extends OperationName>(scene: Scene, by: Giver, name: Name, args: ArgumentsOf<Name>): Step {
  return [`${by}: ${name} ${JSON.stringify(args)}`, () => scene.attempt(scene.clients[by].call(name, args))];
}

export function send(scene: Scene, by: Giver, to: string, more: object = {}): Step {
  const text = `@${to} note ${scene.nextNumber()}`;
  const act = async () => {
    const { message, matched_recipients } = await scene.clients[by].call('send_message', { text, ...more });
    scene.mail.noteAccepted(message.id, text, matched_recipients);
  };
  return [`${by}: "${text}" ${JSON.stringify(more)}`, () => scene.attempt(act())];
}

export function readInbox(scene: Scene, by: Giver, delivered = true): Step {
  const act = async () => {
    const { messages } = await scene.clients[by].call('inbox_read', { auto_ack: true, limit: 100 }, { delivered });
    if (delivered) for (const { id } of messages) scene.mail.noteShown(id, by);
  };
  return [`${by} reads its mail${delivered ? '' : ', which is lost on the way'}`, act];
}

/** A move of one of the workers for which `fits` holds. */
function ofWorker(
  fits: (run: WorkerRun, actor: Actor) => unknown,
  move: (scene: Scene, actor: Actor, run: WorkerRun) => Step | undefined,
): Move {
  return (scene) => {
    const actor = scene.random.pick(scene.actors.filter((one) => one.run && fits(one.run, one)));
    const step = actor?.run && move(scene, actor, actor.run);
    return step && [`${actor.name} ${step[0]}`, step[1]];
  };
}

const canAct = (run: WorkerRun, actor: Actor) => run.isInTurn && !actor.isCalling && !run.isInterrupted;
const inTurn = (move: Parameters<typeof ofWorker>[1]) => ofWorker(canAct, move);

function newTasks(scene: Scene, count: number) {
  const { random } = scene;
  const titles = Array.from({ length: count }, () => `work ${scene.nextNumber()}`);
  return titles.map((title, index) => {
    // Later entries and earlier tasks, so that there is no cycle and the order of the entries is of no help.
    const candidates = [...scene.view.openTasks.map(({ id }) => id), ...titles.slice(index + 1)];
    return {
      title,
      depends_on: candidates.filter(() => random.chance(0.2)),
      files: sometimes(scene, 0.3, [random.pick(['a.ts', 'b.ts'])]),
      assignee: sometimes(scene, 0.3, anyWorker(scene)),
      reviewer: sometimes(scene, 0.3, random.pick([...WORKERS, 'lead'])),
    };
  });
}

function noteTasks(
  scene: Scene,
  creator: string,
  asked: ReturnType<typeof newTasks>,
  made: { id: string; title: string }[],
) {
  const idOf = (name: string) => made.find(({ title }) => title === name)?.id ?? name;
  for (const { title, depends_on, files } of asked)
    scene.tasks.known.set(idOf(title), { creator, needs: depends_on.map(idOf), file: files?.[0] });
}

function anyChange(scene: Scene): ArgumentsOf<'task_update'> {
  const { random } = scene;
  const id = anyTask(scene);
  return random.pick<ArgumentsOf<'task_update'>>([
    { id, action: random.pick(['complete', 'requeue', 'cancel', 'approve', 'reject'] as const), summary: 'Why' },
    { id, action: random.pick(['claim', 'requeue', 'edit'] as const), assignee: anyWorker(scene) },
    { id, action: 'edit', depends_on: random.chance(0.5) ? [anyTask(scene)] : [] },
  ]);
}

const mail = {
  job: (scene) => send(scene, scene.random.pick(GIVERS), anyWorker(scene)),
  oddMail: (scene) => {
    const more = scene.random.pick([{ no_reply: true }, { preempt: true }, { gather: true }]);
    return send(scene, scene.random.pick(GIVERS), scene.random.chance(0.3) ? 'all' : anyWorker(scene), more);
  },
  inbox: (scene) => readInbox(scene, scene.random.pick(GIVERS), scene.random.chance(0.9)),
  write: inTurn((scene, actor) => {
    const to = scene.random.pick([...WORKERS, ...WORKERS, 'all', ...GIVERS]);
    const isQuestion = scene.random.chance(0.5);
    const text = `@${to} note ${scene.nextNumber()}${isQuestion ? '?' : ''}`;
    const no_reply = sometimes(scene, 0.1, true);
    // A statement to a teammate who may be waiting for it is an answer, on which its own jobs do not depend.
    const mayBeAnswer = !isQuestion && scene.writtenTo.has(actor.name);
    const causes = no_reply ? [] : actor.allCauses.filter((job) => !mayBeAnswer || job.to !== actor.name);
    const act = () =>
      callTool(scene, actor, ['send_message', { text, no_reply }], ({ message, matched_recipients }) => {
        scene.mail.noteAccepted(message.id, text, matched_recipients);
        scene.causes.set(message.id, causes);
        for (const name of matched_recipients) actor.wroteTo.add(name);
        for (const name of matched_recipients) scene.writtenTo.add(name);
      });
    return [`sends "${text}"${no_reply ? ' with no_reply' : ''}`, act];
  }),
} satisfies Record<string, Move>;

const turns = {
  read: ofWorker(
    (run, actor) => run.inputs.length > 0 && !actor.isCalling && !run.isInterrupted,
    (scene, actor, run) => ['reads its mail', () => readMail(scene, actor, run)],
  ),
  work: inTurn((_, __, run) => ['uses a tool', () => run.beginTool()()]),
  spend: inTurn((_, __, run) => ['uses tokens', () => run.emit({ type: 'usage', tokens: 100, usd: 0.01 })]),
  answer: inTurn((scene, actor, run) => [
    'ends an answer, and goes on',
    () => run.emit({ type: 'final_text', text: finalText(scene, actor, false) }),
  ]),
  end: inTurn((scene, actor, run) => {
    const isQuestion = scene.random.chance(0.25);
    return [
      `ends its turn with a ${isQuestion ? 'question' : 'finding'}`,
      () => run.endTurn(finalText(scene, actor, isQuestion)),
    ];
  }),
  endIdly: inTurn(({ random }, actor, run) => {
    const text = random.pick(['', 'Nothing to add.', actor.lastText]);
    return [`ends its turn with "${text}"`, () => run.endTurn(text)];
  }),
  obeyInterrupt: ofWorker(
    (run) => run.isInterrupted,
    (_, actor, run) => [
      'is interrupted',
      () => {
        actor.callingRun = undefined;
        run.endTurn({ outcome: 'interrupted' });
      },
    ],
  ),
  fail: inTurn(({ random, world }, _, run) => {
    const cause = random.pick(['api', 'context_full', 'usage_limit', 'usage_limit'] as const);
    const resetsAt = cause === 'usage_limit' ? world.clock.now() + random.pick([1, 10]) * MINUTE : undefined;
    return [`fails: ${cause}`, () => run.endTurn({ outcome: 'failed', cause, detail: '', resetsAt })];
  }),
  askApproval: inTurn((_, actor, run) => [
    'asks for approval',
    () => {
      const endTool = run.beginTool();
      actor.callingRun = run;
      run.onOrder = ({ type }) => {
        if (type !== 'answer' || actor.callingRun !== run) return;
        actor.callingRun = undefined;
        endTool();
      };
      run.askApproval('make');
    },
  ]),
  startCommand: inTurn((_, actor, run) => [
    'starts a command in the background',
    () => {
      if (!actor.hasBackgroundCommand) actor.commandCauses = actor.allCauses;
      actor.backgroundRun = run;
      run.emit({ type: 'background', commands: 1 });
    },
  ]),
  endCommand: ofWorker(
    (_, actor) => actor.hasBackgroundCommand,
    ({ random }, actor, run) => {
      const startsTurn = !actor.isAtWork && random.chance(0.5);
      const act = () => {
        actor.backgroundRun = undefined;
        if (startsTurn) run.beginTurn();
        if (run.isInTurn) for (const cause of actor.commandCauses) actor.causes.add(cause);
        run.emit({ type: 'background', commands: 0 });
      };
      return [`sees its command end${startsTurn ? ', which starts a turn' : ''}`, act];
    },
  ),
} satisfies Record<string, Move>;

const board = {
  createTasks: (scene) => {
    if (scene.view.openTasks.length >= MOST_OPEN_TASKS) return undefined;
    const by = scene.random.pick(GIVERS);
    const tasks = newTasks(scene, 1 + scene.random.below(3));
    const create = async () =>
      noteTasks(scene, by, tasks, (await scene.clients[by].call('task_create', { tasks })).tasks ?? []);
    return [`${by} creates ${JSON.stringify(tasks)}`, () => scene.attempt(create())];
  },
  changeTask: (scene) => {
    const [by, input] = [scene.random.pick(GIVERS), anyChange(scene)];
    const change = async () => {
      await scene.clients[by].call('task_update', input);
      const known = scene.tasks.known.get(input.id ?? '');
      if (known && input.depends_on) known.needs = [input.depends_on].flat();
    };
    return [`${by}: task_update ${JSON.stringify(input)}`, () => scene.attempt(change())];
  },
  delegate: inTurn((scene, actor) => {
    const [entry] = newTasks(scene, 1);
    if (!entry || scene.view.openTasks.length >= MOST_OPEN_TASKS) return undefined;
    const act = () =>
      callTool(scene, actor, ['task_create', entry], ({ task }) =>
        noteTasks(scene, actor.name, [entry], task ? [task] : []),
      );
    return [`creates ${JSON.stringify(entry)}`, act];
  }),
  finishTask: ofWorker(
    (run, actor) => canAct(run, actor) && (actor.task ?? actor.review),
    (scene, actor) => {
      const actions = actor.task ? (['complete', 'requeue'] as const) : (['approve', 'reject'] as const);
      const input = {
        id: actor.task ?? actor.review,
        action: actions[scene.random.chance(0.8) ? 0 : 1],
        summary: 'Why',
      };
      return [`calls task_update ${JSON.stringify(input)}`, () => updateTask(scene, actor, input)];
    },
  ),
  meddle: inTurn((scene, actor) => {
    const claim = { id: sometimes(scene, 0.5, anyTask(scene)), action: 'claim' } as const;
    const input = scene.random.chance(0.5) ? claim : anyChange(scene);
    return [`calls task_update ${JSON.stringify(input)}`, () => updateTask(scene, actor, input)];
  }),
  endGate: ({ random, gates }) => {
    const [gate, passed] = [random.pick([...gates]), random.chance(0.7)];
    return gate && [`the gate of ${gate.worker} ${passed ? 'passes' : 'fails'}`, () => gate.finish(passed)];
  },
} satisfies Record<string, Move>;

const steering = {
  decide: (scene) => {
    const ask = scene.random.pick(scene.view.team?.asks ?? []);
    return ask && call(scene, 'user', 'decide', { id: ask.id, allow: scene.random.chance(0.7) });
  },
  pause: (scene) => call(scene, 'user', 'worker_pause', { name: anyWorker(scene) }),
  resume: (scene) => {
    const paused = scene.random.pick(WORKERS.filter((name) => scene.view.member(name)?.activity === 'paused'));
    return paused ? call(scene, 'user', 'worker_resume', { name: paused }) : undefined;
  },
  interrupt: (scene) => call(scene, 'user', 'worker_interrupt', { name: anyWorker(scene) }),
  stopTeam: (scene) => call(scene, 'user', 'team_stop', {}),
  resumeTeam: (scene) => (scene.view.team?.stopped ? call(scene, 'user', 'team_resume', {}) : undefined),
  setBudget: (scene) => {
    const worker = sometimes(scene, 0.8, anyWorker(scene));
    const used = (worker ? scene.view.member(worker) : scene.view.team)?.usage?.tokens ?? 0;
    return call(scene, 'user', 'budget_set', { worker, budget: { tokens: used + scene.random.pick([1, 110, 300]) } });
  },
  clearBudget: (scene) => {
    const limited = [undefined, ...WORKERS].filter(
      (name) => (name ? scene.view.member(name) : scene.view.team)?.budget,
    );
    if (limited.length === 0) return undefined;
    return call(scene, 'user', 'budget_set', { worker: scene.random.pick(limited), budget: {}, clear: true });
  },
  remove: (scene) =>
    call(scene, 'lead', 'worker_remove', { name: anyWorker(scene), graceful: scene.random.chance(0.5) }),
  revive: (scene) => {
    const gone = scene.random.pick(WORKERS.filter((name) => (scene.view.member(name)?.activity ?? 'dead') === 'dead'));
    return gone ? call(scene, 'lead', 'worker_add', { name: gone, on_existing: 'reuse' }) : undefined;
  },
} satisfies Record<string, Move>;

const machine = {
  crashWorker: ofWorker(
    () => true,
    (_, __, run) => ['crashes', () => run.exit()],
  ),
  crashForGood: ofWorker(
    (_, actor) => actor.isAtWork,
    ({ world }, actor) => [
      'crashes again and again',
      async () => {
        for (let crashes = 0; crashes < 4; crashes++) {
          actor.run?.exit();
          await world.clock.advance(1_000);
        }
      },
    ],
  ),
  crashDaemon: ({ world }) => ['the daemon is killed', () => world.crash()],
  crashInCall: (scene) => {
    const [what, act] = send(scene, scene.random.pick(GIVERS), anyWorker(scene));
    const ticks = scene.random.below(3);
    const crash = async () => {
      act();
      for (let tick = 0; tick < ticks; tick++) await nextLoopTurn();
      await scene.world.crash();
    };
    return [`the daemon is killed ${ticks} ticks into ${what}`, crash];
  },
  restart: ({ world }) => ['the daemon is restarted', () => world.restart()],
  wait: ({ random, world }) => {
    const ms = random.pick([10, 300, 1_500, 1_500, MINUTE, 20 * MINUTE]);
    return [`${ms} ms pass`, () => world.clock.advance(ms)];
  },
  jump: ({ random, world }) => {
    const ms = random.pick([-60, -1, 1, 600]) * MINUTE;
    return [`the clock jumps by ${ms} ms`, () => world.clock.jump(ms)];
  },
} satisfies Record<string, Move>;

export const moves = { ...mail, ...turns, ...board, ...steering, ...machine };
export type Weights = Partial<Record<keyof typeof moves, number>>;
