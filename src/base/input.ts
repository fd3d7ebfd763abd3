import { MAX_FILE_BYTES, tooLarge } from "./limits.js";

export async function readStandardInput(limit = MAX_FILE_BYTES): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > limit) throw tooLarge("standard input", limit, "Send less.");
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
