const LINES_PER_ERROR = 8;

function describe(title, error) {
  const lines = error.split('\n').filter((line) => line.trim() && !line.includes('node_modules'));
  return [title, ...lines.slice(0, LINES_PER_ERROR).map((line) => line.slice(0, 200))].join('\n    ');
}

/**
 * Counts what passed in a JSON report of vitest, and describes what did not. A skipped test has not passed.
 * `only`: the start of the name that was selected. `problem`: how the command failed, if it did.
 */
export function judge({ testResults }, { only = '', problem } = {}) {
  let passed = 0;
  const failures = [];
  for (const { name, message, assertionResults } of testResults) {
    const file = name.slice(name.lastIndexOf('/test/') + 1);
    if (message) failures.push(describe(file, message));
    for (const { status, fullName, failureMessages } of assertionResults) {
      if (!fullName.startsWith(only)) continue;
      // A test that passed at a later try keeps the errors of the earlier ones.
      if (status === 'passed' && !failureMessages?.length) passed += 1;
      else failures.push(describe(`${file} > ${fullName}`, failureMessages?.[0] ?? status));
    }
  }
  if (failures.length === 0 && problem) failures.push(problem);
  if (failures.length === 0 && passed === 0) failures.push(only ? `No test is named "${only}".` : 'No test ran.');
  return { passed, failures };
}
