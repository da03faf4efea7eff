// What the person does in their own repository, without a word to the team.
import { pickWeighted } from './dice.ts';
import { addAll } from './ledger.ts';
import { append, BINARY, LISTS, MARK, marksIn, notesIn, textWith, write } from './project.ts';
import type { Scene } from './scene.ts';

export const TARGET = 'main';

const run = (scene: Scene, script: string) => {
  scene.tell(`the person, on ${scene.belongings.branch}, runs ${script}`);
  scene.shell(scene.world.project, script);
};

export const marksOn = (scene: Scene, ...revisions: string[]) =>
  marksIn(scene.shell(scene.world.project, `git grep -ahoE '${MARK}' ${revisions.join(' ')} --`));

export const filesOn = (scene: Scene, revision: string) =>
  scene.shell(scene.world.project, `git ls-tree -rz --name-only ${revision}`).split('\0');

/** Returns the file. */
function edit(scene: Scene): string {
  const { random, ledger, world } = scene;
  const mark = ledger.newMark('person');
  const number = mark.replace('mark-', '');
  const shared = random.chance(0.4) && random.pick([...LISTS, BINARY, ...notesIn(world.project).slice(0, 1)]);
  const path = shared || (random.chance(0.15) ? `left-${number}` : `notes/note-${number}`);
  if (shared) append(world.project, path, mark);
  else write(world.project, path, textWith(mark));
  scene.tell(`the person puts ${mark} into ${path}`);
  return path;
}

function commit(scene: Scene): void {
  const path = edit(scene);
  run(scene, `git add '${path}'; git commit -qm 'Own ${scene.ledger.origins.size}' '${path}'`);
}

const isOnTeamBranch = (scene: Scene) => scene.belongings.branch === scene.teamBranch;

/** They rewrite and merge on their own branches only. */
const onOwnBranch = (script: (scene: Scene) => string) => (scene: Scene) =>
  run(scene, isOnTeamBranch(scene) ? `git switch -q ${TARGET}` : script(scene));

const acts = {
  commit,
  leaveUncommitted(scene) {
    const path = edit(scene);
    if (scene.random.chance(0.3)) run(scene, `git add '${path}'`);
  },
  amend: onOwnBranch(
    () =>
      'git rm -q "$(git diff --name-only --diff-filter=A HEAD~ HEAD -- notes | head -1)"; git commit -q --amend --no-edit --allow-empty',
  ),
  reset: onOwnBranch(() => 'git reset -q --keep HEAD~'),
  switchAway: (scene) => run(scene, `git switch -q ${scene.random.pick(['side', '--detach'])}`),
  switchBack: (scene) => run(scene, `git switch -q ${TARGET}`),
  lookAtTeamBranch: (scene) => run(scene, `git switch -q ${scene.teamBranch}`),
  commitOnTeamBranch(scene) {
    if (isOnTeamBranch(scene)) commit(scene);
    else run(scene, `git switch -q ${scene.teamBranch}`);
  },
  deleteBranch(scene) {
    const own = [...scene.belongings.refs().keys()].filter((ref) => ref.startsWith('refs/heads/teamd/')).sort();
    const ref = scene.random.chance(0.5) ? scene.random.pick(own) : own.find((one) => one.endsWith('/all'));
    if (!ref) return;
    addAll(scene.ledger.discarded, marksOn(scene, ref));
    run(scene, `git branch -qD ${ref.replace('refs/heads/', '')}`);
  },
  fastForward: onOwnBranch(({ teamBranch }) => `git merge -q --ff-only ${teamBranch}`),
  merge: onOwnBranch(({ teamBranch }) => `git merge -q --no-ff --no-edit ${teamBranch} || git merge --abort`),
  squash: onOwnBranch(
    ({ teamBranch, random }) =>
      `git merge -q --squash ${teamBranch} && git commit -q ${random.pick(['--no-edit', '-m Squashed'])} || git reset -q --merge`,
  ),
  stash: (scene) => run(scene, 'git stash -uq'),
  unstash: (scene) => run(scene, 'git stash pop -q || git reset -q --hard'),
  gc(scene) {
    scene.history.fetch();
    run(scene, 'git gc -q --prune=now');
  },
} satisfies Record<string, (scene: Scene) => void>;

const WEIGHTS: Record<keyof typeof acts, number> = {
  commit: 5,
  leaveUncommitted: 2,
  amend: 2,
  reset: 2,
  switchAway: 1,
  switchBack: 1,
  lookAtTeamBranch: 1,
  commitOnTeamBranch: 1,
  deleteBranch: 2,
  fastForward: 2,
  merge: 1,
  squash: 2,
  stash: 2,
  unstash: 1,
  gc: 1,
};

/** Writes down what an act did to the branch that it was done on. */
function noteChange(scene: Scene, branch: string, from: string, to: string): void {
  const { ledger } = scene;
  const [before, after] = [marksOn(scene, from), marksOn(scene, to)];
  const added = after.filter((mark) => !before.includes(mark) && ledger.isOf('person', mark));
  if (branch === scene.teamBranch) ledger.onTeamBranch.set(`Own ${ledger.origins.size}`, added);
  if (branch !== TARGET) return;
  addAll(ledger.onTarget, added);
  for (const mark of after) ledger.unmerged.delete(mark);
  const lost = before.filter((mark) => !after.includes(mark));
  for (const mark of lost) ledger.onTarget.delete(mark);
  addAll(ledger.undone, lost);
  const merged = scene.belongings.delivered.get(`refs/heads/${TARGET}`);
  if (merged && lost.length > 0)
    addAll(
      ledger.unmerged,
      marksOn(scene, merged).filter((mark) => lost.includes(mark)),
    );
  const had = filesOn(scene, from);
  addAll(
    ledger.restored,
    filesOn(scene, to).filter((path) => !had.includes(path)),
  );
}

function asPerson(scene: Scene, act: (scene: Scene) => void): void {
  const { belongings } = scene;
  belongings.check();
  const { branch } = belongings;
  const tip = () => belongings.refs().get(`refs/heads/${branch}`);
  const from = tip();
  act(scene);
  const to = tip();
  if (branch && from && to && from !== to) noteChange(scene, branch, from, to);
  belongings.accept();
}

export function personActs(scene: Scene): void {
  const isAway = scene.belongings.branch !== TARGET;
  const away = isAway && { switchBack: 12, commitOnTeamBranch: isOnTeamBranch(scene) ? 12 : 1 };
  const name = pickWeighted(scene.random, { ...WEIGHTS, ...away });
  scene.count(`person ${name}`);
  asPerson(scene, acts[name]);
}

export const personComesBack = (scene: Scene) =>
  asPerson(scene, () => run(scene, `git stash -uq; git switch -q ${TARGET}`));
