// Protocol buffers' wire format, as far as it takes to drop entries from the maps in a provider's schema.

const LENGTH_DELIMITED = 2;
const GRPC_HEADER_BYTES = 5;

/** The numbers of the fields that map type names to schemas, for each call of tfplugin5.proto that returns some. */
export const SCHEMA_MAPS: Readonly<Record<string, readonly number[] | undefined>> = {
  // Resources, data sources, ephemeral resources, list resources, actions.
  "/tfplugin5.Provider/GetSchema": [2, 3, 8, 9, 11],
  "/tfplugin5.Provider/GetResourceIdentitySchemas": [1],
};

function* fields(message: Buffer): Generator<{ number: number; whole: Buffer; value: Buffer }> {
  let at = 0;
  function varint(): number {
    for (let value = 0, scale = 1; ; scale *= 128) {
      const byte = message.readUInt8(at++);
      value += (byte % 128) * scale;
      if (byte < 128) return value;
    }
  }
  while (at < message.length) {
    const start = at;
    const tag = varint();
    if (tag % 8 !== LENGTH_DELIMITED) throw new Error(`Unexpected wire type ${tag % 8} in the provider's schema`);
    const length = varint();
    const value = message.subarray(at, (at += length));
    yield { number: tag >> 3, whole: message.subarray(start, at), value };
  }
}

/** The same gRPC message with only the given types in its maps. What stays is unchanged, byte for byte. */
export function keepTypes(frame: Buffer, maps: readonly number[], types: ReadonlySet<string>): Buffer {
  const kept = [...fields(frame.subarray(GRPC_HEADER_BYTES))].filter((field) => {
    if (!maps.includes(field.number)) return true;
    const [key] = fields(field.value);
    return types.has(String(key?.value));
  });
  const trimmed = Buffer.concat([Buffer.alloc(GRPC_HEADER_BYTES), ...kept.map((field) => field.whole)]);
  trimmed.writeUInt32BE(trimmed.length - GRPC_HEADER_BYTES, 1);
  return trimmed;
}
