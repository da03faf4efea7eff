// Stands in for a worker's CLI. It takes each input at once, and ends its turn when the benchmark says so.
import { readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { readJsonLines } from '../../test/fakes/mcp-client.mjs';

const benchmark = connect(process.env.BENCHMARK_SOCKET).on('close', () => process.exit());
const tell = (value) => benchmark.write(`${JSON.stringify(value)}\n`);
const print = (value) => console.log(JSON.stringify(value));

const givenSettings = () => JSON.parse(readFileSync(process.argv[process.argv.indexOf('--settings') + 1], 'utf8'));

tell({ env: process.env });
readJsonLines(benchmark, (result) => print({ type: 'result', subtype: 'success', result }));
readJsonLines(process.stdin, ({ type, uuid, message, request, request_id }) => {
  const response = request?.subtype === 'get_settings' ? { effective: givenSettings() } : undefined;
  if (type === 'control_request') print({ type: 'control_response', response: { request_id, response } });
  if (request?.subtype === 'interrupt') print({ type: 'result', terminal_reason: 'aborted_streaming' });
  if (type !== 'user') return;
  print({ type: 'command_lifecycle', command_uuid: uuid, state: 'started' });
  print({ type: 'assistant', message: { content: [{ type: 'tool_use', id: uuid, name: 'Read', input: {} }] } });
  print({ type: 'user', message: { content: [{ type: 'tool_result', tool_use_id: uuid, content: 'Some code.' }] } });
  tell({ input: message.content.slice(0, 2_000) });
});
process.stdin.on('end', () => process.exit());
