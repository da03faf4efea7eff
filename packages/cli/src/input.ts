import { createReadStream } from 'node:fs';
import { limits } from '@teamd/shared/limits';
import { decodeText } from '@teamd/shared/text-file';

/** Reads a file, or stdin with `-`. As a stream, since the file may be a pipe, and one that never ends. */
export async function readInput(file: string, ifTooLong: string): Promise<string> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of (file === '-' ? process.stdin : createReadStream(file)) as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    bytes += chunk.length;
    if (bytes > limits.messageBytes) throw new Error(ifTooLong);
  }
  return decodeText(Buffer.concat(chunks));
}
