// Screenshots, as Codex embeds them.

import { crc32, deflateSync } from 'node:zlib';
import { bytes } from './random.js';

function pngChunk(type: string, data: Buffer): Buffer {
  const chunk = Buffer.alloc(data.length + 12);
  chunk.writeUInt32BE(data.length);
  chunk.write(type, 4, 'latin1');
  data.copy(chunk, 8);
  chunk.writeUInt32BE(crc32(chunk.subarray(4, -4)), chunk.length - 4);
  return chunk;
}

/** A valid greyscale PNG of noisy bands, as a data URL of roughly `size` characters. */
export function imageUrl(size: number): string {
  const width = 640;
  const height = Math.ceil((size * 1.3) / width);
  const pixels = bytes((width + 1) * height).map((byte, index) => {
    const [row, column] = [Math.floor(index / (width + 1)), index % (width + 1)];
    return column === 0 ? 0 : (row & 32 ? 90 : 200) + (byte & 15); // Column 0 holds the row's filter type.
  });
  const header = Buffer.alloc(13);
  header.writeUInt32BE(width);
  header.writeUInt32BE(height, 4);
  header[8] = 8; // Bit depth.
  const png = Buffer.concat([
    Buffer.from('89504e470d0a1a0a', 'hex'),
    pngChunk('IHDR', header),
    pngChunk('IDAT', deflateSync(pixels)),
    pngChunk('IEND', Buffer.alloc(0)),
  ]);
  return `data:image/png;base64,${png.toString('base64')}`;
}
