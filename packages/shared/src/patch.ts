/** A unified diff that was cut short, without its last line, which may be partial, and with a header that fits the rest. */
export function closeCutPatch(text: string): string {
  const lines = text.split('\n').slice(0, -1);
  const start = lines.findLastIndex((line) => line.startsWith('@@ -'));
  const count = (sign: string) => lines.slice(start + 1).filter((line) => line[0] === ' ' || line[0] === sign).length;
  const fitted = (line: string) =>
    line.replace(/^@@ -(\d+)\S* \+(\d+)\S*/, (_, from, to) => `@@ -${from},${count('-')} +${to},${count('+')}`);
  return lines.map((line, index) => `${index === start ? fitted(line) : line}\n`).join('');
}
