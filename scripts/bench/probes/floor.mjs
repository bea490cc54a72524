// The least that any reader of a rollout does: stream the file, split it into lines, and parse each.

import { createReadStream } from 'node:fs';

const NEWLINE = 0x0a;
let unfinished = [];

for await (const chunk of createReadStream(process.argv[2], { highWaterMark: 2 ** 20 })) {
  let start = 0;
  for (let end = chunk.indexOf(NEWLINE); end !== -1; end = chunk.indexOf(NEWLINE, start)) {
    const piece = chunk.subarray(start, end);
    JSON.parse((unfinished.length ? Buffer.concat([...unfinished, piece]) : piece).toString());
    unfinished = [];
    start = end + 1;
  }
  unfinished.push(chunk.subarray(start));
}
