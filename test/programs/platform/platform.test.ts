// What differs between systems. All of it runs on every system: the others' programs are stood in for by their output.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { WORKER_MARK_VARIABLE } from '@teamd/shared/names';
import { platform, platformNamed, userHome } from '@teamd/shared/platform/index';
import { ancestorPids, isAncestor, isRunning, readProcess, runsOn } from '@teamd/shared/process-identity';
import { listen } from '@teamd/shared/wire/ipc';
import { dialWithNet } from '@teamd/shared/wire/pipe';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { isOwnFile } from '../../../packages/daemon/src/adapters/acp/own-files.ts';
import { FileSet } from '../../../packages/daemon/src/tasks/overlap.ts';

const [linux, macos, windows] = ['linux', 'darwin', 'win32'].map((name) => platformNamed(name));

/** A system whose programs all print this. */
function printing(name, print) {
  const runSync = vi.fn(print);
  return { ...platformNamed(name, { runSync, run: async (...call) => runSync(...call) }), runSync };
}

function scratch() {
  const folder = mkdtempSync(join(tmpdir(), 'teamd-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

function idleProcess() {
  const env = { ...process.env, [WORKER_MARK_VARIABLE]: 'mark' };
  const child = spawn(process.execPath, ['--eval', 'process.stdin.resume()'], { env });
  onTestFinished(() => void child.kill());
  return child;
}

describe('this system', () => {
  test('reads a process alike alone and in the list, tells it from another with its pid, and sees it end', async () => {
    const child = idleProcess();
    const { pid, parent, startTime } = readProcess(child.pid);
    const listed = (await platform.listProcesses()).find((entry) => entry.pid === pid);
    expect(listed).toMatchObject({ parent: process.pid, startTime });
    expect(await listed.commandLine()).toContain('process.stdin.resume()');
    expect([parent, ancestorPids(pid).slice(0, 2)]).toEqual([process.pid, [pid, process.pid]]);
    expect([isAncestor(process.ppid), isAncestor(pid), isAncestor(Number.NaN)]).toEqual([true, false, false]);
    expect([isRunning({ pid, startTime }), isRunning({ pid, startTime: '1' })]).toEqual([true, false]);

    child.stdin.end();
    await once(child, 'exit');
    expect([isRunning({ pid, startTime }), readProcess(pid)]).toEqual([false, undefined]);
  });

  test("node:net reaches node-ipc's socket, in a home with a space and an accent", async () => {
    const socket = platform.socketOf(mkdtempSync(join(scratch(), 'é 1')));
    onTestFinished(await listen(socket, (pipe) => pipe.socket.end('hello')));
    const [chunk] = await once((await dialWithNet(socket)).socket, 'data');
    expect(String(chunk)).toBe('hello');
  });
});

describe('macOS', () => {
  const listing = [
    '    1     0     1 Ss   Tue Dec  1 08:00:00 2026     /sbin/launchd',
    `  501     1   501 S    Sat Dec 26 09:30:07 2026     node a b.js HOME=/Users/x ${WORKER_MARK_VARIABLE}=abc TERM=x`,
    '  502   501   501 Z+   Sat Dec 26 09:30:08 2026     (node)',
    '',
  ].join('\n');

  test('lists processes with their groups and marks, and without zombies', async () => {
    expect(await printing('darwin', () => listing).listProcesses()).toMatchObject([
      { pid: 1, parent: 0, group: 1, startTime: 'Tue Dec 1 08:00:00 2026', mark: undefined },
      { pid: 501, parent: 1, group: 501, startTime: 'Sat Dec 26 09:30:07 2026', mark: 'abc' },
    ]);
  });

  test("reads one process, in no language or time zone of the user's", () => {
    const system = printing('darwin', () => listing);
    const read = system.processReader();
    expect([read(501)?.startTime, read(502), read(503)]).toEqual(['Sat Dec 26 09:30:07 2026', undefined, undefined]);
    expect(system.runSync).toHaveBeenCalledWith('/bin/ps', expect.anything(), { LC_ALL: 'C', TZ: 'UTC' });
  });

  test('watches the folder of a socket, which cannot be watched itself', () => {
    expect(macos.watchedFor(macos.socketOf('/Users/x/.teamd'))).toBe('/Users/x/.teamd');
  });
});

describe('Windows', () => {
  test('each home folder has one pipe, whose name holds no separator', () => {
    const pipeOf = (home) => windows.addressOf(windows.socketOf(home));
    expect(pipeOf('C:\\Users\\Zoë\\.teamd')).toBe('\\\\.\\pipe\\teamd-c%3A%5Cusers%5Czoë%5C.teamd');
    expect(pipeOf('c:\\USERS\\ZOË\\.teamd')).toBe(pipeOf('C:\\Users\\Zoë\\.teamd'));
    expect(pipeOf('C:\\a%5Cb')).not.toBe(pipeOf('C:\\a\\b'));
    expect(Buffer.byteLength(windows.socketOf(`C:\\Users\\${'山'.repeat(20)}\\AppData\\Local\\teamd`))).toBeLessThan(
      windows.maxSocketBytes,
    );
  });

  test("a line of processes takes one run of the system's own PowerShell, and ends at a reused pid", () => {
    const rows = ['40 30 134000000000000004 node hook.cjs', '30 20 134000000000000003 ', '20 10 134000000000000001 x'];
    const system = printing('win32', () => [...rows, '10 4 134000000000000002 younger', ''].join('\r\n'));
    expect(ancestorPids(40, system)).toEqual([40, 30, 20]);
    expect(system.runSync.mock.calls).toEqual([
      [expect.stringMatching(/^[a-z]:\\.*\\System32\\.*\\powershell\.exe$/i), expect.anything()],
    ]);
  });

  test('a process that was just seen is not asked about again, yet its end shows at once', async () => {
    const child = idleProcess();
    const system = printing('win32', () => `${child.pid} 4 77 node\r\n`);
    const runs = (startTime) => runsOn(system, { pid: child.pid, startTime });
    expect([runs('77'), runs('77'), runs('77'), system.runSync.mock.calls.length]).toEqual([true, true, true, 1]);
    expect(runs('76')).toBe(false);

    child.stdin.end();
    await once(child, 'exit');
    expect([runs('77'), system.runSync.mock.calls.length]).toEqual([false, 2]);
  });

  test.each([
    ['cmd.exe', 'C:\\Program Files\\Git\\cmd\\git.EXE', 'C:\\Program Files\\Git\\bin\\sh.exe'],
    ['Git Bash', 'C:\\Program Files\\Git\\mingw64\\bin\\git.exe', 'C:\\Program Files\\Git\\bin\\sh.exe'],
    ["a package manager's shims", 'C:\\scoop\\shims\\git.exe', 'sh.exe'],
  ])('gates run in Git Bash, with git found from %s', (_, git, shell) => {
    expect(windows.shell((name) => ({ git, [shell]: shell })[name])).toBe(shell);
    expect(() => windows.shell((name) => ({ git })[name])).toThrow('Install Git for Windows');
  });

  test('a batch file gets no argument that cmd.exe would misread, and runs no program from its folder', () => {
    for (const word of ['a" & b', 'a\nb']) {
      expect(() => windows.launchEnvironment('C:\\npm\\claude.CMD', ['--model', word], {})).toThrow('batch file');
      expect(() => windows.launchEnvironment('C:\\bin\\claude.exe', ['--model', word], {})).not.toThrow();
    }
    expect(windows.launchEnvironment('codex.cmd', ['C:\\R & D (new)\\100%'], { A: 'b' })).toEqual({
      A: 'b',
      NoDefaultCurrentDirectoryInExePath: '1',
    });
  });

  test('a file that a reader holds is replaced on a later try, and other faults show at once', () => {
    const failing = (code) => () => {
      throw Object.assign(new Error(code), { code });
    };
    const held = vi.fn().mockImplementationOnce(failing('EPERM')).mockImplementationOnce(failing('EBUSY'));
    windows.replaceFile(held);
    const full = vi.fn(failing('ENOSPC'));
    expect(() => windows.replaceFile(full)).toThrow('ENOSPC');
    expect([held.mock.calls.length, full.mock.calls.length]).toEqual([3, 1]);
  });

  test("a path is spelled as Claude Code's rules match it", () => {
    expect(windows.posixPath('D:\\Work\\My shop')).toBe('/d/Work/My shop');
    expect(linux.posixPath('/work/a\\b')).toBe('/work/a\\b');
  });

  test('a command that doctor prints gets its variable as PowerShell takes it', () => {
    expect(windows.variablePrefix('name', '@scope/value')).toBe("$env:name='@scope/value';");
  });

  test('the home folder is not the HOME of Git Bash', () => {
    const env = { HOME: 'H:\\', USERPROFILE: 'C:\\Users\\x' };
    expect([userHome(env, windows), userHome(env, macos), userHome({})]).toEqual(['C:\\Users\\x', 'H:\\', homedir()]);
  });

  test("another name for a guarded file is not a worker's own", () => {
    const folder = scratch();
    const names = ['.git./config', '.claude /settings.json', '.mcp.json::$DATA', '.gitignore', '.env.example'];
    expect(names.filter((name) => isOwnFile(folder, name))).toEqual(['.gitignore', '.env.example']);
  });
});

test.each(['darwin', 'win32'])(
  'on %s, a process does not count as ended because the system gives no answer',
  (name) => {
    const system = printing(name, () => {
      throw new Error('spawn EAGAIN');
    });
    expect(runsOn(system, { pid: process.pid, startTime: 'unknown' })).toBe(true);
    expect([readProcess(process.pid, system), ancestorPids(process.pid, system)]).toEqual([undefined, [process.pid]]);
  },
);

test('files overlap whatever their case, where the system ignores it', () => {
  const overlap = (system) => new FileSet('/shop', ['Src/*.TS'], system).overlap(['src/cart.ts']) !== undefined;
  expect([linux, macos, windows].map(overlap)).toEqual([false, true, true]);
});
