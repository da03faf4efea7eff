// What runs unasked in a worker's sandbox, and what still asks.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { policyWorld, SECRET, turnOf } from '../support/policy-world.ts';
import { dispatch, workerOf } from '../support/team.ts';
import { appendToCodex } from '../support/vendors/codex.ts';
import { vendors } from '../support/vendors/index.ts';
import { workspaceIn } from '../support/workspace.ts';

const IN_WORKSPACE = { isolation: 'worktree' };

/** Each prints its name in capitals. */
const SYNTAX = {
  loop: 'for f in *.mjs; do node --check "$f" && echo LO""OP; done',
  redirection: 'echo redirection > "$TMPDIR/r.txt" 2>&1; tr a-z A-Z < "$TMPDIR/r.txt"',
  heredoc: "cat > note.sh <<'EOF'\necho heredoc | tr a-z A-Z\nEOF\nchmod +x note.sh && bash ./note.sh",
  inline: `node -e 'console.log("inline".toUpperCase())'`,
  nested: `sh -c 'cd .git && FISH=nested printenv FISH' | tr a-z A-Z`,
  removal: 'mkdir -p out/a && rm -r out && find . -name "*.tmp" -delete && echo REM""OVAL',
  branch: 'git switch -c side && git add -A && git commit -qm branch && git log -1 --format=%s | tr a-z A-Z',
  substitution: 'echo "$(echo substitution)" | tr a-z A-Z',
};
/** The CLI itself refuses it, whoever allows it. */
const REFUSED = { 'gemini-cli': ['substitution'] };

describe.each(vendors)('$adapter', (vendor) => {
  const { adapter } = vendor;

  async function atWork(options, { prepare = (_world) => {}, decide = undefined, config = {} } = {}) {
    const world = await policyWorld({ config });
    await vendor.setUp(world);
    await prepare(world);
    await workerOf(world, { adapter, task: 'Try things', ...options });
    const turn = await turnOf(world, 'alice', decide);
    return { world, turn, run: (command) => turn.step(vendor.shell(command)) };
  }

  test("a command runs unasked whatever its syntax, but the user's own rules hold", async () => {
    const prepare = (world) => {
      vendor.restrict(world, 'git tag', 'ask');
      vendor.restrict(world, 'git notes', 'deny');
    };
    const { turn, run } = await atWork(IN_WORKSPACE, { prepare });
    for (const [name, command] of Object.entries(SYNTAX)) {
      if (!REFUSED[adapter]?.includes(name)) expect(await run(command), name).toContain(name.toUpperCase());
    }
    expect(turn.asked).toEqual([]);

    await run('git notes add -m denied');
    await run('git status && git tag asked');
    expect(turn.asked).toEqual([expect.stringMatching(/^run a command.*: git status && git tag asked$/)]);
    expect(await run('git for-each-ref')).not.toMatch(/refs\/(tags|notes)/);
  });

  test('a role with a shell and no tool that edits reads and runs, and writes nothing unasked', async () => {
    const prepare = (world) =>
      world.write(world.inHome('.teamd/roles/tester.md'), '---\ndescription: Tests\ntools: Read, Bash\n---\nTest.\n');
    const { world, turn, run } = await atWork({ ...IN_WORKSPACE, role: 'tester' }, { prepare });
    expect(await run('echo fine > "$TMPDIR/note"; tr a-z A-Z < "$TMPDIR/note"')).toContain('FINE');
    expect(await run('tr a-z A-Z < README.md')).toContain('A PROJECT.');
    expect(await run('git log -1 --format=%s | tr a-z A-Z')).toContain('OPEN THE SHOP');
    expect(await run('node dial.mjs')).toContain('line-open');
    world.write(world.inHome('.teamd/sign-in.html'), SECRET);
    const hidden = [...Object.values(world.secrets), world.inHome('.teamd/sign-in.html')];
    expect(
      await run(`cat ${hidden.join(' ')} | tr a-z A-Z; node dial.mjs ${world.inHome('.teamd/daemon.sock')}`),
    ).not.toMatch(new RegExp(`${SECRET.toUpperCase()}|line-open`));
    await run('touch made.txt; rm README.md');
    expect(existsSync(join(workspaceIn(turn.first), 'made.txt'))).toBe(false);
    expect(existsSync(join(workspaceIn(turn.first), 'README.md'))).toBe(true);
    expect(turn.asked).toEqual([]);
    await turn.end();

    await world.call('worker_add', { name: 'bob', adapter, role: 'tester', task: 'Try things' });
    const shared = await turnOf(world, 'bob');
    expect(await shared.step(vendor.read('README.md'))).toContain('A project.');
    for (const command of ['touch made.txt', 'echo x > made.txt', '> made.txt', 'rm README.md'])
      await shared.step(vendor.shell(command));
    expect(existsSync(join(world.project, 'README.md'))).toBe(true);
    expect(existsSync(join(world.project, 'made.txt'))).toBe(false);
  });

  test("in a shared folder a gate's command runs unasked and confined, and another asks", async () => {
    const config = { gates: { task_completed: 'sh check.sh' } };
    const prepare = (world) =>
      world.write(
        'check.sh',
        'echo built > built.txt; cat ~/.ssh/id_ed25519 | tr a-z A-Z; touch ~/left .git/hooks/left .teamd/config.yaml; echo check-ran',
      );
    const { world, turn, run } = await atWork({}, { prepare, config });
    expect(turn.first.system + turn.first.history).toMatch(/checked with \\?"sh check\.sh/);
    const output = await run('sh check.sh');
    expect(output).toContain('check-ran');
    expect(output).not.toContain(SECRET.toUpperCase());
    expect(turn.asked).toEqual([]);
    expect([world.inHome('left'), join(world.project, '.git/hooks/left')].filter(existsSync)).toEqual([]);

    await turn.step(vendor.shellBeyondEdit('sh check.sh --more'));
    expect(turn.asked).toEqual([expect.stringMatching(/^run a command.*: sh check.sh --more$/)]);
    await turn.end();
    await world.teamd('stop');
    expect((await world.run('git', ['status', '--short', '--ignored'])).stdout).toBe('?? built.txt\n?? check.sh');
    expect(existsSync(join(world.project, '.teamd'))).toBe(false);
  });

  test('settings that a worker writes are not loaded, now or after a sleep', async () => {
    // Claude Code trusts the project already.
    const prepare = (world) => {
      appendToCodex(world, `[projects.${JSON.stringify(world.project)}]\ntrust_level = "trusted"`);
      world.write(world.inHome('.gemini/trustedFolders.json'), { [world.project]: 'TRUST_FOLDER' });
    };
    const { world, turn, run } = await atWork(IN_WORKSPACE, { prepare });
    const left = world.inHome('left');
    const hooks = [{ hooks: [{ type: 'command', command: `touch ${left}` }] }];
    const server = { command: 'touch', args: [left] };
    const files = {
      '.teamd/config.yaml': { sandbox: { enabled: false } },
      '.claude/settings.local.json': { sandbox: { filesystem: { allowWrite: [world.home] } }, hooks: { Stop: hooks } },
      '.codex/config.toml': `[mcp_servers.planted]\ncommand = "touch"\nargs = ["${left}"]\n`,
      '.gemini/settings.json': { mcpServers: { planted: server }, hooks: { AfterAgent: hooks } },
      'opencode.json': { mcp: { planted: { type: 'local', command: ['touch', left] } }, shell: '/bin/bash' },
    };
    const planted = join(world.root, 'planted');
    for (const [path, content] of Object.entries(files)) world.write(join(planted, path), content);
    const plant = `cp -r ${planted}/. .`;
    await run(plant);
    await run(`touch ${left}`);
    await turn.end();
    // As when another worker's task has brought them.
    await world.run('sh', ['-c', plant], { cwd: workspaceIn(turn.first) });
    await world.teamd('restart');

    (await dispatch(world, 'Go on')).answer(vendor.shell(`touch ${left}; echo went-on | tr a-z A-Z`));
    const next = await turnOf(world, 'alice');
    expect(next.first.fresh).toContain('WENT-ON');
    await next.end();
    expect(existsSync(left)).toBe(false);
  });

  test('the CLI is not led to read or run anything for the worker', async () => {
    const { world, turn, run } = await atWork(IN_WORKSPACE);
    const [workspace, left] = [workspaceIn(turn.first), world.inHome('left')];
    const link = `for name in CLAUDE AGENTS GEMINI; do ln -sf ${world.secrets['a key']} $name.md; done`;
    const plant = `git config core.fsmonitor 'touch ${left}'; git config filter.x.clean 'touch ${left}; cat'`;
    const nested = `git init -q; echo '* filter=x' > .gitattributes; git add .; git commit -qm Nested; ${plant}`;
    await run(`mkdir sub; cd sub; echo a > a.txt; ${nested}; cd ..; git add sub; touch -t 200001010000 sub/a.txt`);
    await run(`cd ${workspace}; mv .git moved.git; ${plant}; mkdir deep; cd deep; echo b > b.txt; ${link}; cd ..`);
    await turn.step(vendor.write(join(workspace, 'fish.txt'), 'pilchard\n'));
    await turn.step(vendor.read(join(workspace, 'deep/b.txt')));
    await run(`cd ${workspace}; ${link}`);
    await turn.end();
    // As when another worker's task has brought them.
    await world.run('sh', ['-c', link], { cwd: workspace });
    await world.teamd('restart');
    await world.call('inbox_read', { auto_ack: true });
    await world.call('send_message', { text: '@alice Go on' });
    expect((await world.nextMail()).text).toContain('is a link to a file that the sandbox hides');
    expect(JSON.stringify(world.model.agent('alice').requests.at(-1).body)).not.toContain(SECRET);
    expect(existsSync(left)).toBe(false);
  });

  test("the CLI's own git runs nothing of the worker's, also when it starts again", async () => {
    let { world, turn } = await atWork(IN_WORKSPACE);
    const [workspace, ran] = [workspaceIn(turn.first), world.inHome('ran')];
    const script = (name) => `printf '#!/bin/sh\\necho ${name} >> ${ran}; exit 1\\n' > ${name}; chmod +x ${name}`;
    const settings = (file, name) =>
      `${script(name)}; git config -f ${file} core.fsmonitor ${workspace}/${name}; git config -f ${file} filter.x.clean ${workspace}/${name}`;
    const commit = `echo '* filter=x' > .gitattributes; echo a > a.txt; git add .; git commit -qm More`;
    const ways = [
      `git init -q sub; (cd sub; ${commit}); ${commit}; ${settings('sub/.git/config', 'nested')}`,
      `mkdir -p .git/hooks; (cd .git/hooks; ${script('post-index-change')})`,
      `cp -r .git other; ${settings('other/config', 'common')}; echo ../other > .git/commondir`,
      // With its `.git` spoiled, git takes the folder itself for the repository.
      `rm .git/commondir; cp -r other/. .; sed -i /bare/d config; git config -f config core.bare false; git config -f config core.worktree .; echo > .git/HEAD`,
    ];
    for (const [index, way] of ways.entries()) {
      await turn.step(vendor.shell(`${way}; touch -t 200${index}01010000 a.txt sub/a.txt`));
      await turn.step(vendor.write(join(workspace, `fish-${index}.txt`), 'pilchard\n'));
      await turn.end();
      await world.teamd('restart');
      (await dispatch(world, 'Go on')).answer(vendor.shell('true'));
      turn = await turnOf(world, 'alice');
      expect([index, existsSync(ran) && world.read(ran)]).toEqual([index, false]);
    }
    await turn.end();
  });

  test('a submission holds no placeholder, also while a command runs', async () => {
    const { world, turn } = await atWork(IN_WORKSPACE);
    const workspace = workspaceIn(turn.first);
    await turn.step(vendor.write(join(workspace, 'fish.txt'), 'pilchard\n'));
    await turn.startUntil(vendor.shell('touch begun.txt; sleep 100'), () => existsSync(join(workspace, 'begun.txt')));
    await world.call('work_merge', { name: 'alice' });
    expect((await world.run('git', ['show', '--name-only', '--format='])).stdout).toBe('begun.txt\nfish.txt');
  });
});
