// Rebuilds a raster image from the parts that draw it, leaving its metadata behind.

const PNG_SIGNATURE = Buffer.from('89504e470d0a1a0a', 'hex');
const PNG_CHUNKS = new Set(['IHDR', 'PLTE', 'tRNS', 'IDAT', 'IEND', 'gAMA', 'cHRM', 'sRGB', 'acTL', 'fcTL', 'fdAT']);
const WEBP_CHUNKS = new Set(['VP8 ', 'VP8L', 'VP8X', 'ALPH', 'ANIM', 'ANMF']);
/** The flags in a VP8X chunk that announce a profile, EXIF and XMP. */
const WEBP_METADATA_FLAGS = 0x2c;

function png(bytes: Buffer): Buffer[] {
  const kept: Buffer[] = [PNG_SIGNATURE];
  for (let at = 8; ; ) {
    const [type, end] = [bytes.toString('latin1', at + 4, at + 8), at + 12 + bytes.readUInt32BE(at)];
    if (PNG_CHUNKS.has(type)) kept.push(bytes.subarray(at, end));
    if (type === 'IEND') return kept;
    at = end;
  }
}

function jpeg(bytes: Buffer): Buffer[] {
  const kept = [bytes.subarray(0, 2)];
  for (let at = 2; ; ) {
    const marker = bytes.readUInt8(at + 1);
    if (marker === 0xd9) return [...kept, bytes.subarray(at, at + 2)];
    let end = at + 2 + bytes.readUInt16BE(at + 2);
    // A scan's data runs on to the next marker that is neither a stuffed byte nor a restart.
    if (marker === 0xda)
      while (bytes.readUInt8(end) !== 0xff || bytes[end + 1] === 0 || ((bytes[end + 1] ?? 0) & 0xf8) === 0xd0) end++;
    // Comments and application segments go, except Adobe's, which says how to read the colours.
    if (marker !== 0xfe && (marker < 0xe0 || marker === 0xee)) kept.push(bytes.subarray(at, end));
    at = end;
  }
}

function gif(bytes: Buffer): Buffer[] {
  const paletteSize = (flags: number): number => (flags & 0x80 ? 3 * 2 ** ((flags & 7) + 1) : 0);
  let at = 13 + paletteSize(bytes.readUInt8(10));
  const kept = [bytes.subarray(0, at)];
  while (bytes.readUInt8(at) !== 0x3b) {
    const isFrame = bytes[at] === 0x2c;
    let end = isFrame ? at + 11 + paletteSize(bytes.readUInt8(at + 9)) : at + 2;
    while (bytes.readUInt8(end) !== 0) end += bytes.readUInt8(end) + 1;
    if (isFrame || bytes[at + 1] === 0xf9) kept.push(bytes.subarray(at, end + 1));
    at = end + 1;
  }
  return [...kept, bytes.subarray(at, at + 1)];
}

function webp(bytes: Buffer): Buffer[] {
  const header = Buffer.from(bytes.subarray(0, 12));
  const chunks: Buffer[] = [];
  for (let at = 12; at < bytes.length; ) {
    const [type, size] = [bytes.toString('latin1', at, at + 4), bytes.readUInt32LE(at + 4)];
    const chunk = Buffer.from(bytes.subarray(at, at + 8 + size + (size % 2)));
    if (type === 'VP8X') chunk.writeUInt8(chunk.readUInt8(8) & ~WEBP_METADATA_FLAGS, 8);
    if (WEBP_CHUNKS.has(type)) chunks.push(chunk);
    at += chunk.length;
  }
  header.writeUInt32LE(
    chunks.reduce((sum, chunk) => sum + chunk.length, 4),
    4,
  );
  return [header, ...chunks];
}

const FORMATS: [signature: RegExp, type: string, rebuild: (bytes: Buffer) => Buffer[]][] = [
  [/^\x89PNG\r\n/, 'png', png],
  [/^\xff\xd8\xff/, 'jpeg', jpeg],
  [/^GIF8[79]a/, 'gif', gif],
  [/^RIFF[\s\S]{4}WEBP/, 'webp', webp],
];

/** Undefined for anything that is not a whole raster image, whatever type it claims. */
export function withoutMetadata(dataUrl: string): string | undefined {
  const bytes = Buffer.from(dataUrl.slice(dataUrl.indexOf(',') + 1), 'base64');
  const [, type, rebuild] = FORMATS.find(([signature]) => signature.test(bytes.toString('latin1', 0, 12))) ?? [];
  try {
    return rebuild && `data:image/${type};base64,${Buffer.concat(rebuild(bytes)).toString('base64')}`;
  } catch (error) {
    // Reading past the end is how a truncated image shows itself.
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}
