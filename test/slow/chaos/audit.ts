const numberOf = (id) => Number(id.slice(1));
const place = (team, to, id) => `${id} to ${team}/${to}`;

/**
 * Lists the broken guarantees. `outcomes` are the daemon's claims, `{id, team, to, by}`, that a dispatch was answered
 * by a message. One counts only if the lead was shown that message.
 */
export function audit({ accepted, shown }, outcomes) {
  const faults = { lost: [], outOfOrder: [], unmarkedRepeats: [], withoutOutcome: [] };
  const texts = new Map();
  const newest = new Map();
  const dispatchIds = new Map();
  for (const { id, team, to, text, isMarked } of shown) {
    const where = place(team, to, id);
    if (texts.has(where)) {
      if (!isMarked) faults.unmarkedRepeats.push(where);
      continue;
    }
    texts.set(where, text);
    const recipient = `${team}/${to}`;
    const before = newest.get(recipient) ?? 0;
    if (numberOf(id) < before) faults.outOfOrder.push(`${where}, after m${before}`);
    else newest.set(recipient, numberOf(id));
    // A lead never sends the same job twice, so a second id means that a repeated call had a second effect.
    const job = /\bjob-\S+/.exec(text)?.[0];
    if (!job || to === 'lead') continue;
    const twin = dispatchIds.get(`${recipient} ${job}`);
    if (twin) faults.unmarkedRepeats.push(`${where}, a copy of ${twin}`);
    dispatchIds.set(`${recipient} ${job}`, id);
  }

  const answers = new Map(outcomes.map(({ id, team, to, by }) => [place(team, to, id), by]));
  for (const { id, team, to: recipients, text, isDispatch } of accepted) {
    for (const where of recipients.map((to) => place(team, to, id))) {
      if (texts.get(where) !== text) faults.lost.push(where);
      if (isDispatch && !texts.has(place(team, 'lead', answers.get(where)))) faults.withoutOutcome.push(where);
    }
  }
  return faults;
}

/**
 * The same for the board. `landed` and `merged` are the tasks whose file is on the team's and the person's branch,
 * and `subjects` those of the commits that have landed.
 */
export function auditTasks({ tasks, reportedTasks, missedFiles, shown }, { landed, merged, subjects }) {
  const assignments = new Map();
  for (const { id, text } of shown) {
    const task = /^Task (t\d+):/.exec(text)?.[1];
    if (task) assignments.set(task, new Set(assignments.get(task)).add(id));
  }
  const ids = (some) => some.map(({ id }) => id);
  const commitsOf = (title) => subjects.filter((subject) => subject.split(' ').includes(title)).length;
  const reported = tasks.filter(({ id }) => reportedTasks.has(id));
  return {
    tasksLost: ids(tasks.filter(({ id }) => !reportedTasks.has(id))),
    tasksEarly: missedFiles,
    // No worker is given up in this run and no task taken back, so one message is all that a task may have.
    tasksDoubled: ids(tasks.filter(({ id }) => assignments.get(id)?.size > 1)),
    tasksNotLanded: ids(reported.filter(({ title }) => !landed.includes(title) || !merged.includes(title))),
    tasksLandedTwice: ids(tasks.filter(({ title }) => commitsOf(title) > 1)),
    tasksWithoutCommit: ids(reported.filter(({ title }) => commitsOf(title) === 0)),
  };
}
