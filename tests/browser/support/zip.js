// Packs texts into a zip archive.

import { gzipSync } from "node:zlib";

const [DEFLATE, UTF8_NAMES, VERSION] = [8, 0x800, 20];

/** Little-endian numbers, each given with its width in bytes. */
const numbers = (...fields) =>
  Buffer.concat(
    fields.map(([value, width]) => {
      const bytes = Buffer.alloc(width);
      bytes.writeUIntLE(value, 0, width);
      return bytes;
    }),
  );
const [short, long] = [(value) => [value, 2], (value) => [value, 4]];

/** @param {Record<string, string>} files By path. */
export function zip(files) {
  const [bodies, directory] = [[], []];
  for (const [path, text] of Object.entries(files)) {
    // A gzip file holds what a zip needs: the deflated text, its checksum and its length.
    const [name, gzip] = [Buffer.from(path), gzipSync(text)];
    const packed = gzip.subarray(10, -8);
    const sizes = [gzip.readUInt32LE(gzip.length - 8), packed.length, Buffer.byteLength(text)].map(long);
    const header = [
      ...[VERSION, UTF8_NAMES, DEFLATE, 0, 0].map(short),
      ...sizes,
      short(name.length),
      short(0),
    ];
    const offset = Buffer.concat(bodies).length;
    bodies.push(numbers(long(0x04034b50), ...header), name, packed);
    directory.push(numbers(long(0x02014b50), short(VERSION), ...header, [0, 6], long(0), long(offset)), name);
  }
  const [body, index, count] = [
    Buffer.concat(bodies),
    Buffer.concat(directory),
    short(Object.keys(files).length),
  ];
  const end = numbers(
    long(0x06054b50),
    long(0),
    count,
    count,
    long(index.length),
    long(body.length),
    short(0),
  );
  return Buffer.concat([body, index, end]);
}
