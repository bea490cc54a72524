// A wireframe of a checkout page whose green button overflows its card.

import { crc32, deflateSync } from 'node:zlib';

type Box = [left: number, top: number, right: number, bottom: number, rgb: number];

const [WIDTH, HEIGHT] = [240, 140];
const BOXES: Box[] = [
  [0, 0, WIDTH, HEIGHT, 0xeef1f5],
  [0, 0, WIDTH, 18, 0x23395b],
  [20, 28, 200, 128, 0xffffff],
  ...[38, 54, 70].flatMap((y): Box[] => [
    [30, y, 120, y + 7, 0xc5ccd6],
    [160, y, 190, y + 7, 0x8a94a3],
  ]),
  [30, 88, 190, 89, 0x8a94a3],
  [120, 98, 222, 118, 0x1f9d66],
];
const SIGNATURE = Buffer.from('89504e470d0a1a0a', 'hex');
const EIGHT_BIT_RGB = Buffer.from([8, 2, 0, 0, 0]);

const uint32 = (value: number): Buffer => Buffer.from(value.toString(16).padStart(8, '0'), 'hex');

function chunk(type: string, data: Buffer): Buffer {
  const body = Buffer.concat([Buffer.from(type), data]);
  return Buffer.concat([uint32(data.length), body, uint32(crc32(body))]);
}

export function checkoutPng(): Buffer {
  // Each row opens with a filter byte.
  const stride = WIDTH * 3 + 1;
  const pixels = Buffer.alloc(stride * HEIGHT);
  for (const [left, top, right, bottom, rgb] of BOXES)
    for (let y = top; y < bottom; y++)
      for (let x = left; x < right; x++) pixels.writeUIntBE(rgb, y * stride + 1 + x * 3, 3);
  return Buffer.concat([
    SIGNATURE,
    chunk('IHDR', Buffer.concat([uint32(WIDTH), uint32(HEIGHT), EIGHT_BIT_RGB])),
    chunk('IDAT', deflateSync(pixels)),
    chunk('IEND', Buffer.alloc(0)),
  ]);
}
