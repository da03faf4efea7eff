// What the contract suite must know of each CLI. A step is what the scripted model answers: `{text}`, `{team, input}`
// for a team tool, `{tool, input}` for one of the CLI's own, or `{status}` for an error.
//
// adapter, command        the adapter's name, and the program that it looks for
// setUp(world)            makes the world one in which this CLI is logged in to the scripted model
// logOut(world)           undoes the login
// settings                the user's own settings files, from the home folder
// allow(world, program)   adds a rule of the user's that lets this program run unasked
// restrict(world, words, 'ask' | 'deny')   adds a rule of the user's about commands that start so
// addServer(world, name, {command, args})   adds an MCP server to the user's settings
// addStopHook(world, command)   adds a hook of the user's that runs as the model ends; absent if the CLI has none
// shell(command)          a step that runs a command
// shellBeyondEdit(command)   the same, for a command that needs approval
// shellOutside(command)   the same, for one that is to leave a workspace's sandbox
// write(path, text)       a step that creates a file
// read(path)              a step that reads a file
// search(word, folder)    a step that searches, by default in its own folder
// writesOnlyInside        set if that step cannot leave the worker's folder at any access
// teamTool(name)          a team tool's name in the model's tool list
// models                  two models that it knows
// effortOf(request)       the effort that reached the API; absent if the CLI has none
// untilSaved(world, text) waits until a kill would not lose this text
// paysWith                what worker_list says of the login that setUp makes
// failures                the API's answers for `login`, `model`, `limit(resetsAt)`, and the `overloads` that pass;
//                         `tellsReset` if the limit's time is shown
import { claudeCode } from './claude-code.ts';
import { codex } from './codex.ts';
import { geminiCli } from './gemini-cli.ts';
import { openCode } from './opencode.ts';

export const vendors = [claudeCode, codex, geminiCli, openCode];
