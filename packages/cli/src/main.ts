// The teamd command.
import { registerCommands } from './command-groups.ts';
import { program, runProgram } from './program.ts';

registerCommands(program);
runProgram();
