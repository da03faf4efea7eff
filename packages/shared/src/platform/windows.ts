import { win32 as path } from 'node:path';
import { codeOf, TeamdError } from '../errors.ts';
import type { Platform, ProcessEntry, SystemTools } from './contract.ts';

const PIPES = '\\\\.\\pipe\\';
const MAX_PIPE_CHARS = 256;
/** A command line is cut down to ASCII, so that neither a line break nor a code page can break its row. */
const LIST_PROCESSES =
  'foreach ($p in CimCmdlets\\Get-CimInstance Win32_Process -ErrorAction Stop) { if ($p.CreationDate) { ' +
  "($p.ProcessId, $p.ParentProcessId, $p.CreationDate.ToFileTimeUtc(), ([string]$p.CommandLine -creplace '[^ -~]', '?')) -join ' ' } }";
/** The flags are ES_CONTINUOUS and ES_SYSTEM_REQUIRED. They hold for as long as the thread lives. */
const KEEP_AWAKE =
  "$power = Add-Type -PassThru -Name Power -MemberDefinition ('[DllImport({0}kernel32.dll{0})] public static extern uint SetThreadExecutionState(uint flags);' -f [char]34); " +
  '[void]$power::SetThreadExecutionState([uint32]2147483649); [void][Console]::In.ReadToEnd()';
/** The notification goes with its icon, so the process stays for as long as it is shown. */
const NOTIFY =
  'Add-Type -AssemblyName System.Windows.Forms, System.Drawing; $icon = New-Object System.Windows.Forms.NotifyIcon; ' +
  '$icon.Icon = [System.Drawing.SystemIcons]::Information; $icon.Visible = $true; ' +
  "$icon.ShowBalloonTip(10000, $env:NOTIFICATION_TITLE, $env:NOTIFICATION_TEXT, 'Info'); Start-Sleep 10; $icon.Dispose()";
const HELD_BY_A_READER = ['EPERM', 'EBUSY', 'EACCES'];
const REPLACE_PAUSES_MS = [5, 20, 75, 200, 700];

function entriesIn(listing: string): ProcessEntry[] {
  const rows = listing.split('\n').flatMap((line) => {
    const [, pid, parent, startTime] = /^(\d+) (\d+) (\d+)/.exec(line) ?? [];
    return startTime ? { pid: Number(pid), parent: Number(parent), startTime, commandLine: async () => line } : [];
  });
  // An orphan keeps its parent's pid, which a younger process may have by now.
  const started = new Map(rows.map(({ pid, startTime }) => [pid, BigInt(startTime)]));
  return rows.map((row) => ((started.get(row.parent) ?? 0n) > BigInt(row.startTime) ? { ...row, parent: 0 } : row));
}

/** npm installs a command as a batch file, whose arguments cmd.exe reads twice. No quoting survives that for these. */
function checkBatchArguments(command: string, args: string[]): void {
  if (!/\.(cmd|bat)$/i.test(command) || !args.some((word) => /["\r\n]/.test(word))) return;
  throw new TeamdError(
    'invalid',
    `${command} is a batch file, which cannot take an argument with a double quote or a line break. ` +
      "Leave that out, or name the program itself under `adapters` in teamd's config.",
  );
}

/** cmd.exe would run only the first line of a gate, and a project's gates are to mean the same on every system. */
function gitShell(find: (command: string) => string | undefined): string {
  const git = find('git');
  // git.exe is in Git\cmd or Git\bin, or, for a program that Git Bash started, in Git\mingw64\bin.
  const besideGit = git ? ['..', '..\\..'].map((up) => path.join(path.dirname(git), up, 'bin', 'sh.exe')) : [];
  const shell = [...besideGit, 'sh.exe'].map((candidate) => find(candidate)).find(Boolean);
  if (shell) return shell;
  throw new TeamdError('not_found', 'Gates run in Git Bash, and its sh.exe was not found. Install Git for Windows.');
}

function replaceFile(work: () => void): void {
  for (const ms of REPLACE_PAUSES_MS) {
    try {
      work();
      return;
    } catch (error) {
      if (!HELD_BY_A_READER.includes(codeOf(error) ?? '')) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
    }
  }
  work();
}

export function windows(tools: SystemTools, systemRoot = 'C:\\Windows'): Platform {
  // By its full path, since a bare name is first looked for in the current folder, which may be a stranger's repository.
  const powerShell = path.join(systemRoot, 'System32', 'WindowsPowerShell', 'v1.0', 'powershell.exe');
  const options = ['-NoProfile', '-NonInteractive', '-Command'];
  const listing = [...options, LIST_PROCESSES];
  return {
    socketOf: (home) => `teamd-${home.toLowerCase().replace(/[%:/\\]/g, encodeURIComponent)}`,
    addressOf: (socket) => PIPES + socket,
    maxSocketBytes: MAX_PIPE_CHARS - PIPES.length,
    isSocketAFile: false,
    watchedFor: () => undefined,

    // Starting PowerShell is what takes the time, so one run reads them all.
    processReader() {
      const entries = entriesIn(tools.runSync(powerShell, listing));
      return (pid) => entries.find((entry) => entry.pid === pid);
    },
    listProcesses: async () => entriesIn(await tools.run(powerShell, listing)),
    trustProcessMs: 60_000,
    hasProcessGroups: false,
    hasExec: false,
    launchEnvironment(command, args, env) {
      checkBatchArguments(command, args);
      // A batch file of npm's runs a bare `node`, which would otherwise be the one in the worker's folder.
      return { ...env, NoDefaultCurrentDirectoryInExePath: '1' };
    },
    shell: gitShell,
    variablePrefix: (name, value) => `$env:${name}='${value}';`,
    keepAwake: [[powerShell, ...options, KEEP_AWAKE]],

    hasFileModes: false,
    homeVariable: 'USERPROFILE',
    foldPath: (spelled) => spelled.toLowerCase(),
    posixPath: (absolute) =>
      absolute.replaceAll('\\', '/').replace(/^([a-z]):/i, (_, drive: string) => `/${drive.toLowerCase()}`),
    opener: 'explorer',
    notifier: {
      command: powerShell,
      // PowerShell reads all its arguments as code.
      showing: (title, text) => ({
        args: [...options, NOTIFY],
        variables: { NOTIFICATION_TITLE: title, NOTIFICATION_TEXT: text },
      }),
    },
    replaceFile,
  };
}
