import { crc32, deflateRawSync } from "node:zlib";

/** What `run.addArtifact` takes. */
export interface ArtifactSeed {
  name: string;
  /** By path. They are served as a zip. */
  files?: Record<string, string | Uint8Array>;
  /** Served exactly as given, as after an upload with `archive: false`. */
  raw?: string | Uint8Array;
  expired?: boolean;
}

/** What a run uploaded, as the bytes that are served. */
export interface Artifact {
  id: number;
  nodeId: string;
  name: string;
  bytes: Buffer;
  expired: boolean;
  createdAt: string;
}

/** Little-endian numbers, each with its width in bytes. */
function numbers(...fields: [value: number, width: number][]): Buffer {
  return Buffer.concat(
    fields.map(([value, width]) => {
      const field = Buffer.alloc(width);
      field.writeUIntLE(value, 0, width);
      return field;
    }),
  );
}

const [VERSION, UTF8_NAMES, DEFLATED, FIRST_DAY] = [20, 0x800, 8, 0x21];

export function zip(files: NonNullable<ArtifactSeed["files"]>): Buffer {
  const [contents, directory]: [Buffer[], Buffer[]] = [[], []];
  let offset = 0;
  for (const [path, content] of Object.entries(files)) {
    const [name, plain] = [Buffer.from(path), Buffer.from(content)];
    const packed = deflateRawSync(plain);
    const format = numbers([VERSION, 2], [UTF8_NAMES, 2], [DEFLATED, 2], [0, 2], [FIRST_DAY, 2]);
    const sizes = numbers([crc32(plain), 4], [packed.length, 4], [plain.length, 4], [name.length, 2], [0, 2]);
    const entry = Buffer.concat([numbers([0x04034b50, 4]), format, sizes, name, packed]);
    const place = numbers([0, 6], [0, 4], [offset, 4]);
    directory.push(Buffer.concat([numbers([0x02014b50, 4], [VERSION, 2]), format, sizes, place, name]));
    contents.push(entry);
    offset += entry.length;
  }
  const index = Buffer.concat(directory);
  const count = directory.length;
  const end = numbers(
    [0x06054b50, 4],
    [0, 4],
    [count, 2],
    [count, 2],
    [index.length, 4],
    [offset, 4],
    [0, 2],
  );
  return Buffer.concat([...contents, index, end]);
}
