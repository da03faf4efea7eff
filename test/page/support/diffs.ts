/** A file of a diff, or an edit of one, by the name in its heading. */
export const fileOf = (page, path) =>
  page.locator('.changed-file').filter({ has: page.locator('.file-path').and(page.getByText(path, { exact: true })) });

/** The removed and added lines that are drawn there, each with its sign. */
export const linesIn = (scope) =>
  scope
    .locator('.diff-code-delete, .diff-code-insert')
    .evaluateAll((cells) => cells.map((cell) => (cell.matches('.diff-code-insert') ? '+' : '-') + cell.textContent));
