import { once } from "node:events";
import * as http2 from "node:http2";
import { connect } from "node:net";
import { keepTypes, SCHEMA_MAPS } from "./schema";

const CONFIGURE = "/tfplugin5.Provider/Configure";
const schemas = new Map<string, Promise<Buffer>>();

/**
 * Stands between Terraform and the provider, and leaves the types that a story never names out of the provider's
 * schema: loading all of them is most of what a Terraform command costs. Every other call passes through untouched.
 */
export async function startRelay(socket: string, providerSocket: string, types: ReadonlySet<string>) {
  const provider = http2.connect("http://provider", {
    createConnection: () => connect(providerSocket),
    maxSessionMemory: 256,
  });
  // A lost provider resets each call, and Terraform reports that.
  provider.on("error", () => provider.destroy());

  const configurations = new Set<string>();

  async function download(headers: http2.IncomingHttpHeaders): Promise<Buffer> {
    const call = provider.request(headers);
    call.end(Buffer.alloc(5));
    return Buffer.concat(await call.toArray());
  }

  async function answer(stream: http2.ServerHttp2Stream, headers: http2.IncomingHttpHeaders): Promise<void> {
    const path = headers[":path"] ?? "";
    if (path === CONFIGURE) {
      const chunks: Buffer[] = [];
      stream.on("data", (chunk: Buffer) => chunks.push(chunk));
      stream.on("end", () => configurations.add(Buffer.concat(chunks).toString("base64")));
    }
    const maps = process.env.APPLY_FULL_SCHEMA ? undefined : SCHEMA_MAPS[path];
    if (!maps) return passThrough(stream, provider.request(headers));
    const schema = schemas.get(path) ?? download(headers);
    schemas.set(path, schema);
    const trimmed = keepTypes(await schema, maps, types);
    stream.resume().respond({ "content-type": "application/grpc" }, { waitForTrailers: true });
    stream.on("wantTrailers", () => stream.sendTrailers({ "grpc-status": "0" })).end(trimmed);
  }

  const server = http2.createServer({ maxSessionMemory: 256 });
  server.on("stream", (stream, headers) => {
    stream.on("error", () => stream.destroy());
    answer(stream, headers).catch((error) => stream.destroy(error));
  });
  await once(server.listen(socket), "listening");
  return {
    /** The distinct configurations that Terraform gave the provider. */
    configurations,
    close(): void {
      provider.destroy();
      server.close();
    },
  };
}

function passThrough(stream: http2.ServerHttp2Stream, call: http2.ClientHttp2Stream): void {
  let trailers: http2.IncomingHttpHeaders = {};
  call.on("trailers", (received) => (trailers = received));
  call.on("error", (error) => stream.destroy(error));
  call.on("response", (headers) => {
    if (stream.destroyed || stream.closed) return;
    // gRPC sends an error as headers alone.
    if ("grpc-status" in headers) return stream.respond(headers, { endStream: true });
    stream.respond(headers, { waitForTrailers: true });
    call.pipe(stream);
  });
  stream.on("wantTrailers", () => stream.sendTrailers(trailers));
  stream.on("close", () => call.close(http2.constants.NGHTTP2_CANCEL));
  stream.pipe(call);
}
